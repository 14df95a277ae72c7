"""Choosing today's round."""

from functools import partial

from termgames import daily
from termgames.canvas import Canvas
from termgames.i18n import N_, _
from termgames.round import Round
from termgames.screen import Move, Push
from termgames.screens.chrome import BACK, page
from termgames.screens.play import PlayScreen
from termgames.screens.rows import Row, RowsScreen
from termgames.spec import GameSpec
from termgames.store.tables import Table
from termgames.style import MUTED


class DailyScreen(RowsScreen):
    def make_rows(self) -> list[Row]:
        return [
            Row(_(spec.title), partial(self._play, spec), self._standing(spec), gap_above=True)
            for spec in self.session.games.values()
        ]

    def draw(self, canvas: Canvas) -> None:
        keys = ("↑↓", N_("game")), ("Enter", N_("play")), BACK
        body = page(canvas, _("Daily round"), keys)
        box = body.middle(62, 2 * len(self.rows) + 8).frame(f"{daily.today()} UTC", margin=2)
        self.draw_rows(box)
        text = _("Everyone gets the same round today. Play each day to keep your streak.")
        if self.session.visit:
            text += " " + _("Only your first try counts.")
        box.paragraph(2 * len(self.rows) + 2, text, MUTED)

    def _standing(self, spec: GameSpec) -> str:
        scores, day = self.session.scores, daily.today()
        best = self.session.progress.best(Table.of(spec, {}, day))
        result = _("not played") if best is None else _("{score} points", score=best)
        return f"{result}   {_('streak {days}', days=scores.daily_streak(spec.name, day))}"

    def _play(self, spec: GameSpec) -> Move:
        return Push(PlayScreen(Round.daily(self.session, spec)))
