"""A week's league."""

import datetime

from termgames import days
from termgames.drawing.style import ACCENT, MUTED, PLAIN, PRIZE
from termgames.engine import keys
from termgames.i18n import N_, _, date, place_among
from termgames.player import league
from termgames.player.session import Session
from termgames.text import wrap
from termgames.ui.screen import Controls, Navigation, Replace
from termgames.ui.screens.common.reading import ReadingScreen, Text


class LeagueScreen(ReadingScreen):
    def __init__(self, session: Session, monday: str) -> None:
        super().__init__(session, _("League"), _("Week of {day}", day=date(monday)))
        self._monday = datetime.date.fromisoformat(monday)
        self._entries = league.league_entries(
            session, monday, str(self._monday + datetime.timedelta(6))
        )

    def controls(self) -> Controls:
        return [keys.LEFT_RIGHT.each(self._turn, N_("week")), *super().controls()]

    def text(self, columns: int) -> Text:
        own = next((entry for entry in self._entries if entry.id == self.session.player), None)
        place_text = place_among(own.place, len(self._entries)) if own else _("not played")
        rule = _(
            "Each daily round earns a point for every player whom you beat or tie, and one more."
        )
        brief = columns < 44
        return [
            [(f"{self.session.name}: {place_text}", PRIZE)],
            [(league.league_heading(brief), MUTED)],
            *(
                [(league.league_line(entry, brief), ACCENT if entry is own else PLAIN)]
                for entry in self._entries
            ),
            [],
            *([(line, MUTED)] for line in wrap(rule, columns)),
        ]

    def _turn(self, way: str) -> Navigation:
        monday = str(self._monday + datetime.timedelta(7 if way == "right" else -7))
        return (
            Replace(LeagueScreen(self.session, monday)) if "2000" < monday <= days.today() else None
        )
