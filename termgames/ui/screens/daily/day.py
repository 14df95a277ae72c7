"""A day's rounds: one for each game."""

from functools import partial

from termgames import days
from termgames.drawing.canvas import Canvas
from termgames.engine.spec import GameSpec
from termgames.i18n import _, date
from termgames.player.daily_round import daily_round
from termgames.player.daily_status import status
from termgames.player.session import Session
from termgames.player.sharing import share_text
from termgames.store.tables import TableKey
from termgames.text import sentence
from termgames.ui.commands import SHARE, TABLE
from termgames.ui.screen import Controls, Copy, Navigation, Push
from termgames.ui.screens.common.header import page
from termgames.ui.screens.common.rows import Row, RowsScreen, grouped
from termgames.ui.screens.daily.calendar import CalendarScreen
from termgames.ui.screens.daily.league import LeagueScreen
from termgames.ui.screens.play.playing import play
from termgames.ui.screens.scores.tables import ScoresScreen


class DailyScreen(RowsScreen):
    def __init__(self, session: Session, day: str = "") -> None:
        """Show a day's rounds. Without a day they are today's, with a way to the calendar."""
        super().__init__(session)
        self._day, self._specs = day, list(session.games.values())

    @property
    def day(self) -> str:
        return self._day or days.today()

    def make_rows(self) -> list[Row]:
        is_past = self.day < days.today()
        rule = _("A past day is not ranked.") if is_past else _("Only your first try counts.")
        games = [
            Row(
                f"{_(spec.title)}: {twist}",
                partial(self._play, spec),
                status(self.session, spec, self.day),
                note=f"{sentence(twist)}. {rule} {'' if is_past else self._streak(spec)}",
                gap_above=True,
                can_shorten=True,
            )
            for spec in self._specs
            for twist in [_(spec.twist(self.day).text)]
        ]
        calendar = Row(
            _("Calendar"), self._calendar, note=_("Your results, and past days to play.")
        )
        league = Row(
            _("League"), self._league, note=_("The week's daily rounds, added up by place.")
        )
        pages = [] if self._day else [calendar]
        return grouped(games, [*pages, league] if self.session.venue.shared else pages)

    def more_controls(self) -> Controls:
        if self.cursor >= len(self._specs):
            return []
        spec = self._specs[self.cursor]
        first = self.session.dailies.first_try(spec.name, self.day)
        share = [SHARE.does(partial(self._copy, spec))] if first and first.outcome else []
        return [TABLE.does(partial(self._table, spec)), *share]

    def draw(self, canvas: Canvas) -> None:
        spec = self._specs[self.cursor % len(self._specs)]
        # The real board stays unseen until it is played, so the picture is only an example.
        choices = spec.twist(self.day).choices
        if (course := spec.mode_of(choices).course) is not None:
            choices = {**choices, course.option.name: course.levels[0]}
        body = self.beside_a_poster(page(canvas, _("Daily round")), spec, choices)
        self.draw_form(body, date(self.day))

    def _streak(self, spec: GameSpec) -> str:
        length = self.session.dailies.streak(spec.name, self.day)
        return sentence(_("streak {days}", days=length)) + "."

    def _play(self, spec: GameSpec) -> Navigation:
        return play(daily_round(self.session, spec, self.day))

    def _copy(self, spec: GameSpec) -> Navigation:
        share = share_text(self.session, spec, self.day, with_grid=True)
        self.session.exit_messages[share] = share
        return Copy(share)

    def _table(self, spec: GameSpec) -> Navigation:
        tables = (table for table in self.session.scores.tables(spec.name) if table.day == self.day)
        return Push(ScoresScreen(self.session, next(tables, TableKey(spec.name, 1, self.day, {}))))

    def _league(self) -> Navigation:
        return Push(LeagueScreen(self.session, days.monday_of(self.day)))

    def _calendar(self) -> Navigation:
        return Push(CalendarScreen(self.session, lambda day: Push(DailyScreen(self.session, day))))
