"""How Corre Berg looks. Without colour, shapes alone tell its things apart."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, repeat

from termgames.drawing.camera import TEXT_SCALE, Camera, Sprite, draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import Layout, Line, layout_for, note
from termgames.drawing.pixels import Art, Pixel, ball, bitmaps
from termgames.drawing.style import BLACK, PLAIN, WHITE, Color, Style
from termgames.engine.game import Rng
from termgames.engine.grid import Cell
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
from termgames.games.berg.race import Race
from termgames.games.berg.terrain import GRASS, ROCK, SAND, WATER, Terrain, terrain_of
from termgames.games.berg.versus import BergMatch
from termgames.i18n import _

# How each thing on Corre Berg's map looks. Without colour, shapes alone tell them apart.
# What moves takes colours from the first sixteen where it can: those need half the bytes,
# which keeps a round within 9,600 bit/s.
_INK = Color(15, "white")
BERG_RED, BILL_PURPLE = Color(1, "red", safe=166), Color(93, "magenta")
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
    style, mono = Style(ink, base._replace(basic="")), ""
    if grid and what in (GRASS, WATER):
        glyph, mono, style = "┼─", "┼" + (glyph[0].strip() or "─"), style._replace(fg=_GRID_LINE)
    if grid:
        ascii = ("_" if what == GRASS else ascii[0]) + "|"
    return Sprite(glyph, ascii, style, art, mono=mono)


def _person(
    glyph: str, ascii: str, portrait: tuple[str, str], style: Style, *faces: str,
    detail: Color = BLACK,
) -> Sprite:  # fmt: skip
    assert style.bg
    art = bitmaps({"#": style.bg, "o": WHITE, "k": BLACK, "d": detail}, *faces)
    return Sprite(glyph, ascii, style, art, stands_out=True, portrait=portrait)


# As one pixel Berg is white, or he would be taken for a coin.
_SMILES = (
    "o#o ### #o#", "##### #o#o# ##### o###o #ooo#",
    ".####. #o##o# #k##k# ###### #o##o# ##oo##",
    ".######. #oo##oo# #ok##ko# ######## #o####o# ##oooo## .######. .##..##.",
)  # fmt: skip
BERG = _person("@@", "@ ", ("o  o", "\\__/"), Style(_INK, BERG_RED), "o", *_SMILES)
HELD = _person(
    "@X", "@X", ("x  x", "/--\\"), Style(_INK, BERG_RED),
    "d", "ddd o#o ddd", "d###d #o#o# ddddd #kkk# d###d",
    "d####d #o##o# dddddd ##kk## #k##k# d####d", detail=BILL_PURPLE,
)  # fmt: skip
BILL = _person(
    "><", "X ", (">  <", "VVVV"), Style(_INK, BILL_PURPLE),
    "#", "d#d ### #.#", "#...# ##### #d#d# ##### #o#o#",
    "#....# ###### #d##d# ###### #okko# ######",
    "#......# ######## #kk##kk# #dd##dd# ######## #okkkko# #kkkkkk# .######.",
    detail=Color(226, "yellow"),
)  # fmt: skip
BOB = _person(
    "&&", "& ", ("$  $", " \\/ "), Style(Color(5, "magenta"), BOB_PINK),
    "#", "k#k ### #d#", ".###. #k#k# ##### #ddd# .###.",
    ".####. kkkkkk kokkok ###### ##dd## .####.",
    ".######. ######## kkkkkkkk #kokkok# ######## ##dddd## .######. .##..##.",
    detail=Color(162, "magenta"),
)  # fmt: skip


def _coin(color: Color, light: Color, dark: Color) -> Art:
    def art(x: int, y: int, side: int) -> Pixel:
        margin = side // 7
        return ball(x - margin, y - margin, side - 2 * margin, color, light, dark)

    return art


_COIN_RED, _COIN_BLUE = Color(203, "red", safe=208), Color(39, "cyan")
COIN = Sprite(
    "● ", "o ", Style(_COIN_RED), _coin(_COIN_RED, Color(224, "red"), Color(160, "red", safe=166))
)
BLUE_COIN = Sprite(
    "● ", "O ", Style(_COIN_BLUE, bold=True),
    _coin(_COIN_BLUE, Color(195, "cyan"), Color(27, "cyan")), mono="♦ ",
)  # fmt: skip


def _trail(glyph: str, ascii: str, color: Color) -> Sprite:
    def art(x: int, y: int, side: int) -> Pixel:
        low = (side - 1) // 2
        return color if low <= min(x, y) <= max(x, y) <= low + side // 6 else None

    return Sprite(glyph, ascii, Style(color), art)


BILLS_TRAIL = _trail("• ", "* ", Color(141, "magenta"))
BOBS_TRAIL = _trail("+ ", "+ ", BOB_PINK)

_GOLD, _ICE = Color(226, "yellow"), Color(153, "cyan")
STAR = Sprite(
    "**", "$ ", Style(_GOLD, bold=True),
    bitmaps({"#": _GOLD}, "#", ".#. ### #.#", ".##. #### .##. #..#",
            "..#.. ##### .###. .#.#. #...#",
            "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."),
)  # fmt: skip
FROZEN = _person(
    "--", "= ", ("-  -", " zz "), Style(BLACK, _ICE),
    "#", "k#k ### ###", "##### kk#kk ##### ##k## #####",
)  # fmt: skip
GHOST = _person(
    "()", "% ", ("o  o", "^^^^"), Style(Color(240, "black"), Color(250, "white")),
    "#", "k#k ### #.#", ".###. #k#k# ##### ##### #.#.#",
)  # fmt: skip


# The first seat's usual green would be lost on the grass.
RUNNER_STYLES = (
    Style(Color(160, "red", safe=166), bold=True),
    Style(_GOLD, bold=True),
    *SEAT_STYLES[2:],
)


@cache
def runner(seat: int, mark: str, held: bool) -> Sprite:
    """The sprite of a runner in a match, who wears a character as a mark."""
    color = RUNNER_STYLES[seat].fg
    glyph, eyes = (f"{mark}X", "x  x") if held else (2 * mark, "o  o")
    style = Style(color, BILL_PURPLE, bold=True) if held else Style(BLACK if seat else _INK, color)
    return _person(glyph, glyph, (eyes, f"\\{mark}{mark}/"), style, "#", *_SMILES)


class Field:
    """A map on the screen, with its camera and the toggles for the paths and the grid."""

    def __init__(self, terrain: Terrain) -> None:
        """Make a field for maps of this one's size."""
        self.camera = Camera((0, 0), (terrain.width, terrain.height))
        self._shown: set[str] = set()
        self.toggles = [each.each(self._toggle) for each in (keys.PATHS, keys.GRID)]

    def draw(
        self, canvas: Canvas, race: Race | BergMatch, focus: Cell,
        pieces: Iterable[tuple[Cell, Sprite]],
    ) -> Layout:  # fmt: skip
        """Draw the map. `pieces` lie on top of the ground, the paths and the coins.

        A map that does not fit scrolls, as single pixels could not be told apart.
        """
        layout = layout_for(canvas, self.camera.size, least_scale=TEXT_SCALE)
        scenery = race.terrain, "grid" in self._shown
        pieces = chain(self._paths_and_coins(race), pieces)
        self.camera.draw(layout.board, layout.scale, focus, ground(*scenery), pieces, scenery)
        for coin in race.blue:
            self.camera.point_to(coin, BLUE_COIN.style)
        self.camera.point_to(race.bill.cell, BILL.style)
        return layout

    def _paths_and_coins(self, race: Race | BergMatch) -> Iterator[tuple[Cell, Sprite]]:
        has_paths = "paths" in self._shown
        return chain(
            zip(race.bob.route if has_paths else (), repeat(BOBS_TRAIL)),
            zip(race.bill.route if has_paths else (), repeat(BILLS_TRAIL)),
            zip(race.coins.difference(race.blue), repeat(COIN)),
            zip(race.blue, repeat(BLUE_COIN)),
        )

    def _toggle(self, name: str) -> None:
        self._shown ^= {name}


