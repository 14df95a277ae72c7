"""How Snake looks: the things on its board, the floor, the snakes and the inspector."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from termgames.drawing.camera import Camera, Piece, draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.figures import Glide
from termgames.drawing.pixels import Art, Pixel, ball, bitmaps, from_centre
from termgames.drawing.sprites import Sprite, rim
from termgames.drawing.style import BLACK, WHITE, Color, Style
from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell, beside
from termgames.engine.levels import Level
from termgames.games.snake.field import Body, Field, Snake, level_field
from termgames.games.snake.options import BoardOptions, VersusOptions

FOOD_COLOR = Color(197, "red", safe=208)
_LEAF = Color(76, "green")


def _boxed(art: Art) -> Art:
    """The same art with a gap around it, which lines up with the gaps beside the snake."""

    def smaller(x: int, y: int, side: int) -> Pixel:
        low, size = girth(side)
        if low <= min(x, y) <= max(x, y) < low + size:
            return art(x - low, y - low, size)
        return None

    return smaller


def _fruit(color: Color, light: Color, dark: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if side > 3 and (x, y) == (side // 2, 0):
            return _LEAF
        return ball(x, y, side, color, light, dark)

    return art


def _crate(x: int, y: int, side: int) -> Pixel:
    on_rim = side > 2 and (min(x, y) == 0 or max(x, y) == side - 1)
    if on_rim or side < 3 or (x == y and side > 4):
        return BLOCK_COLOR
    return Color(94, "")


FOOD = Sprite(
    "° ",
    "@ ",
    Style(Color(225, "white"), FOOD_COLOR, bold=True),
    _fruit(FOOD_COLOR, Color(218, "red"), Color(161, "red", safe=166)),
    mono="● ",
    ascii_style=Style(FOOD_COLOR, bold=True),
    console=("● ", Style(FOOD_COLOR, bold=True)),
    overhang=1,
)
# In characters, slivers on the floor around a fruit make it round, and give it a leaf.
_FOOD_RIMS = {
    "up": rim("▂▖", Style(_LEAF)),
    "down": rim("▆▆", Style(FOOD_COLOR, reverse=True)),
    "left": rim(" ▐", Style(FOOD_COLOR)),
    "right": rim("▌ ", Style(FOOD_COLOR)),
}
FOOD_STYLE = Style(FOOD_COLOR, bold=True)
BLOCK_COLOR = Color(172, "yellow")
BLOCK = Sprite(
    "[]",
    "##",
    Style(Color(94, "black"), BLOCK_COLOR),
    _boxed(_crate),
    mono="▒▒",
    ascii_style=Style(BLOCK_COLOR),
)
_RED = Color(160, "red", safe=166)
_CROSS = bitmaps(
    {"x": WHITE, "r": _RED},
    "r",
    "xrx rxr xrx",
    "xrrx rxxr rxxr xrrx",
    "xrrrx rxrxr rrxrr rxrxr xrrrx",
)
CRASH = Sprite("><", "XX", Style(WHITE, _RED, bold=True), _CROSS, stands_out=True, overhang=2)
_GOLD = Color(220, "yellow")
_CYAN = Color(51, "cyan", safe=231)
BONUS = Sprite(
    "♦♦",
    "$ ",
    Style(_GOLD, bold=True),
    _fruit(_GOLD, Color(230, "yellow"), Color(178, "yellow")),
    overhang=1,
)


def _dot(color: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if side == 3:
            return color if x == y == 1 else None
        return color if in_limb(x, y, side, [], (girth(side)[1] - 1) // 2) else None

    return art


def _ring(color: Color, whole: bool) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        if whole:
            return color if side < 3 or 0.55 < from_centre(x, y, side, side) <= 1 else None
        # Four studs leave what covers the ring in sight.
        from_corner = min(x, side - 1 - x) + min(y, side - 1 - y)
        return color if side > 2 and from_corner < max(1, side // 4) else None

    return art


NEXT_FOOD = Sprite("· ", ". ", Style(FOOD_COLOR), _dot(Color(95, "red")))
MARK = Sprite("<>", "<>", Style(BLACK, WHITE), _dot(WHITE), stands_out=True)
RING = Sprite("()", "+ ", Style(_CYAN, bold=True), _ring(_CYAN, whole=True))
COVERED_RING = Sprite("", "", Style(bg=Color(30, "cyan")), _ring(_CYAN, whole=False), overhang=0)


class Palette(NamedTuple):
    wall: Color
    mortar: Color
    floor: Color
    other_floor: Color  # A chequered floor helps to line up with distant food.


def _palette(wall: int, mortar: int, basic: str, floor: int = 234, other: int = 235) -> Palette:
    return Palette(Color(wall, basic), Color(mortar, basic), Color(floor, ""), Color(other, ""))


PALETTES = (
    _palette(61, 60, "blue"),
    _palette(31, 24, "cyan", 233, 234),
    _palette(137, 95, "white", 235, 236),
    _palette(97, 54, "magenta", 233, 234),
    _palette(152, 109, "cyan", 17, 18),
    _palette(131, 88, "magenta"),
    _palette(245, 240, "white", 16, 233),
    _palette(33, 26, "blue", 233, 234),
    _palette(176, 133, "magenta", 235, 236),
    _palette(209, 124, "white", 52, 234),
)


@lru_cache(maxsize=2)
def ground(field: Field, palette: Palette = PALETTES[0]) -> Callable[[Cell], Sprite]:
    """The sprite for each of the field's cells, and for the ring around it."""
    floors, bricks, portal = _sprites(palette)

    def at(cell: Cell) -> Sprite:
        if field.is_floor(cell):
            return floors[(cell[0] + cell[1]) % 2]
        return portal if field.wraps and not field.contains(cell) else bricks

    return at


