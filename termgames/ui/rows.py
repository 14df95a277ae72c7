"""A screen that is a list to move through."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from termgames.drawing.canvas import Canvas, scrolled
from termgames.drawing.style import BAD, MUTED, PLAIN, SELECTED, Style
from termgames.engine import keys
from termgames.engine.keys import Control
from termgames.engine.options import Values
from termgames.engine.spec import GameSpec
from termgames.i18n import N_, _
from termgames.session import Session
from termgames.text import fit, pad, sentence, width
from termgames.ui.page import PAGE_SIZE, draw_empty, frame, page
from termgames.ui.screen import Controls, Navigation, Pop, Screen

FORM_WIDTH = 60  # Beside a poster, a form is this wide.
_JUMPS = {"pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
WIDTH_FOR_A_POSTER = 110


class Row(NamedTuple):
    label: str
    choose: Callable[[], Navigation] = lambda: None
    value: str = ""
    adjust: Callable[[int], Navigation] | None = None  # Left is -1, and right is 1.
    note: str = ""
    style: Style = PLAIN
    gap_above: bool = False
    detail: str = ""  # A detail follows the value, if every row in sight has space for its own.
    can_shorten: bool = False  # A label that is too long is then cut, and the value stays whole.


class LazyRows:
    """Rows that are made only when they come into sight, for when they are many or costly."""

    def __init__(self, count: int, make: Callable[[int], Row]) -> None:
        self._indexes = range(count)
        self._make = cache(make)

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: int) -> Row:
        return self._make(self._indexes[index])


def preset_row(
    label: str, note: str, names: Sequence[str], current: str, pick: Callable[[str], Navigation]
) -> Row:
    """A row that steps through presets. `current` is empty if the player's choices fit none."""

    def step(by: int) -> Navigation:
        return pick(names[(names.index(current) + by) % len(names) if current else 0])

    return Row(label, lambda: step(1), _(current) or _("Your own"), step, note)


def grouped(*groups: Sequence[Row]) -> list[Row]:
    """The rows of every group, with a gap between groups."""
    rows: list[Row] = []
    for group in filter(None, groups):
        rows += group[0]._replace(gap_above=bool(rows)), *group[1:]
    return rows


