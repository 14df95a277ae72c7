"""The X-ray: the two enemies' searches and the closest pair, step by step on the map."""

from collections.abc import Sequence
from itertools import product
from math import comb, isqrt, sqrt

from termgames.drawing.camera import Camera
from termgames.drawing.canvas import Canvas
from termgames.drawing.panels import GAP, Line, layout_for, note
from termgames.drawing.pixels import Pixel
from termgames.drawing.sprites import TEXT_SCALE, Sprite, as_text
from termgames.drawing.style import (
    ACCENT,
    BLACK,
    MUTED,
    PLAIN,
    PRIZE,
    SELECTED,
    WHITE,
    Color,
    Style,
)
from termgames.engine import keys
from termgames.engine.grid import Cell, beside, manhattan
from termgames.engine.keys import Control
from termgames.engine.view import XRay
from termgames.games.berg import art
from termgames.games.berg.enemies import Expansion, Step, cheapest_path, closest_pair
from termgames.games.berg.race import Race
from termgames.games.berg.tour import Tour
from termgames.games.berg.versus import BergMatch
from termgames.i18n import N_, _, decimal
from termgames.text import width


# The marks that the X-ray lays on the map. Each can be told by its characters alone.
def _tile(glyph: str, ascii: str, ink: Color, ground: Color, stands_out: bool = False) -> Sprite:
    def pixel(x: int, y: int, side: int) -> Pixel:
        return ground if side < 3 or max(x, y) < side - 1 else None

    return Sprite(glyph, ascii, Style(ink, ground), pixel, stands_out=stands_out)


CLOSED = _tile("--", "--", Color(250, "white"), Color(60, "blue"))
FRONTIER = _tile("++", "++", BLACK, Color(220, "yellow"))
ROUTE = _tile("**", "**", BLACK, WHITE, stands_out=True)
LEFT = _tile("L ", "L ", BLACK, Color(214, "yellow"))
RIGHT = _tile("R ", "R ", BLACK, Color(170, "magenta"))
BEST = _tile("**", "**", BLACK, Color(45, "cyan"), stands_out=True)
STRIP = _tile("//", "//", Color(250, "white"), Color(60, "blue"))
SPLIT = _tile("│ ", "| ", WHITE, Color(240, "blue"))
BARE = _tile("  ", "  ", BLACK, Color(234, ""))


Pieces = list[tuple[Cell, Sprite]]
_TITLES = N_("Bill's route, by A*"), N_("Bob's route, by A*"), N_("The closest pair of coins")
_STEPS = {
    "split": N_("Split these coins into a left and a right half."),
    "few": N_("Three coins or fewer: compare every pair."),
    "halves": N_("Each half has its best pair."),
    "strip": N_("Only a pair in the strip can be closer."),
}


