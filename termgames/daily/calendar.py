"""The calendar of the player's daily results."""

import datetime
from collections.abc import Callable
from itertools import cycle

from termgames import days
from termgames.daily.medals import points, twist_of
from termgames.drawing.canvas import Canvas
from termgames.drawing.style import BAD, GOOD, MUTED, PRIZE, SELECTED, STRONG
from termgames.engine import keys
from termgames.i18n import N_, _, date
from termgames.play.progress import marks
from termgames.session import Session
from termgames.text import fit, width
from termgames.ui.page import ROOMY_ROWS, frame, page
from termgames.ui.screen import Controls, Navigation, Pop, Screen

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
        streak = _("streak {days}", days=self.session.dailies.streak(str(self._today)))
        games = self.session.games.values()
        note = _("Each filled dot is a game that you played.")
        region = page(canvas, _("Calendar"), streak)
        content = frame(region, date(str(self._day)), note if region.height >= ROOMY_ROWS else "")
        step = content.width // 7
        pitch = max(1, (content.height - len(games) - 1) // 6)
        # Translators: the days of the week, from Monday, in up to three letters each.
        for column, name in enumerate(_("Mon Tue Wed Thu Fri Sat Sun").split()):
            content.put(column * step, 0, name, MUTED)
        first = self._day.replace(day=1)
        for offset in range(31):
            day = first + datetime.timedelta(offset)
            if day.month == first.month:
                week, column = divmod(first.weekday() + offset, 7)
                self._draw_day(content.region(column * step, 1 + week * pitch, step, pitch), day)
        for y, spec in enumerate(games, content.height - len(games)):
            result = self._results.get((spec.name, str(self._day)))
            twist = twist_of(spec, str(self._day), result)
            value = points(spec, twist, result.score) if result else "-"
            label = f"{_(spec.title)}: {_(twist.text)}"
            content.pair(y, fit(label, content.width - width(value) - 1), value)

    def _draw_day(self, cell: Canvas, day: datetime.date) -> None:
        if day == self._day:
            style = SELECTED
        elif day > self._today:
            style = MUTED
        else:
            style = STRONG
        x, y = cell.put(0, 0, f"{day.day:2}", style), int(cell.height > 1 and cell.width < 8)
        if not any((game, str(day)) in self._results for game in self.session.games):
            return
        x = 0 if y else x + (cell.width > 6)
        shown = marks(self.session, self._results, str(day))[: cell.width - 2]
        for mark, color in zip(shown, cycle(_COLORS)):
            x = cell.put(x, y, mark, MUTED if mark == "·" else color)

    def _move(self, way: str) -> Navigation:
        self._day = max(FIRST_DAY, min(self._today, self._day + datetime.timedelta(_STEPS[way])))
        return self.enter(0)
