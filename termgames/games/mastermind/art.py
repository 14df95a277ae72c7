"""How Mastermind looks: its pegs, its pencil marks, and where they go on the board."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from termgames.drawing.canvas import Canvas, Motion
from termgames.drawing.panels import PANEL_WIDTHS
from termgames.drawing.pixels import Pixel, draw_pixels, from_centre
from termgames.drawing.style import (
    ACCENT,
    BLACK,
    FULL_COLORS,
    GOOD,
    MUTED,
    PLAIN,
    STRONG,
    WHITE,
    Color,
    Look,
    Style,
    inverted,
)
from termgames.engine.game import Rng
from termgames.games.mastermind.codes import (
    ASCII_KEY_PEGS,
    DIGITS,
    KEY_PEGS,
    Answer,
    Shape,
    Turn,
    answer,
)
from termgames.games.mastermind.options import MastermindOptions, ShapeOptions

Click = Callable[[], object] | None

_PEGS = (
    Style(WHITE, Color(160, "red", safe=130)),
    Style(BLACK, Color(220, "yellow", safe=227)),
    Style(BLACK, Color(40, "green", safe=36)),
    Style(WHITE, Color(27, "blue", safe=25)),
    Style(WHITE, Color(129, "magenta", safe=96)),
    Style(BLACK, Color(51, "cyan", safe=117)),
    Style(BLACK, Color(208, "white", safe=214)),
    Style(Color(16, "magenta"), Color(218, "white")),
    Style(Color(231, "yellow"), Color(94, "black", safe=238)),
    Style(Color(16, "cyan"), Color(250, "black")),
)
SLAB = Color(236, "")
_DISC_EDGE = 1.02  # A pixel whose middle is just outside a disc still belongs to it.
COVER = Color(60, "blue")
# Key pegs sit on a tray of their own, so that black and white show on any background.
_TRAY = Color(137, "cyan")
BLACK_KEY = Style(BLACK, _TRAY)
WHITE_KEY = Style(WHITE, _TRAY, bold=True)


class Size(NamedTuple):
    """A peg's columns, and the rows from one guess to the next."""

    width: int
    pitch: int

    @property
    def rows(self) -> int:
        if self.width == 3:
            return 1
        if self.width <= 7:
            return 3
        return 5

    @property
    def step(self) -> int:
        """Columns from one hole to the next, with space for the cursor."""
        return self.width + (1 if self.pitch == 1 else 2)

    @property
    def key_width(self) -> int:
        return 6 if self.pitch > 3 else 2


TINY = Size(3, 1)
SMALL = Size(3, 2)
ROUND = Size(5, 3)
_KEY_PEG = Size(5, 4)
LARGE = Size(11, 6), Size(9, 5), Size(7, 4)


def on_slab(style: Style, look: Look) -> Style:
    if not has_slab(look):
        return style
    if style.bg:
        return style
    return Style(style.fg or WHITE, SLAB, style.bold, style.reverse)


def has_slab(look: Look) -> bool:
    return look.colors == FULL_COLORS and not look.ascii