class RowsScreen(Screen):
    # The rows are made again this often, for when others change them.
    refresh_ms: int | None = None
    choose_hint = N_("select")
    when_empty = "", ""  # With no rows, the page says what is missing, and what to do.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor = 0
        self.rows: Sequence[Row] | LazyRows = ()
        self._first = 0

    @abstractmethod
    def make_rows(self) -> Sequence[Row] | LazyRows: ...

    def refresh(self) -> None:
        self.rows = self.make_rows()
        self.cursor = max(0, min(self.cursor, len(self.rows) - 1))

    def enter(self, now: int) -> Navigation:
        self.refresh()
        self.wake_at = self.refresh_ms and now + self.refresh_ms
        return None

    def tick(self, now: int) -> Navigation:
        if self.wake_at is not None and now >= self.wake_at:
            return self.enter(now)
        return None

    def controls(self) -> Controls:
        return [*self.row_controls(), *self.more_controls(), *self.exit_controls()]

    def row_controls(self) -> Controls:
        if not self.rows:
            return []
        return [
            self.move_control(),
            *self.adjust_controls(),
            keys.CONFIRM.does(self.rows[self.cursor].choose, self.choose_hint),
            keys.PAGE.each(self._jump, ""),
            keys.ENDS.each(self._jump),
        ]

    def move_control(self) -> Control[Navigation]:
        return keys.UP_DOWN.each(self._move)

    def adjust_controls(self) -> Controls:
        """Left and right, if the selected row has a value to change."""
        adjust = self.rows[self.cursor].adjust
        if adjust is None:
            return []
        return [keys.LEFT_RIGHT.each(lambda way: adjust(1 if way == "right" else -1))]

    def more_controls(self) -> Controls:
        return []

    def exit_controls(self) -> Controls:
        return [keys.HELP.does(self.help), keys.BACK.does(Pop), keys.LEAVE.does(Pop, "")]

    @property
    def natural_height(self) -> int:
        return len(self.rows) + sum(self.rows[index].gap_above for index in range(len(self.rows)))

    def draw_rows(self, canvas: Canvas, spacing: int = 0) -> None:
        gaps = len(self.rows) < canvas.height and self.natural_height <= canvas.height
        self._first = scrolled(self._first, self.cursor, canvas.height, len(self.rows))
        shown = range(self._first, min(len(self.rows), self._first + canvas.height))
        detailed = all(_has_space_for_detail(self.rows[index], canvas.width) for index in shown)
        y = 0
        for index in shown:
            row = self.rows[index]
            selected = index == self.cursor
            y += row.gap_above and gaps
            text = _row_text(row, selected, detailed, canvas.width)
            canvas.put(0, y, text, SELECTED if selected else row.style)
            y += 1 + spacing
        if self._first:
            canvas.put(canvas.width - 1, 0, "▲", MUTED)
        if shown.stop < len(self.rows):
            canvas.put(canvas.width - 1, canvas.height - 1, "▼", MUTED)

    def draw_spread_rows(self, box: Canvas) -> None:
        """Draw the rows in the middle of a box, with space between them if it has the space."""
        spacing = int(box.height >= self.natural_height + len(self.rows) + 2)
        height = self.natural_height + spacing * (len(self.rows) - 1)
        self.draw_rows(box.middle(box.width, height), spacing)

    def draw_page(self, canvas: Canvas, title: str, heading: str, problem: str = "") -> None:
        """Draw the rows in a frame, with a note on the selected one at its foot."""
        rows = len(self.rows) + 2  # A long list is never asked for all its rows.
        self.draw_framed(page(canvas, title, rows=rows), heading, problem)

    def draw_framed(self, region: Canvas, heading: str, problem: str = "") -> None:
        if not self.rows:
            what, how = self.when_empty
            draw_empty(frame(region, heading), _(what), _(how))
            return
        note = sentence(problem or self.rows[self.cursor].note)
        note_rows = 1 if region.width >= PAGE_SIZE[0] else 2
        self.draw_rows(frame(region, heading, note, BAD if problem else MUTED, note_rows))

    def draw_beside_a_poster(
        self, canvas: Canvas, heading: str, spec: GameSpec, choices: Values
    ) -> None:
        """Draw the page, and in a large window a game's picture on its right."""
        if canvas.width < WIDTH_FOR_A_POSTER:
            self.draw_page(canvas, "termgames", heading)
            return
        body = page(canvas, "termgames", rows=len(self.rows), columns=WIDTH_FOR_A_POSTER + 10)
        self.draw_framed(body.region(0, 0, FORM_WIDTH, body.height), heading)
        box = body.region(FORM_WIDTH, 0, body.width, body.height).box(_(spec.title))
        box.draw_cached(self._draw_game, spec, tuple(choices.items()))

    def _draw_game(
        self, canvas: Canvas, spec: GameSpec, choices: Iterable[tuple[str, object]]
    ) -> None:
        options = spec.load(dict(choices), self.session.library)
        spec.mode_of(options).draw_poster(canvas, options)

    def _move(self, way: str) -> Navigation:
        self.cursor = (self.cursor + (1 if way == "down" else -1)) % len(self.rows)
        return None

    def _jump(self, name: str) -> Navigation:
        self.cursor = max(0, min(self.cursor + _JUMPS[name], len(self.rows) - 1))
        return None


def _has_space_for_detail(row: Row, columns: int) -> bool:
    if not row.detail:
        return True
    return columns >= 2 + min(24, width(row.label)) + width(f" {row.value}  {row.detail}  ")


@lru_cache(maxsize=64)
def _row_text(row: Row, selected: bool, detailed: bool, columns: int) -> str:
    marker = "► " if selected else "  "
    label = row.label
    value = row.value
    if row.detail and detailed:
        value += f"  {row.detail}"
    if row.can_shorten:
        label = fit(label, columns - 3 - width(value) - (2 if value else 0))
    if not value:
        return pad(marker + label, columns)
    space = columns - 3 - width(label)
    if selected and row.adjust and width(value) + 4 <= space:
        value = f"◄ {value} ►"
    else:
        value = fit(value, space) + " " * min(2, max(0, space - width(value)))
    return pad(marker + label, columns - width(value)) + value
