"""Choosing today's round."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _, ngettext
from termgames.player import daily
from termgames.player.round import Round
from termgames.store.tables import TableKey
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.chrome import BACK, page
from termgames.ui.screens.play import PlayScreen
from termgames.ui.screens.rows import Row, RowsScreen


class DailyScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        return [
            Row(_(spec.title), partial(self._play, spec), self._standing(spec), gap_above=True)
            for spec in self.session.games.values()
        ]

    def draw(self, canvas: Canvas) -> None:
        keys = ("↑↓", N_("game")), ("Enter", N_("play")), BACK
        body = page(canvas, _("Daily round"), keys)
        box = body.middle(62, 2 * len(self.rows) + 8).frame(f"{daily.today()}", margin=2)
        self.draw_rows(box)
        text = _("Everyone gets the same round today. Play each day to keep your streak.")
        if self.session.venue.shared:
            text += " " + _("Only your first try counts.")
        box.paragraph(2 * len(self.rows) + 2, text, MUTED)

    def _standing(self, spec: GameSpec) -> str:
        dailies, day = self.session.dailies, daily.today()
        best = self.session.scores.best(TableKey.of(spec, {}, day))
        result = (
            _("not played") if best is None else ngettext("{count} point", "{count} points", best)
        )
        return f"{result}   {_('streak {days}', days=dailies.streak(spec.name, day))}"

    def _play(self, spec: GameSpec) -> Navigation:
        return Push(PlayScreen(Round.daily(self.session, spec, daily.today())))
