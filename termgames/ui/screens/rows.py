"""A screen that is a list to move through."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.style import MUTED, PLAIN, SELECTED, Style
from termgames.engine.spec import GameSpec
from termgames.player.session import Session
from termgames.text import pad, width
from termgames.ui.screen import Navigation, Pop, Push, Screen
from termgames.ui.screens.help import HelpScreen

_JUMPS = {"pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}


class Row(NamedTuple):
    label: str
    choose: Callable[[], Navigation] = lambda: None
    value: str = ""
    adjust: Callable[[int], Navigation] | None = None  # left is -1, and right is 1
    note: str = ""
    style: Style = PLAIN
    gap_above: bool = False


def grouped(*groups: Sequence[Row]) -> list[Row]:
    """The rows of every group, with a gap between groups."""
    rows: list[Row] = []
    for group in filter(None, groups):
        rows += group[0]._replace(gap_above=bool(rows)), *group[1:]
    return rows


class RowsScreen(Screen):
    def __init__(self, session: Session, help_on: GameSpec | None = None) -> None:
        super().__init__(session)
        self._help_on = help_on
        self.cursor = 0
        self.rows: Sequence[Row] = ()
        self._first = 0

    @abstractmethod
    def make_rows(self) -> Sequence[Row]: ...

    def refresh(self) -> None:
        self.rows = self.make_rows()
        self.cursor = max(0, min(self.cursor, len(self.rows) - 1))

    def enter(self, now: int) -> Navigation:
        self.refresh()
        return None

    def key(self, key: str) -> Navigation:
        if key in ("esc", "q"):
            return Pop()
        if key == "?":
            return Push(HelpScreen(self.session, self._help_on))
        if not self.rows:
            return None
        row = self.rows[self.cursor]
        if key in ("up", "down"):
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(self.rows)
        elif key in _JUMPS:
            self.cursor = max(0, min(self.cursor + _JUMPS[key], len(self.rows) - 1))
        elif key == "enter":
            return row.choose()
        elif key in ("left", "right") and row.adjust:
            return row.adjust(1 if key == "right" else -1)
        return None

    def draw_rows(self, canvas: Canvas) -> None:
        self._first = scrolled(self._first, self.cursor, canvas.height, len(self.rows))
        y = 0
        for index, row in enumerate(self.rows[self._first :][: canvas.height], self._first):
            y += row.gap_above
            selected = index == self.cursor
            value = (
                f"◄ {row.value} ►" if selected and row.adjust and row.value else f"{row.value}  "
            )
            label = f"{'►' if selected else ' '} {row.label} "
            text = pad(label, canvas.width - width(value)) + value if row.value else label
            canvas.put(0, y, pad(text, canvas.width), SELECTED if selected else row.style)
            y += 1
        if self._first:
            canvas.put(canvas.width - 1, 0, "▲", MUTED)
        if self._first + canvas.height < len(self.rows):
            canvas.put(canvas.width - 1, canvas.height - 1, "▼", MUTED)
