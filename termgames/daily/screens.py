"""A day's rounds, the calendar and the week's league."""

import datetime
from collections.abc import Callable
from functools import partial
from itertools import cycle

from termgames import days
from termgames.daily.round import daily_round, points, share_text, status
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import ACCENT, BAD, GOOD, MUTED, PLAIN, PRIZE, SELECTED, STRONG
from termgames.engine import keys
from termgames.engine.keys import SHARE, TABLE
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _, date, place_among
from termgames.play.playing import play
from termgames.play.progress import marks
from termgames.scores.tables import ScoresScreen
from termgames.session import Session
from termgames.store.dailies import Entry, standings
from termgames.store.players import MAX_NAME
from termgames.store.rounds import TableKey
from termgames.text import fit, pad, sentence, width, wrap
from termgames.ui.page import page
from termgames.ui.reading import ReadingScreen, Text
from termgames.ui.rows import Row, RowsScreen, grouped
from termgames.ui.screen import Controls, Copy, Navigation, Pop, Push, Replace, Screen


def league_entries(session: Session, since: str, until: str) -> list[Entry]:
    found = standings(session.database, since, until)
    return [entry._replace(name=entry.name or session.name) for entry in found]


def league_heading(brief: bool = False) -> str:
    details = "" if brief else f"{_('Firsts'):>7}{_('Rounds'):>9}"
    return f"{'':21}{_('Points'):>7}{details}"


def league_line(entry: Entry, brief: bool = False) -> str:
    name = pad(fit(entry.name or "", MAX_NAME), MAX_NAME)
    details = "" if brief else f"{entry.firsts:7}{entry.rounds:9}"
    return f"{entry.place:4} {name}{entry.points:7}{details}"


class LeagueScreen(ReadingScreen):
    def __init__(self, session: Session, monday: str) -> None:
        super().__init__(session, _("League"), _("Week of {day}", day=date(monday)))
        self._monday = datetime.date.fromisoformat(monday)
        self._entries = league_entries(session, monday, str(self._monday + datetime.timedelta(6)))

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
            [(league_heading(brief), MUTED)],
            *(
                [(league_line(entry, brief), ACCENT if entry is own else PLAIN)]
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


_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7, "pageup": -28, "pagedown": 28}
_COLORS = GOOD, PRIZE, BAD
FIRST_DAY = datetime.date(2000, 1, 1)


class CalendarScreen(Screen):
    def __init__(self, session: Session, open_day: Callable[[str], Navigation]) -> None:
        super().__init__(session)
        self._open_day = open_day
        self._day = self._today = datetime.date.fromisoformat(days.today())

    def enter(self, now: int) -> Navigation:
        month = f"{self._day:%Y-%m}"
        self._results = self.session.dailies.results(f"{month}-01", f"{month}-31")
        return None

    def controls(self) -> Controls:
        return [
            keys.MOVE.each(self._move),
            keys.CONFIRM.does(lambda: self._open_day(str(self._day))),
            keys.PAGE.each(self._move, N_("month")),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        streak = _("streak {days}", days=self.session.dailies.streak(None, str(self._today)))
        body, games = page(canvas, _("Calendar"), streak), self.session.games.values()
        step = max(5, min(12, (body.width - 4) // 7))
        pitch = max(1, min(4, (body.height - len(games) - 4) // 6))
        outside = body.middle(7 * step + 4, 6 * pitch + len(games) + 5)
        box = outside.box(date(str(self._day)))
        # Translators: the days of the week, from Monday, in up to three letters each.
        for column, name in enumerate(_("Mon Tue Wed Thu Fri Sat Sun").split()):
            box.put(column * step, 0, name, MUTED)
        first = self._day.replace(day=1)
        for offset in range(31):
            if (day := first + datetime.timedelta(offset)).month == first.month:
                week, column = divmod(first.weekday() + offset, 7)
                self._draw_day(box.region(column * step, 1 + week * pitch, step, pitch), day)
        for y, spec in enumerate(games, box.height - len(games)):
            result = self._results.get((spec.name, str(self._day)))
            value = points(spec, result, str(self._day)) if result else "-"
            label = f"{_(spec.title)}: {_(spec.twist(str(self._day)).text)}"
            box.pair(y, fit(label, box.width - width(value) - 1), value)

    def _draw_day(self, cell: Canvas, day: datetime.date) -> None:
        style = SELECTED if day == self._day else MUTED if day > self._today else STRONG
        x, y = cell.put(0, 0, f"{day.day:2}", style), int(cell.height > 1 and cell.width < 8)
        if day > self._today:
            return
        x = 0 if y else x + (cell.width > 6)
        shown = marks(self.session, self._results, str(day))[: cell.width - 2]
        for mark, color in zip(shown, cycle(_COLORS)):
            x = cell.put(x, y, mark, MUTED if mark == "·" else color)

    def _move(self, way: str) -> Navigation:
        self._day = max(FIRST_DAY, min(self._today, self._day + datetime.timedelta(_STEPS[way])))
        return self.enter(0)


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
