"""Making Snake's levels in the editor."""

import re
from collections.abc import Callable, Sequence

from termgames.drawing.sprite import Sprite
from termgames.engine.grid import Cell, around, find, flood
from termgames.engine.levels import Level
from termgames.engine.maker import Brush, Maker, Pieces, Verdict, as_comment, other_lines
from termgames.engine.sketch import Sketch
from termgames.engine.work import Work
from termgames.files import Lines
from termgames.games.snake import nsnake
from termgames.games.snake.arena import Field
from termgames.games.snake.art import scenery, skins, sprites
from termgames.games.snake.encoding import Snake
from termgames.games.snake.nsnake import START, WALL
from termgames.i18n import N_, _, ngettext
from termgames.text import sentence

FLOOR = scenery.ground(Field(1, 1))((0, 0))
BRICKS = scenery.wall(scenery.PALETTES[0])
[(_cell, HEAD)] = skins.body(Snake(0, 0), [(0, 0)])


def _to_keep(text: str) -> str:
    """What stays of a line outside the grid. The editor writes some lines itself."""
    content, semicolon, remark = text.partition(";")
    if re.match(r"\s*(start\s*$|end\s*$|d\s*[=:])", content, re.IGNORECASE):
        return semicolon + remark
    if re.match(r"\s*name\s*=", content, re.IGNORECASE):
        return ""
    return text if "=" in content else as_comment(text)


class LevelMaker(Maker):
    brushes: Sequence[Brush] = (
        Brush(" ", N_("floor"), FLOOR),
        Brush(WALL, N_("wall"), BRICKS),
        Brush(START, N_("start"), HEAD, is_unique=True),
    )
    border = WALL
    keep = ""  # These characters mean something too.

    def blank(self) -> Sketch:
        return self.open_field(30, 20, start=(14, 10))

    def open_field(self, width: int, height: int, start: Cell) -> Sketch:
        field = self.resized(Sketch((WALL * 3, f"{WALL}{START}{WALL}", WALL * 3)), width, height)
        return self.painted(field, [(start, START)])

    def read(self, lines: Lines) -> Sketch:
        level = nsnake.parse(lines, self.keep)

        others = other_lines(lines, nsnake.split(lines)[0])
        above, below = (tuple(filter(None, map(_to_keep, texts))) for texts in others)
        return Sketch(tuple(level["rows"]), level["name"], "", above, below)

    def write(self, sketch: Sketch) -> str:
        settings = {"name": sketch.name, "d": sketch.body}
        header = [f"{key}={value}" for key, value in settings.items() if value]
        return "\n".join([*header, *sketch.above, "start", *sketch.rows, "end", *sketch.below, ""])

    def from_level(self, level: Level) -> Sketch:
        above = (f"comment={level['note']}",) if level["note"] else ()
        return Sketch(tuple(level["rows"]), level["name"], level.get("d", ""), above)

    def picture(self, sketch: Sketch) -> tuple[Callable[[Cell], Sprite], Pieces]:
        snake = self.snake_of(sketch)
        cells = snake.cells()
        body = [piece for piece in skins.body(snake, cells) if sketch.at(piece[0])]
        return lambda cell: BRICKS if sketch.at(cell) == WALL else FLOOR, body

    def judging(self, sketch: Sketch) -> Work[Verdict]:
        floor = set(find(sketch.rows, " "))

        def exits(cell: Cell) -> set[Cell]:
            return floor.intersection(around(cell))

        yield None
        sealed = floor - set(flood(find(sketch.rows, START)[0], exits))
        left, rooms = set(sealed), 0
        while left:
            left -= set(flood(left.pop(), exits))
            rooms += 1
            yield None
        if not exits(find(sketch.rows, START)[0]):
            return Verdict(sentence(_("the snake is walled in where it starts")), False)
        if not rooms:
            return Verdict(_("The snake can reach every cell"), True)
        text = ngettext("{count} sealed room", "{count} sealed rooms", rooms)
        return Verdict(text, False, [(cell, sprites.CRASH) for cell in sealed])

    def snake_of(self, sketch: Sketch) -> Snake:
        return Snake(*find(sketch.rows, START)[0], int(sketch.body or 0))