@lru_cache(maxsize=8)
def fruit_rims(field: Field, fruit: Cell) -> list[Piece]:
    """What rounds a fruit off. Put it first among the pieces, so that it hides none."""
    beside_it = ((beside(fruit, way), sprite) for way, sprite in _FOOD_RIMS.items())
    return [(cell, sprite) for cell, sprite in beside_it if field.is_floor(cell)]


def camera(field: Field) -> Camera:
    return Camera(first=(-1, -1), size=(field.width + 2, field.height + 2), has_rim=True)


def wall(palette: Palette) -> Sprite:
    return _sprites(palette)[1]


@cache
def rising_wall(palette: Palette) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        return palette.mortar if (x + y) % 2 == 0 else None

    return Sprite("░░", "::", Style(palette.wall), art, mono="::")


@cache
def _sprites(palette: Palette) -> tuple[list[Sprite], Sprite, Sprite]:
    def bricks(x: int, y: int, side: int) -> Pixel:
        is_joint = side > 2 and (y == side - 1 or x == side - 1)
        return palette.mortar if is_joint else palette.wall

    def dotted(x: int, y: int, side: int) -> Pixel:
        return palette.mortar if x == y == side // 2 else None

    def floor(color: Color) -> Sprite:
        def art(x: int, y: int, side: int) -> Pixel:
            return color if side > 2 else palette.floor

        # A blank cell takes the ink of the body, as the two are sent together at every step.
        return Sprite("  ", "  ", Style(GREEN.band, color), art, ascii_style=Style())

    wall = Sprite(
        "┴┬",
        "##",
        Style(palette.mortar._replace(basic="black"), palette.wall),
        bricks,
        mono="░░",
        ascii_style=Style(palette.wall),
    )
    portal = Sprite("· ", ". ", Style(palette.wall), dotted)
    return [floor(palette.floor), floor(palette.other_floor)], wall, portal


class Skin(NamedTuple):
    scales: Color
    band: Color
    head: Color
    letters: str = "C*"  # In ASCII, one letter is the head and the other the body.
    mono: str = ""  # Where colour cannot tell snakes apart, each is drawn in its own glyph.


