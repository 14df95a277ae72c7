"""Choosing today's round."""

from functools import partial

from termgames.drawing.canvas import Canvas
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _, date, ngettext
from termgames.player import daily
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.ui.screen import Navigation, Push
from termgames.ui.screens.chrome import page
from termgames.ui.screens.play import PlayScreen
from termgames.ui.screens.rows import Row, RowsScreen


def standing(session: Session, spec: GameSpec) -> str:
    first = session.dailies.first_try(spec.name, daily.today())
    if first is None or first.outcome is None:
        return _("under way") if first else _("not played")
    return ngettext("{count} point", "{count} points", first.score)


class DailyScreen(RowsScreen):
    choose_hint = N_("play")

    def make_rows(self) -> list[Row]:
        session, day = self.session, daily.today()
        note = _("The same round for everyone today.") + " " + _("Only your first try counts.")
        return [
            Row(
                _(spec.title),
                partial(self._play, spec),
                standing(session, spec),
                note=note,
                gap_above=True,
                detail=_("streak {days}", days=session.dailies.streak(spec.name, day)),
            )
            for spec in session.games.values()
        ]

    def draw(self, canvas: Canvas) -> None:
        self.draw_form(page(canvas, _("Daily round")), date(daily.today()))

    def _play(self, spec: GameSpec) -> Navigation:
        return Push(PlayScreen(Round.daily(self.session, spec, daily.today())))
