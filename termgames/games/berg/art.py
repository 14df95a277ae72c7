"""How Corre Berg looks. Without colour, shapes alone tell its things apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, repeat

from termgames.drawing.camera import Camera, Piece, draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.figures import Glide
from termgames.drawing.panels import GAP, Layout, Line, layout_for, note
from termgames.drawing.pixels import Art, Pixel, bitmaps
from termgames.drawing.sprites import Scale, Sprite, rim
from termgames.drawing.style import BLACK, PLAIN, WHITE, Color, Style
from termgames.engine.game import Rng
from termgames.engine.grid import Cell, beside
from termgames.engine.levels import Level
from termgames.engine.match_view import SEAT_STYLES
from termgames.games.berg import keys
from termgames.games.berg import terrain as marks
from termgames.games.berg.options import (
    RANDOM,
    CourseOptions,
    RaceOptions,
    TourOptions,
    VersusOptions,
)
from termgames.games.berg.race import STEP_MS, Enemy, Race, Runner
from termgames.games.berg.terrain import GRASS, ROCK, SAND, WATER, Terrain, terrain_of
from termgames.games.berg.versus import BergMatch
from termgames.i18n import _

# What moves takes colours from the first sixteen where it can: those need half the bytes,
# which keeps a round within 9,600 bit/s.
_INK = Color(15, "white")
BERG_RED = Color(9, "red", safe=166)
BILL_PURPLE = Color(93, "magenta")
BOB_PINK = Color(218, "white")
_LAWN = Color(22, "", safe=236)
_GRID_LINE = Color(244, "")

# Each ground has glyphs, ASCII, their colour, its own colour, and the colour of its details.
_GROUNDS = {
    GRASS: ("  ", ". ", Color(2, "green", safe=8), _LAWN, Color(28, "", safe=237)),
    WATER: ("~ ", "~~", Color(6, "cyan"), Color(24, "blue"), Color(31, "cyan")),
    SAND: ("░░", "::", Color(137, "yellow"), Color(180, "yellow"), Color(137, "yellow")),
    ROCK: ("▓▓", "##", Color(243, "white"), Color(238, "white"), Color(243, "white")),
}
_DETAILS: dict[str, Callable[[int, int, int, int], bool]] = {
    GRASS: lambda x, y, side, kind: kind == 0 and (x, y) == (side // 2, side // 2),
    WATER: lambda x, y, side, kind: y == side // 2 - kind % 2 and kind < 4 and 0 < x <= side // 2,
    SAND: lambda x, y, side, kind: (3 * x + 7 * y + 2 * kind) % 11 == 0,
    ROCK: lambda x, y, side, kind: max(x, y) < side - 1 and 0 < x + y < 2 * side - 4 + kind % 2,
}


def ground(terrain: Terrain, grid: bool = False) -> Callable[[Cell], Sprite]:
    return lambda cell: ground_sprite(
        terrain.at(cell), (cell[0] * 5 + cell[1] ** 2 * 3 + cell[1]) % 7, grid
    )


@cache
def ground_sprite(what: str, kind: int = 1, grid: bool = False) -> Sprite:
    """The sprite of a ground. `kind` varies it a little, so that the texture is no pattern."""
    glyph, ascii, ink, base, detail = _GROUNDS[what]

    def art(x: int, y: int, side: int) -> Pixel:
        if side < 3:
            return base
        if grid and max(x, y) == side - 1:
            return Color(234, "black")
        return detail if _DETAILS[what](x, y, side, kind) else base

    # With eight colours, a background would hide the characters' own colour.
    style = Style(ink, base._replace(basic=""))
    mono = ""
    if grid and what in (GRASS, WATER):
        mono = "┼" + (glyph[0].strip() or "─")
        glyph = "┼─"
        style = style._replace(fg=_GRID_LINE)
    if grid:
        ascii = ("_" if what == GRASS else ascii[0]) + "|"
    elif what == GRASS and kind == 0:  # A tuft now and then keeps the lawn from looking bare.
        glyph = '" '
        mono = "  "
        style = style._replace(fg=detail._replace(basic="green"))
    return Sprite(glyph, ascii, style, art, mono=mono)


def _obstacles() -> Sprite:
    """Sand beside rock, for the legend."""
    sand = ground_sprite(SAND)
    rock = ground_sprite(ROCK)

    def art(x: int, y: int, side: int) -> Pixel:
        return (sand if 2 * x < side else rock).art(x, y, side)

    return Sprite("░▓", ":#", sand.style._replace(fg=rock.style.fg), art, wide="░▓▓")


OBSTACLES = _obstacles()
Step = tuple[int, int]
Figure = dict[Step, Sprite]
_STILL = 0, 0
_BEAKS = {
    (-1, 0): "◄{0}{1}",
    (1, 0): "{0}{1}►",
    (0, -1): "{0}▲{1}",
    (0, 1): "{0}▼{1}",
    _STILL: "{0}_{1}",
}


def _person(
    eyes: str, plain: str, ascii: str, style: Style, *pictures: str, detail: Color = BLACK
) -> Figure:
    """A figure's sprite for each step that it can take. Its face moves to that side of its head.

    In a picture, # is the body, and the letters are the face. `plain` is for bare terminals.
    """
    assert style.bg
    shape = bitmaps(dict.fromkeys("#okd", style.bg), *pictures)
    face = bitmaps({"o": WHITE, "k": BLACK, "d": detail}, *pictures)

    def facing(step: Step) -> Sprite:
        def art(x: int, y: int, side: int) -> Pixel:
            if side < 3:
                return style.bg
            shift = max(1, side // 6)
            from_x, from_y = x - shift * step[0], y - shift * step[1]
            is_on_face = 0 <= from_x < side and 0 <= from_y < side
            body = shape(x, y, side)
            return body and ((is_on_face and face(from_x, from_y, side)) or body)

        wide = _BEAKS[step].format(*eyes)
        if step == _STILL:
            glyph = eyes
        elif step == (1, 0):
            glyph = wide[1:]
        else:
            glyph = wide[:2]
        return Sprite(
            glyph,
            ascii,
            style,
            art,
            mono=plain,
            wide=wide,
            console=(plain, style),
            stands_out=True,
            overhang=2,
        )

    return {step: facing(step) for step in _BEAKS}


_RUNNER = (
    ".###. #o#o# ##### .###. .#.#.",
    ".####. #o##o# #k##k# ###### .####. .#..#.",
    ".#####. ####### ##o#o## ##k#k## ####### .#####. .##.##.",
)
BERGS = _person("••", "@@", "@ ", Style(_INK, BERG_RED), *_RUNNER)
HELDS = _person(
    "xx",
    "@X",
    "@X",
    Style(_INK, BERG_RED, bold=True),
    ".###. #k#k# ddddd .###. .#.#.",
    ".####. #k##k# ###### dddddd .####. .#..#.",
    ".#####. ##k#k## ####### ddddddd ####### .ddddd. .##.##.",
    detail=BILL_PURPLE,
)
_GOLD = Color(226, "yellow")
_ICE = Color(153, "cyan")
_CHASER = (
    "#...# ##### #d#d# ##### #.#.#",
    "#....# ###### #d##d# ###### ##oo## #.##.#",
    "#.....# ##...## ####### #dd#dd# ####### ##o#o## #.#.#.#",
)
BILLS = _person("òó", "><", "X ", Style(_INK, BILL_PURPLE), *_CHASER, detail=_GOLD)
BOBS = _person(
    "$$",
    "&&",
    "& ",
    Style(Color(0, "black"), BOB_PINK),
    ".#.#. ##### #k#k# ##d## .###.",
    ".#..#. ###### #k##k# ##dd## ###### .####.",
    ".#...#. ####### ##k#k## ####### ##ddd## ####### .#####.",
    detail=Color(162, "magenta"),
)
FROZENS = _person("--", "--", "= ", Style(BLACK, _ICE), "##### ##### kk#kk ##### #####")
GHOSTS = _person(
    "oo",
    "()",
    "% ",
    Style(Color(240, "black"), Color(250, "white")),
    ".###. #k#k# ##### ##### #.#.#",
)
BERG, HELD, BILL, BOB = (each[_STILL] for each in (BERGS, HELDS, BILLS, BOBS))


def _coin_art(edge: Color, face: Color, shine: Color) -> Art:
    """A coin is an upright oval with a slot, and narrower than any figure."""
    pictures = (
        "#",
        ".##. #o#e #o#e .ee.",
        ".##.. #o#e. #o#e. #o#e. .ee..",
        "..##.. .#o#e. .#o#e. .#o#e. .###e. ..ee..",
        "..###.. .#####e .##o##e .##o##e .##o##e .#####e ..eee..",
    )
    return bitmaps({"#": face, "o": shine, "e": edge}, *pictures)


def _coin(
    ascii: str, mono: str, light: Color, edge: Color, face: Color, shine: Color, mark: str = "$"
) -> Sprite:
    """As one small character, a coin is light, to stand out for those who cannot tell hues."""
    return Sprite(
        "● " if mark == "$" else f"{mark} ",
        ascii,
        Style(light, bold=True),
        _coin_art(edge, face, shine),
        mono=mono,
        wide=f"▐{mark}▌",
        wide_styles=(Style(face), Style(shine, face, bold=True)),
        overhang=1,
    )


_COIN_RED = Color(196, "red", safe=214)
_COIN_BLUE = Color(39, "cyan")
COIN = _coin(
    "o ",
    "● ",
    light=Color(210, "red", safe=214),
    edge=Color(124, "red", safe=172),
    face=_COIN_RED,
    shine=Color(220, "yellow"),
)
BLUE_COIN = _coin(
    "O ", "♦ ", light=Color(81, "cyan"), edge=Color(26, "blue"), face=_COIN_BLUE, shine=WHITE
)
# A blue coin lights up while Berg can get there before Bob.
COIN_IN_REACH = _coin(
    "! ", "! ", light=WHITE, edge=_COIN_BLUE, face=WHITE, shine=Color(21, "blue"), mark="!"
)
# In three columns, a sliver above a coin and one below it make it round.
_COIN_RIMS = {
    coin: {
        "up": rim("▂", Style(face), is_middle_only=True),
        "down": rim("▆", Style(face, reverse=True), is_middle_only=True),
    }
    for coin, face in ((COIN, _COIN_RED), (BLUE_COIN, _COIN_BLUE))
}


@lru_cache(maxsize=4)
def coin_pieces(terrain: Terrain, coins: frozenset[Cell], blue: frozenset[Cell]) -> list[Piece]:
    """The coins, after the slivers that round them off on the grass."""
    pieces = [(cell, BLUE_COIN if cell in blue else COIN) for cell in coins]
    rims = [
        (beside(cell, way), sprite)
        for cell, coin in pieces
        for way, sprite in _COIN_RIMS[coin].items()
    ]
    on_grass = [each for each in rims if terrain.contains(each[0]) and terrain.at(each[0]) == GRASS]
    return [*on_grass, *pieces]


def _trail(glyph: str, ascii: str, color: Color) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        low = (side - 1) // 2
        return color if low <= min(x, y) <= max(x, y) <= low + side // 6 else None

    return Sprite(glyph, ascii, Style(color), art, overhang=0)


BILLS_TRAIL = _trail("• ", "* ", Color(141, "magenta"))
BOBS_TRAIL = _trail("+ ", "+ ", BOB_PINK)

STAR = Sprite(
    "**",
    "$ ",
    Style(_GOLD, bold=True),
    bitmaps(
        {"#": _GOLD},
        "#",
        ".#. ### #.#",
        ".##. #### .##. #..#",
        "..#.. ##### .###. .#.#. #...#",
        "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
    ),
    overhang=2,
)


# The first seat's usual green would be lost on the grass.
RUNNER_STYLES = (
    Style(Color(160, "red", safe=166), bold=True),
    Style(Color(178, "yellow"), bold=True),
    *SEAT_STYLES[2:],
)


@cache
def runner(seat: int, mark: str, held: bool) -> Figure:
    """The sprites of a runner in a match, who wears a character as a mark."""
    color = RUNNER_STYLES[seat].fg
    glyph = f"{mark}X" if held else 2 * mark
    if held:
        style = Style(color, BILL_PURPLE, bold=True)
    else:
        style = Style(BLACK if seat else _INK, color)
    return _person(glyph, glyph, glyph, style, *_RUNNER)


LONGEST_GLIDE_MS = 400


def gliding(who: Runner | Enemy, sprites: Figure, now: int) -> Glide:
    """Somebody on the way into their cell, who gets there as their next step is due."""
    step, at = who.stride
    if isinstance(who, Runner):
        ms = STEP_MS
    else:
        ms = min(LONGEST_GLIDE_MS, (who.due or at) - at)
    return Glide(who.cell, sprites[step], step, now - at, max(1, ms))


class Field:
    """A map on the screen, with its camera and the toggles for the paths and the grid."""

    def __init__(self, terrain: Terrain) -> None:
        """Make a field for maps of this one's size."""
        self.camera = Camera((0, 0), (terrain.width, terrain.height), stretches=True)
        self._shown: set[str] = set()
        self.toggles = [each.each(self._toggle, "") for each in (keys.PATHS, keys.GRID)]

    def layout(self, canvas: Canvas, is_over: bool, lesson: str = "") -> Layout:
        """A map that does not fit scrolls, as single pixels could not be told apart."""
        return layout_for(
            canvas, self.camera, bool(lesson), needs_text=True, is_over=is_over, lesson=lesson
        )

    def draw(
        self,
        layout: Layout,
        race: Race | BergMatch,
        focus: Cell,
        pieces: Iterable[Piece],
        people: Sequence[Glide],
    ) -> None:
        """Draw the map. `pieces` lie on top of the ground, the paths and the coins."""
        scenery = (race.terrain, "grid" in self._shown)
        camera = self.camera
        pieces = chain(self._paths_and_coins(race), pieces)
        camera.draw(layout.board, layout.scale, focus, ground(*scenery), pieces, scenery, people)
        if camera.is_scrolling:
            for coin in sorted(race.coins, key=race.blue.__contains__):
                camera.point_to(coin, (BLUE_COIN if coin in race.blue else COIN).style)
            for each in people:
                camera.point_to(each.cell, each.sprite.style)

    def _paths_and_coins(self, race: Race | BergMatch) -> Iterator[tuple[Cell, Sprite]]:
        coins = coin_pieces(race.terrain, frozenset(race.coins), frozenset(race.blue))
        if "paths" not in self._shown:
            return iter(coins)
        return chain(
            zip(race.bob.route, repeat(BOBS_TRAIL)),
            zip(race.bill.route, repeat(BILLS_TRAIL)),
            (each for each in coins if not each[1].is_trim),
        )

    def _toggle(self, name: str) -> None:
        self._shown ^= {name}


