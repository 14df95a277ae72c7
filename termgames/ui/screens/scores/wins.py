"""Who has won the most matches against other people."""

from termgames.drawing.style import ACCENT, MUTED, PLAIN, STRONG
from termgames.engine.spec import GameSpec
from termgames.i18n import _
from termgames.player.session import Session
from termgames.store import wins
from termgames.store.names import MAX_NAME
from termgames.store.tables import places
from termgames.text import fit, pad
from termgames.ui.screens.common.reading import ReadingScreen, Text


class WinsScreen(ReadingScreen):
    def __init__(self, session: Session, *specs: GameSpec) -> None:
        super().__init__(session, "termgames", _("Wins between people"))
        self._tables = {spec.title: wins.win_table(session.database, spec.name) for spec in specs}

    def text(self, columns: int) -> Text:
        lines = Text()
        for title, records in self._tables.items():
            lines.append([(_(title), ACCENT)])
            in_order = places([each.wins for each in records])
            for place, (name, won, played) in zip(in_order, records, strict=True):
                record = _("{wins} of {matches}", wins=won, matches=played)
                lines.append(
                    [(f"{place:3} {pad(fit(name, MAX_NAME), MAX_NAME)} ", PLAIN), (record, STRONG)]
                )
            if not records:
                lines.append([(_("No score yet"), MUTED)])
            lines.append([])
        return lines[:-1]