GREEN = Skin(
    Color(34, "green", safe=37), Color(28, "green", safe=30), Color(120, "yellow", safe=231)
)
GHOST = Skin(Color(240, "blue"), Color(238, "blue"), Color(247, "blue"), "c,", "··")
_INK = Color(0, "black")


def _skin(
    number: int, basic: str, scales: int, band: int, head: int, safe: int | None = None
) -> Skin:
    body = Color(scales, basic, safe)
    dark = Color(band, basic, safe)
    return Skin(body, dark, Color(head, basic), "C" + "*o+="[number - 1], mono=f"{number}{number}")


SEATS = (
    _skin(1, "green", 34, 28, 157, safe=32), _skin(2, "yellow", 208, 166, 223),
    _skin(3, "cyan", 44, 37, 159, safe=250), _skin(4, "magenta", 170, 127, 225),
)  # fmt: skip


_LANE_AXIS = {"left": 1, "right": 1, "up": 0, "down": 0}
_EYES = "●●"
_HEADS = (
    "#", "#o# ##r #o#", ".##. ##k# ##k# .##.", ".###. ##k## ####r ##k## .###.",
    ".####. ##ok## #####r #####r ##ok## .####.",
    ".####.. ##ok##. ####### ######r ####### ##ok##. .####..",
)  # fmt: skip
_POINTS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}
# In characters, the scales point towards the head, so that a coil can be followed.
_SCALES = {"left": "<<", "right": ">>", "up": "/\\", "down": "\\/"}


_NO_ROOM_FOR_A_GAP = 3  # Up to this side, the snake fills its cells, and its spine parts a coil.


def girth(side: int) -> tuple[int, int]:
    """Where the snake's width starts in a cell, and how many pixels it takes."""
    if side <= _NO_ROOM_FOR_A_GAP:
        return 0, side
    margin = (side + 2) // 8
    return (margin, side - 2 * margin) if margin else (0, side - 1)


def in_limb(x: int, y: int, side: int, ways: Sequence[str], thinner: int = 0) -> bool:
    """Whether a pixel is in the middle of a cell, or on the way from there to a neighbour."""
    low, size = girth(side)
    high = low + size - thinner
    low = low + thinner
    beyond = {"left": x < low, "right": x >= high, "up": y < low, "down": y >= high}
    outside = [way for way in DIRECTIONS if beyond[way]]
    return not outside or (len(outside) == 1 and outside[0] in ways)


