"""The calendar of the player's medals: a month in detail, or a picture of the year."""

import datetime
import math
from collections import Counter
from collections.abc import Callable

from termgames import days
from termgames.daily.medals import BRONZE, GOLD, MEDAL_STYLES, MEDALS, SILVER, medal, twist_of
from termgames.daily.round import status
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import MUTED, SELECTED, STRONG
from termgames.engine import keys
from termgames.i18n import N_, _, date
from termgames.session import Session
from termgames.text import fit, width
from termgames.ui.page import frame, page
from termgames.ui.screen import Controls, Navigation, Pop, Screen

_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7, "pageup": -28, "pagedown": 28}
_STEPS_IN_A_YEAR = {**_STEPS, "left": -7, "right": 7, "up": -1, "down": 1}
FIRST_DAY = datetime.date(2000, 1, 1)
WEEKS_IN_A_YEAR = 53
_SHADES = "x░▒█"  # In the year, a day shows its average medal, from none to gold.
_DAY_NAME_COLUMNS = 4


class CalendarScreen(Screen):
    def __init__(self, session: Session, open_day: Callable[[str], Navigation]) -> None:
        super().__init__(session)
        self._open_day = open_day
        self._day = self._today = datetime.date.fromisoformat(days.today())
        self._shows_year = False

    def enter(self, now: int) -> Navigation:
        games = self.session.games
        self._results = self.session.dailies.results(str(FIRST_DAY), str(self._today))
        self._medals = {
            (game, day): medal(games[game], day, result)
            for (game, day), result in self._results.items()
            if game in games
        }
        self._streak = self.session.dailies.streak(str(self._today))
        self._best_streak = self.session.dailies.best_streak()
        return None

    def controls(self) -> Controls:
        return [
            keys.MOVE.each(self._move),
            keys.CONFIRM.does(lambda: self._open_day(str(self._day))),
            keys.NEXT.does(self._toggle_year, N_("month") if self._shows_year else N_("year")),
            keys.PAGE.each(self._move, ""),
            keys.BACK.does(Pop),
            keys.LEAVE.does(Pop, ""),
        ]

    def draw(self, canvas: Canvas) -> None:
        streaks = _("streak {days}, best {best}", days=self._streak, best=self._best_streak)
        region = page(canvas, _("Calendar"), streaks)
        content = frame(region, date(str(self._day)), fit(self._totals(), region.width - 4))
        games = self.session.games.values()
        grid = content.region(0, 0, content.width, content.height - len(games))
        if self._shows_year:
            self._draw_year(grid)
        else:
            self._draw_month(grid)
        day = str(self._day)
        for y, spec in enumerate(games, grid.height):
            result = self._results.get((spec.name, day))
            value = status(self.session, spec, day) if result else "-"
            label = f"{_(spec.title)}: {_(twist_of(spec, day, result).text)}"
            content.pair(y, fit(label, content.width - width(value) - 1), value)

    def _totals(self) -> str:
        """The count of each medal, after its mark."""
        counts = Counter(self._medals.values())
        totals = (
            f"{self._mark(each)} {_(MEDALS[each])} {counts[each]}"
            for each in (GOLD, SILVER, BRONZE)
        )
        return ", ".join([*totals, f"{self._mark(0)} {_(MEDALS[0])}"])

    def _mark(self, earned: int) -> str:
        if self._shows_year or not earned:
            return _SHADES[earned]
        return _(MEDALS[earned])[0].upper()

    def _medals_on(self, day: datetime.date) -> list[int | None]:
        """Each game's medal, or None where it was not played."""
        return [self._medals.get((game, str(day))) for game in self.session.games]

    def _draw_month(self, grid: Canvas) -> None:
        step = grid.width // 7
        pitch = max(1, (grid.height - 1) // 6)
        for column, name in enumerate(_day_names()):
            grid.put(column * step, 0, name, MUTED)
        first = self._day.replace(day=1)
        for offset in range(31):
            day = first + datetime.timedelta(offset)
            if day.month == first.month:
                week, column = divmod(first.weekday() + offset, 7)
                self._draw_day(grid.region(column * step, 1 + week * pitch, step, pitch), day)

    def _draw_day(self, cell: Canvas, day: datetime.date) -> None:
        style = MUTED if day > self._today else STRONG
        x = cell.put(0, 0, f"{day.day:2}", SELECTED if day == self._day else style)
        medals = self._medals_on(day)
        if all(each is None for each in medals):
            return
        if cell.width < x + len(medals) + 2:  # One mark then stands for the day.
            medals = [_average(medals)]
        for earned in medals:
            mark = "·" if earned is None else self._mark(earned)
            x += 1
            cell.put(x, 0, mark, MEDAL_STYLES[earned] if earned else MUTED)

    def _draw_year(self, grid: Canvas) -> None:
        """Draw a column for each week, up to this one, or else up to the selected one."""
        weeks = min(WEEKS_IN_A_YEAR, grid.width - _DAY_NAME_COLUMNS)
        grid = grid.middle(_DAY_NAME_COLUMNS + weeks, 7)
        last = min(self._today, self._day + datetime.timedelta(weeks=weeks - 1))
        first = last - datetime.timedelta(last.weekday(), weeks=weeks - 1)
        for row, name in enumerate(_day_names()[: grid.height]):
            grid.put(0, row, name, MUTED)
            for week in range(weeks):
                day = first + datetime.timedelta(row, weeks=week)
                if day <= self._today:
                    self._draw_dot(grid, _DAY_NAME_COLUMNS + week, row, day)

    def _draw_dot(self, grid: Canvas, x: int, y: int, day: datetime.date) -> None:
        average = _average(self._medals_on(day))
        mark = "·" if average is None else self._mark(average)
        if day == self._day:
            grid.put(x, y, "*", SELECTED)
        else:
            grid.put(x, y, mark, MEDAL_STYLES[average] if average else MUTED)

    def _toggle_year(self) -> None:
        self._shows_year = not self._shows_year

    def _move(self, way: str) -> None:
        steps = _STEPS_IN_A_YEAR if self._shows_year else _STEPS
        self._day = max(FIRST_DAY, min(self._today, self._day + datetime.timedelta(steps[way])))


def _average(medals: list[int | None]) -> int | None:
    """A day's average medal, rounded up; None if nothing was played."""
    played = [each for each in medals if each is not None]
    return math.ceil(sum(played) / len(played)) if played else None


def _day_names() -> list[str]:
    # Translators: the days of the week, from Monday, in up to three letters each.
    return _("Mon Tue Wed Thu Fri Sat Sun").split()