@lru_cache(maxsize=4)
def legend(entries: tuple[tuple[Sprite, str, int], ...], scale: Scale, language: str) -> list[Line]:
    """The lines of a legend, from a sprite, a text and a priority for each."""
    grass = ground_sprite(GRASS)
    lines = []
    for icon, text, priority in entries:
        if icon.overhang is None:
            lines.append(note(_(text), PLAIN, priority)._replace(icon=((icon,), scale)))
        else:  # A gap keeps one figure from running into the next.
            lines += note(_(text), PLAIN, priority)._replace(icon=((grass, icon), scale)), GAP
    return lines


SAMPLE_COINS = 14


def draw_race(canvas: Canvas, options: RaceOptions, whole: bool) -> None:
    terrain, coins = _sample(options.map, whole)
    _draw(canvas, terrain, coins, [], whole)


def draw_tour(canvas: Canvas, options: TourOptions, whole: bool) -> None:
    terrain, coins = _sample(RANDOM, whole)
    _draw(canvas, terrain, coins, [(coin, STAR) for coin in coins[:1]], whole)


def draw_course(canvas: Canvas, options: CourseOptions, whole: bool) -> None:
    from termgames.games.berg.course_maps import MAPS  # The menu seldom starts on this picture.

    terrain = Terrain(MAPS[options.entry].drawing.split())
    _draw(canvas, terrain, terrain.drawn_coins(), [], whole)