@lru_cache(maxsize=4)
def legend(entries: tuple[tuple[Sprite, str, int], ...], language: str) -> list[Line]:
    """The lines of a legend, from a sprite, a text and a priority for each."""
    return [note(_(text), PLAIN, priority)._replace(icon=icon) for icon, text, priority in entries]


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
    runners = [(cell, runner(seat, str(seat + 1), False)) for seat, cell in enumerate(near)]
    _draw(canvas, terrain, coins, runners, whole)


def _sample(map: Level | str, whole: bool) -> tuple[Terrain, list[Cell]]:
    """A map and its coins. Only a part of a map gets coins that it does not have itself."""
    rng = Rng(3)
    terrain = terrain_of(map, rng)
    if (coins := terrain.drawn_coins()) or whole:
        return terrain, coins
    spots = terrain.coin_spots
    return terrain, rng.sample(spots, min(SAMPLE_COINS, len(spots)))


def _draw(
    canvas: Canvas, terrain: Terrain, coins: list[Cell], on_top: list[tuple[Cell, Sprite]],
    whole: bool,
) -> None:  # fmt: skip
    people = {marks.BERG: BERG, marks.BILL: BILL, marks.BOB: BOB}
    pieces = [(coin, COIN) for coin in coins]
    pieces += [(terrain.start_of(who), sprite) for who, sprite in people.items()] + on_top
    camera, focus = Camera((0, 0), (terrain.width, terrain.height)), terrain.start_of(marks.BERG)
    draw_still(canvas, camera, ground(terrain), pieces, focus, 1 if whole else 2)
