"""Making Corre Berg's maps in the editor."""

from collections.abc import Callable
from itertools import filterfalse

from termgames.drawing.sprites import Sprite
from termgames.engine.grid import Cell, find
from termgames.engine.levels import Level
from termgames.engine.maker import Brush, Maker, Pieces, Sketch, Verdict, as_comment, other_lines
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import Lines
from termgames.games.berg import art, map_file
from termgames.games.berg.enemies import cheapest_path
from termgames.games.berg.race import Enemy, aim_at_closest_pair
from termgames.games.berg.terrain import BERG, BILL, BOB, COIN, GRASS, ROCK, SAND, WATER, Terrain
from termgames.i18n import N_, _, ngettext
from termgames.text import sentence


class MapMaker(Maker):
    brushes = (
        Brush(GRASS, N_("grass"), art.ground_sprite(GRASS)),
        Brush(ROCK, N_("rock"), art.ground_sprite(ROCK)),
        Brush(WATER, N_("water"), art.ground_sprite(WATER)),
        Brush(SAND, N_("sand"), art.ground_sprite(SAND)),
        Brush(COIN, N_("coin"), art.COIN),
        Brush(BERG, "Berg", art.BERG, is_unique=True),
        Brush(BILL, "Bill", art.BILL, is_unique=True),
        Brush(BOB, "Bob", art.BOB, is_unique=True),
    )

    def blank(self) -> Sketch:
        people = ((2, 17), BERG), ((2, 2), BILL), ((17, 10), BOB)
        return Sketch((GRASS * 20,) * 20).with_cells(people)

    def read(self, lines: Lines) -> Sketch:
        grid, name, _note = map_file.split(lines)
        others = other_lines(
            [each for each in lines if not map_file.NAME_LINE.match(each[1])], grid
        )
        above, below = (tuple(map(as_comment, texts)) for texts in others)
        return Sketch(tuple(map_file.rows_of(grid)), name, "", above, below)

    def write(self, sketch: Sketch) -> str:
        name = [f"; name={sketch.name}"] if sketch.name else []
        return "\n".join([*sketch.above, *name, *sketch.rows, *sketch.below, ""])

    def from_level(self, level: Level) -> Sketch:
        above = (as_comment(level["note"]),) if level["note"] else ()
        return Sketch(tuple(level["rows"]), level["name"], "", above)

    def picture(self, sketch: Sketch) -> tuple[Callable[[Cell], Sprite], Pieces]:
        pieces = [
            (c, brush.sprite) for brush in self.brushes[4:] for c in find(sketch.rows, brush.char)
        ]
        return art.ground(Terrain(sketch.rows)), pieces

    def judging(self, sketch: Sketch) -> Work[Verdict]:
        terrain = Terrain(sketch.rows)
        coins = set(terrain.drawn_coins())
        yield None
        if find(sketch.rows, BERG) and (lost := set(filterfalse(terrain.can_reach, coins))):
            text = ngettext(
                "{count} coin cannot be reached", "{count} coins cannot be reached", len(lost)
            )
            return Verdict(text, is_good=False, marks=[(coin, art.HELD) for coin in lost])
        try:
            self.level(sketch)
        except BadInput as error:
            return Verdict(sentence(str(error)), is_good=False)
        yield None
        bills = cheapest_path(terrain, terrain.start_of(BILL), terrain.start_of(BERG))
        yield None
        bob = Enemy(terrain.start_of(BOB))
        blue = aim_at_closest_pair(bob, terrain, coins)
        trails = (bills, art.BILLS_TRAIL), (bob.route, art.BOBS_TRAIL)
        marks = [
            (cell, sprite)
            for route, sprite in trails
            for cell in route
            if sketch.at(cell) in ".~:#"
        ]
        if coins:
            text = _("Every coin can be reached")
        else:
            text = _("Coins will be placed at random")
        return Verdict(
            text, is_good=True, marks=[*marks, *((coin, art.BLUE_COIN) for coin in blue)]
        )