def draw_versus(canvas: Canvas, options: VersusOptions, whole: bool) -> None:
    terrain, coins = _sample(options.map, whole)
    near = list(terrain.within_reach)[:12:5]
    runners = [
        (cell, runner(seat, str(seat + 1), held=False)[_STILL]) for seat, cell in enumerate(near)
    ]
    _draw(canvas, terrain, coins, runners, whole)


def _sample(map: Level | str, whole: bool) -> tuple[Terrain, list[Cell]]:
    """A map and its coins. Only a part of a map gets coins that it does not have itself."""
    rng = Rng(3)
    terrain = terrain_of(map, rng)
    if (coins := terrain.drawn_coins()) or whole:
        return terrain, coins
    spots = list(terrain.find_coin_spots(within=marks.SIDE))
    return terrain, rng.sample(spots, min(SAMPLE_COINS, len(spots)))


def _draw(
    canvas: Canvas,
    terrain: Terrain,
    coins: list[Cell],
    on_top: list[tuple[Cell, Sprite]],
    whole: bool,
) -> None:
    people = {marks.BERG: BERG, marks.BILL: BILL, marks.BOB: BOB}
    pieces: list[Piece] = [(coin, COIN) for coin in coins]
    pieces += [(terrain.start_of(who), sprite) for who, sprite in people.items()] + on_top
    camera = Camera((0, 0), (terrain.width, terrain.height))
    focus = terrain.start_of(marks.BERG)
    draw_still(canvas, camera, ground(terrain), pieces, focus, needs_text=not whole)