def _segment(skin: Skin, ways: tuple[str, ...], odd: bool) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        if side == 1:  # There is no space for a gap, so neighbouring runs differ in shade.
            return skin.band if odd else skin.scales
        if side > 2 and in_limb(x, y, side, ways, thinner=(girth(side)[1] - 1) // 2):
            return skin.band
        return skin.scales if in_limb(x, y, side, ways) else None

    return _trunk(skin, art, _SCALES[ways[0]])


@cache
def _tail(skin: Skin, way: str) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        from_tip, across = _forward(x, y, side, way)
        size = girth(side)[1]
        is_corner = size > 2 and from_tip == min(across, size - 1 - across) == 0
        return skin.scales if in_limb(x, y, side, [way]) and not is_corner else None

    return _trunk(skin, art, _SCALES[way])


def _trunk(skin: Skin, art: Art, glyph: str) -> Sprite:
    style = Style(skin.band._replace(basic="black"), skin.scales)
    ascii = skin.letters[1] + " "
    mono = skin.mono or "██"
    return Sprite(glyph, ascii, style, art, mono=mono, ascii_style=Style(skin.scales))


@cache
def _head(skin: Skin, way: str) -> Sprite:
    """A head keeps to its cell, so that it hides nothing. The pictures face right."""
    picture = bitmaps({"#": skin.head, "k": BLACK, "o": WHITE, "r": FOOD_COLOR}, *_HEADS)

    def art(x: int, y: int, side: int) -> Pixel:
        along, across = (x, y) if way in ("left", "right") else (y, x)
        return picture(along if way in ("right", "down") else side - 1 - along, across, side)

    style = Style(_INK, skin.head)
    ascii_style = Style(skin.head, bold=True)
    mono = skin.mono or _POINTS[way] * 2
    ascii = skin.letters[0] + " "
    return Sprite(
        _EYES,
        ascii,
        style,
        art,
        mono=mono,
        ascii_style=ascii_style,
        overhang=0,
    )


def _forward(x: int, y: int, side: int, way: str) -> tuple[int, int]:
    """A pixel's place in the snake's width: how far along that way, and how far across."""
    low, size = girth(side)
    along, across = (x - low, y - low) if way in ("left", "right") else (y - low, x - low)
    return along if way in ("right", "down") else size - 1 - along, across


def body(
    snake: Snake, cells: Iterable[Cell], heading: str = "right", skin: Skin = GREEN
) -> list[Piece]:
    """The sprites of a snake. Each part is joined to its neighbours, so a coil can be followed."""
    head, *rest = cells
    steps = snake.steps()
    segments = _segments(skin)
    if not steps:
        return [(head, _head(skin, heading))]
    trunk = [
        (cell, segments[ahead, came, cell[_LANE_AXIS[came]] % 2])
        for cell, ahead, came in zip(rest, steps, steps[1:], strict=False)
    ]
    return [(head, _head(skin, steps[0])), *trunk, (rest[-1], _tail(skin, steps[-1]))]


def add_moving(
    pieces: list[Piece],
    glides: list[Glide],
    snake: Body,
    heading: str,
    skin: Skin,
    now: int,
    step_ms: int,
) -> None:
    """Add a snake whose head is gliding into its cell, while its tail drains from the one left."""
    head, *rest = body(snake.snake, snake.cells, heading, skin)
    age = step_ms if snake.moved_at is None else now - snake.moved_at
    pieces += rest
    if rest and (way := snake.tails_step):
        glides.append(
            Glide(rest[-1][0], _tail(skin, way), DIRECTIONS[way], age, step_ms, stays=False)
        )
    glides.append(Glide(*head, DIRECTIONS[heading], age, step_ms))


@cache
def _segments(skin: Skin) -> dict[tuple[str, str, int], Sprite]:
    """A segment by the way that it goes on, the way that it came, and whether its lane is odd."""
    return {
        (ahead, came, odd): _segment(skin, (ahead, OPPOSITE[came]), bool(odd))
        for ahead, came, odd in product(DIRECTIONS, DIRECTIONS, (0, 1))
        if ahead != OPPOSITE[came]
    }


_FOOD = (11, 4), FOOD


def draw_stages(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    blocks = [(cell, BLOCK) for cell in [(1, 6), (10, 1), (6, 6)]]
    _draw(canvas, options.level, options.wrap, Snake(8, 4, 2244422332442), [_FOOD, *blocks])


def draw_classic(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    _draw(canvas, options.level, options.wrap, Snake(9, 4, 111133333224444223332442), [_FOOD])


def draw_practice(canvas: Canvas, options: BoardOptions, whole: bool) -> None:
    _draw(canvas, options.level, options.wrap, Snake(8, 4, 224422), [_FOOD])


def draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    rival = Snake(7, 6, 4411111)
    pieces = [((6, 4), FOOD), *body(rival, rival.cells(), skin=SEATS[1])]
    _draw(canvas, options.level, wraps=False, snake=Snake(6, 2, 3322222), pieces=pieces)


def _draw(
    canvas: Canvas, level: Level | str, wraps: bool, snake: Snake, pieces: list[Piece]
) -> None:
    """Draw the chosen level, or else this snake and these pieces on an open field."""
    if isinstance(level, dict):
        field, head = level_field(level, wraps)
        snake = Snake(*head)
        pieces = []
    else:
        field = Field(13, 8, wraps=wraps)
    rims = [each for cell, sprite in pieces if sprite is FOOD for each in fruit_rims(field, cell)]
    pieces = [*rims, *pieces, *body(snake, snake.cells())]
    draw_still(canvas, camera(field), ground(field), pieces, snake.head)