def draw_peg(
    canvas: Canvas,
    x: int,
    y: int,
    color: int | None,
    size: Size = SMALL,
    click: Click = None,
) -> None:
    """Draw a peg or an empty hole, with its middle on row `y`."""
    look = canvas.look
    if color is None:
        label = "·"
    elif look.labels or look.colors < FULL_COLORS:
        label = DIGITS[color]
    else:
        label = " "
    if color is None:
        style = on_slab(MUTED, look)
    elif look.colors:
        style = _PEGS[color]
    else:
        style = STRONG
    if color is None:
        canvas.put(x, y, label.center(size.width), style, click)
    elif size.rows > 1:
        _draw_disc(canvas, x, y, size, style.bg, SLAB, click)
        canvas.put(x + size.width // 2, y, label, style._replace(bold=True), click)
    elif look.colors and (look.ascii or has_slab(look)):
        canvas.put(x, y, f" {label} ", style, click)
    else:
        canvas.put(x, y, f"({label})", style, click)


def draw_palette_slab(canvas: Canvas) -> None:
    if has_slab(canvas.look):
        canvas.draw_cached(_draw_slab)


def draw_code(canvas: Canvas, x: int, y: int, code: Sequence[int | None], size: Size) -> None:
    for hole, color in enumerate(code):
        draw_peg(canvas, x + size.step * hole, y, color, size)


def draw_cover(canvas: Canvas, x: int, y: int, holes: int, size: Size) -> None:
    """Draw the shield that hides the secret."""
    columns = size.step * (holes - 1) + size.width
    look = canvas.look
    style = Style(WHITE, COVER, bold=True) if look.colors else inverted(PLAIN)
    canvas.put(x, y, " " * columns, style)
    if size.pitch > 2:
        _draw_plate(canvas, x, y, columns, size, COVER)
    for hole in range(holes):
        canvas.put(x + size.step * hole + size.width // 2, y, "?", style)


def key_glyphs(look: Look) -> tuple[str, str, str]:
    return ASCII_KEY_PEGS if look.ascii else KEY_PEGS


def draw_keys(canvas: Canvas, x: int, y: int, keys: Answer, holes: int, size: Size = SMALL) -> int:
    """Draw an answer's key pegs, and return the column after them."""
    end = x + 1 + size.key_width * holes
    if size.pitch > 2:
        _draw_plate(canvas, x, y, end - x, size if size.key_width > 2 else Size(3, 3), _TRAY)
    _black, white, empty = glyphs = key_glyphs(canvas.look)
    canvas.put(x, y, " ", BLACK_KEY)
    for hole, glyph in enumerate(keys.pegs(holes, glyphs)):
        left = x + 1 + size.key_width * hole
        style = WHITE_KEY if glyph == white else BLACK_KEY
        if size.key_width > 2 and glyph != empty:
            _draw_disc(canvas, left, y, _KEY_PEG, style.fg, _TRAY)
        else:
            canvas.put(left + size.key_width // 2 - 1, y, f"{glyph} ", style)
    return end


def _draw_disc(
    canvas: Canvas, x: int, y: int, size: Size, fill: Pixel, behind: Pixel, click: Click = None
) -> None:
    """Draw a disc around row `y`."""
    region = canvas.region(x, y - size.rows // 2, size.width, size.rows)
    if click:
        for row in range(region.height):
            region.put(0, row, " " * region.width, click=click)
    region.draw_cached(_fill_with_a_disc, size, fill, behind)


def _fill_with_a_disc(canvas: Canvas, size: Size, fill: Pixel, behind: Pixel) -> None:
    """Whole pixels keep a disc free of seams in any font."""
    # The smallest is as high as it is wide. One pixel less would make it look like a plus sign.
    height = size.width if size is ROUND else size.width - 1
    top = size.rows - (height + 1) // 2
    pixels = [
        [
            fill if from_centre(column, row - top, size.width, height) <= _DISC_EDGE else behind
            for column in range(size.width)
        ]
        for row in range(2 * size.rows)
    ]
    draw_pixels(canvas, 0, 0, pixels)


def _draw_plate(canvas: Canvas, x: int, y: int, columns: int, size: Size, color: Color) -> None:
    height = size.width - 1
    margin = size.rows - height // 2
    rows = [SLAB] * margin + [color] * height + [SLAB] * margin
    draw_pixels(canvas, x, y - size.rows // 2, [[each] * columns for each in rows])


# A mark says whether a colour is in a hole. Its key is (hole, colour).
Marks = Mapping[tuple[int, int], bool]


def spell_mark(color: int, mark: bool | None) -> str:
    return {None: f"{DIGITS[color]} ", False: "x ", True: f"{DIGITS[color]}!"}[mark]


def draw_marks(canvas: Canvas, shape: Shape, marks: Marks) -> int:
    """Draw the pencil marks, a row for each hole. Returns the rows used."""
    step = min(3, (canvas.width - 2) // shape.colors)
    for hole in range(min(shape.pegs, canvas.height)):
        canvas.put(0, hole, f"{hole + 1}:", STRONG)
        for color in range(shape.colors):
            mark = marks.get((hole, color))
            style = {None: PLAIN, False: MUTED, True: inverted(GOOD)}[mark]
            canvas.put(
                step + step * color + (step < 2), hole, spell_mark(color, mark)[:step], style
            )
    return shape.pegs


MOST_ROWS = 10  # A longer board scrolls.
SECRET_ROW = -1
PANEL_WIDTH = 24  # With less space than this beside the board, there is no panel.
TALLEST_PANEL = 24  # The panel has no more to say than this many rows hold.


def space_beside_a_panel(canvas: Canvas) -> Canvas:
    return canvas.region(0, 0, canvas.width - PANEL_WIDTH - 1, canvas.height)


LANDING_MS = 110


class Landing:
    """The effect of a new row: its key pegs land one by one, and then a cracked code shows."""

    def __init__(self) -> None:
        self._rows: int | None = None
        self._since: int | None = None

    def progress(self, motion: Motion, rows: int, holes: int) -> tuple[int, int]:
        """How many key pegs of the last row have landed, and how many pegs of the secret show."""
        if rows != self._rows:
            self._since = motion.now if self._rows == rows - 1 else None
            self._rows = rows
        age = -1 if self._since is None else motion.now - self._since
        phase = motion.phase(age, LANDING_MS, 2 * holes)
        return phase + 1, max(0, phase + 1 - holes)


class Board:
    def __init__(
        self, space: Canvas, holes: int, attempts: int, used: int, note_width: int = 0
    ) -> None:
        """Size a board so that `used` rows are in sight together.

        The empty ones below may scroll.
        """
        self.holes = holes
        self._note_width = note_width
        self.size = size = self._largest(space, min(attempts, MOST_ROWS), min(attempts, used))
        self.visible = min(attempts, MOST_ROWS, self._rows_that_fit(space, size))
        self.pegs_at = self._pegs_at(size)
        self.number_at = self.pegs_at - 4 + (size is TINY)
        self.keys_at = self.pegs_at + size.step * holes
        self.note_at = self.keys_at + size.key_width * holes + 2
        self.width = min(space.width, self._width(size))
        self.height = min(space.height, self._height(size, self.visible))

    def with_panel(self, canvas: Canvas) -> tuple[Canvas, Canvas] | None:
        """The regions for the board and a panel, side by side; None if both do not fit."""
        is_cut = self.width == space_beside_a_panel(canvas).width
        if self.size is TINY and (is_cut or canvas.width < 64):
            return None
        columns = min(PANEL_WIDTHS[1], canvas.width - self.width - 1)
        gap = min(2, canvas.width - self.width - columns)
        rows = min(max(self.height, 20), canvas.height)
        both = canvas.middle(self.width + gap + columns, rows)
        panel = both.region(self.width + gap, 0, columns, min(rows, TALLEST_PANEL))
        return both.region(0, 0, self.width, rows), panel

    def place(self, space: Canvas) -> None:
        self.canvas = canvas = space.middle(self.width, self.height)
        if has_slab(canvas.look):
            canvas.draw_cached(_draw_slab)

    def y_of(self, slot: int) -> int:
        """The middle row of a guess in sight, or of the secret."""
        size = self.size
        if slot == SECRET_ROW:
            return self._padding(size) + size.rows // 2
        return self.y_of(SECRET_ROW) + max(2, size.pitch) + slot * size.pitch

    def put(self, x: int, y: int, text: str, style: Style = PLAIN, click: Click = None) -> int:
        return self.canvas.put(x, y, text, on_slab(style, self.canvas.look), click)

    def draw_secret(self, secret: Sequence[int | None] | None, shown: int = 99) -> None:
        """Draw the secret or its cover. With `shown`, the cover has slid off that many pegs."""
        y = self.y_of(SECRET_ROW)
        code = tuple(secret[:shown]) if secret else ()
        self._draw_strip(y, _draw_secret, code)

    def draw_row(
        self, slot: int, number: int, turn: Turn | None, active: bool = False, landed: int = 99
    ) -> None:
        """Draw a row, of whose key pegs that many have landed. Rows are drawn from the top down."""
        y = self.y_of(slot)
        if turn:
            black = min(turn.answer.black, landed)
            turn = Turn(turn.guess, Answer(black, min(turn.answer.white, landed - black)))
        self._draw_strip(y, _draw_turn, turn)
        self.put(self.number_at, y, f"{number:2}", ACCENT if active else MUTED)

    def _draw_strip(self, y: int, draw: Callable[..., None], *contents: Hashable) -> None:
        middle = min(y, self.size.rows // 2)
        rows = middle + 1 + self.size.rows // 2
        strip = self.canvas.region(self.pegs_at, y - middle, self.note_at - self.pegs_at, rows)
        strip.draw_cached(draw, middle, self.size, self.holes, *contents)

    def _largest(self, space: Canvas, wanted: int, used: int) -> Size:
        look = space.look
        at_least = min(wanted, max(5, used))
        needs = [*((size, wanted) for size in LARGE), (ROUND, at_least)]
        has_discs = look.pixels and look.colors == FULL_COLORS
        needs = [need for need in needs if has_discs and need[0].pitch <= look.max_scale + 1]
        for size, rows in *needs, (SMALL, at_least):
            if self._width(size) <= space.width and self._rows_that_fit(space, size) >= rows:
                return size
        return TINY

    def _rows_that_fit(self, space: Canvas, size: Size) -> int:
        return 1 + (space.height - self._height(size, 1)) // size.pitch

    def _height(self, size: Size, rows: int) -> int:
        return 2 * self._padding(size) + size.rows + max(2, size.pitch) + (rows - 1) * size.pitch

    def _width(self, size: Size) -> int:
        keys = max(size.key_width * self.holes + 1, 7)
        margin = 1 if size is TINY else 2
        return self._pegs_at(size) + size.step * self.holes + keys + self._note_width + margin

    @staticmethod
    def _pegs_at(size: Size) -> int:
        return 3 if size is TINY else 5

    @staticmethod
    def _padding(size: Size) -> int:
        """Blank rows to add above and below: none where the pegs have a margin of their own."""
        return int(size is not TINY and 2 * size.rows <= size.width + (size.rows == 1) - 1)


def _draw_slab(canvas: Canvas) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, " " * canvas.width, on_slab(PLAIN, canvas.look))


def _draw_secret(
    canvas: Canvas, y: int, size: Size, holes: int, shown: tuple[int | None, ...]
) -> None:
    _draw_slab(canvas)
    draw_code(canvas, 0, y, shown, size)
    if len(shown) < holes:
        draw_cover(canvas, size.step * len(shown), y, holes - len(shown), size)


def _draw_turn(canvas: Canvas, y: int, size: Size, holes: int, turn: Turn | None) -> None:
    _draw_slab(canvas)
    draw_code(canvas, 0, y, turn.guess if turn else [None] * holes, size)
    if turn:
        draw_keys(canvas, size.step * holes, y, turn.answer, holes, size)


def draw_poster(canvas: Canvas, options: ShapeOptions, whole: bool) -> None:
    _draw(canvas, _playable_shape(options))


def draw_ladder(canvas: Canvas, options: MastermindOptions, whole: bool) -> None:
    _draw(canvas, Shape(3, 6, repeats=False))


def draw_answering(canvas: Canvas, options: ShapeOptions, whole: bool) -> None:
    _draw(canvas, _playable_shape(options), shows_secret=True)


def _playable_shape(options: ShapeOptions) -> Shape:
    return Shape(options.pegs, options.colors, options.repeats or options.pegs > options.colors)


def _draw(canvas: Canvas, shape: Shape, shows_secret: bool = False) -> None:
    rng = Rng(5)
    if canvas.height < 12:
        rows = 2
    elif canvas.height < 30:
        rows = 3
    else:
        rows = 5
    secret = shape.draw_secret(rng)
    board = Board(canvas, shape.pegs, rows, rows)
    if board.note_at > canvas.width:  # Then there is space for the pegs alone.
        row = canvas.middle(4 * shape.pegs - 1, 1)
        draw_code(row, 0, 0, secret[: (row.width + 1) // 4], TINY)
        return
    board.place(canvas)
    board.draw_secret(secret if shows_secret else None)
    for slot in range(board.visible):
        guess = shape.draw_secret(rng)
        board.draw_row(slot, slot + 1, Turn(guess, answer(secret, guess)))