class BergXRay(XRay):
    def __init__(self, game: Race | Tour | BergMatch) -> None:
        self._race = race = game.race if isinstance(game, Tour) else game
        self._terrain = race.terrain
        self._prey = race.prey
        self._camera = Camera((0, 0), (race.terrain.width, race.terrain.height))
        self._open_page(0)

    @property
    def title(self) -> str:
        return _(_TITLES[self._page])

    @property
    def last_step(self) -> int:
        return max(0, len(self._expansions or self._pair_steps) - 1)

    def controls(self) -> Sequence[Control[None]]:
        return [
            keys.NEXT.does(
                lambda: self._open_page((self._page + 1) % len(_TITLES)), N_("next page")
            ),
            keys.MOVE.each(self._move, N_("cursor")),
        ]

    def draw(self, canvas: Canvas) -> None:
        camera = self._camera
        layout = layout_for(canvas, self._camera, wants_panel=True, needs_text=True)
        if self._page == 2:
            pieces, lines = self._pair_picture()
            camera.draw(
                layout.board, layout.scale, self._cursor, lambda _cell: BARE, pieces, "bare"
            )
        else:
            pieces, lines = self._search_picture()
            camera.draw(layout.board, layout.scale, self._cursor, art.ground(self._terrain), pieces)
            camera.label(self._cursor, "[]", SELECTED)
        layout.show(lines)
        legend = [line for line in lines if line.icon]
        if not layout.panel:  # The status line has no space for the legend.
            _draw_legend(canvas.region(0, canvas.height - 1, canvas.width, 1), legend)

    def _open_page(self, page: int) -> None:
        """Run the enemies' own code again on what they see now, and keep its trace."""
        race = self._race
        self._page = page
        self.step = 0
        self._expansions: list[Expansion] = []
        self._pair_steps: list[Step] = []
        self._start = (race.bob if page else race.bill).cell
        self._goal = (race.bob.route or [race.bob.cell])[-1] if page else self._prey
        self._moved_cursor: Cell | None = None
        if page == 2:
            closest_pair(race.coins, self._pair_steps)
            return
        self._route = cheapest_path(self._terrain, self._start, self._goal, self._expansions)
        unguided = list[Expansion]()
        cheapest_path(self._terrain, self._start, self._goal, unguided, is_guided=False)
        self._dijkstras_count = len(unguided)

    @property
    def _cursor(self) -> Cell:
        """It follows the search until it is moved."""
        if self._moved_cursor:
            return self._moved_cursor
        if self._pair_steps:
            return self._pair_steps[self.step].points[0][::-1]
        return self._expansions[self.step].cell if self._expansions else self._start

    def _move(self, way: str) -> None:
        ahead = beside(self._cursor, way)
        if self._terrain.contains(ahead):
            self._moved_cursor = ahead

    def _search_picture(self) -> tuple[Pieces, list[Line]]:
        done = self._expansions[: self.step + 1]
        costs = {self._start: (0, manhattan(self._start, self._goal))}
        for expansion in done:
            costs |= expansion.reached
        closed = {expansion.cell for expansion in done}
        route = self._route if self.step == self.last_step else []
        pieces = [(cell, CLOSED if cell in closed else FRONTIER) for cell in costs]
        pieces += [(cell, ROUTE) for cell in route]
        ends = (art.BOB, art.BLUE_COIN) if self._page else (art.BILL, art.BERG)
        pieces += zip((self._start, self._goal), ends, strict=True)
        g, h = costs.get(self._cursor, ("-", "-"))
        f = sum(costs[self._cursor]) if self._cursor in costs else "-"
        return pieces, [
            Line(_("Expanded"), len(done), PRIZE),
            Line(_("A* in all"), len(self._expansions), priority=2),
            Line("Dijkstra", self._dijkstras_count, priority=1),
            GAP,
            *(Line(name, value, ACCENT) for name, value in (("g", g), ("h", h), ("f", f))),
            note(
                _("At the cursor, g is the cost so far, h a guess at the rest, and f = g + h."),
                priority=4,
            ),
            GAP,
            *_legend(
                (CLOSED, _("closed")),
                (FRONTIER, _("frontier: the lowest f is next")),
                (ROUTE, _("the route")),
            ),
        ]

    def _pair_picture(self) -> tuple[Pieces, list[Line]]:
        coins = [(coin, art.COIN) for coin in self._race.coins]
        if not self._pair_steps:
            return coins, [note(_("There are not two coins left."), PLAIN)]
        step = self._pair_steps[self.step]
        pieces = Pieces()
        cells = [point[::-1] for point in step.points]
        half = len(cells) if step.kind == "few" else len(cells) // 2
        rows = range(self._terrain.height)
        if step.kind == "strip":
            reach = isqrt(min(self._pair_steps[self.step - 1].pairs)[0])
            middle = cells[half][0]
            pieces += [
                (cell, STRIP) for cell in product(range(middle - reach, middle + reach + 1), rows)
            ]
        if step.kind != "few":
            pieces += [((cells[half][0], y), SPLIT) for y in rows]
        pieces += [coin for coin in coins if coin[0] not in cells]
        pieces += [(cell, LEFT if index < half else RIGHT) for index, cell in enumerate(cells)]
        pieces += [(point[::-1], BEST) for _distance, *pair in step.pairs for point in pair]
        distances = ", ".join(decimal(sqrt(pair[0])) for pair in step.pairs)
        return pieces, [
            Line(
                _("Comparisons"),
                sum(each.comparisons for each in self._pair_steps[: self.step + 1]),
                PRIZE,
            ),
            Line(_("Brute force"), comb(len(coins), 2), priority=1),
            Line(_("Distance"), distances or "-", ACCENT, priority=2),
            GAP,
            note(_(_STEPS[step.kind]), PLAIN, priority=0),
            GAP,
            *_legend(
                (LEFT, _("left half")),
                (RIGHT, _("right half")),
                (BEST, _("best pair")),
                (STRIP, _("the strip")),
            ),
        ]


def _draw_legend(row: Canvas, legend: Sequence[Line]) -> None:
    x = 1
    for line in legend:
        assert line.icon
        icon, style = as_text(line.icon[0], row.look)
        words = f" {line.text.partition(':')[0]}  "
        if x + width(icon + words.rstrip()) <= row.width:
            row.put(x, 0, icon, style)
            row.put(x + width(icon), 0, words[: row.width - x - width(icon)], PLAIN)
            x += width(icon + words)


def _legend(*entries: tuple[Sprite, str]) -> list[Line]:
    return [
        note(text, MUTED, priority=3)._replace(icon=((icon,), TEXT_SCALE)) for icon, text in entries
    ]
