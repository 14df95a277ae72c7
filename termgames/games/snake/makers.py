"""Making Snake's levels and puzzles in the editor."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from termgames.drawing.sprites import Sprite
from termgames.engine.grid import DIRECTIONS, Cell, around, beside, find, flood
from termgames.engine.levels import Level
from termgames.engine.maker import Brush, Maker, Pieces, Sketch, Verdict, as_comment, other_lines
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import Lines
from termgames.games.snake import art, level_file
from termgames.games.snake.field import DIGITS, Field, Snake
from termgames.games.snake.level_file import START, WALL
from termgames.games.snake.puzzle_board import FRUIT, RING, Puzzle
from termgames.games.snake.puzzle_search import MAX_POSITIONS, searching
from termgames.i18n import N_, _, ngettext
from termgames.text import sentence

FLOOR = art.ground(Field(1, 1))((0, 0))
BRICKS = art.wall(art.PALETTES[0])
[(_cell, HEAD)] = art.body(Snake(0, 0), [(0, 0)])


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
    keep = ""  # A file's marks become floor, but for these characters.

    def blank(self) -> Sketch:
        return self.open_field(30, 20, start=(14, 10))

    def open_field(self, width: int, height: int, start: Cell) -> Sketch:
        field = self.resized(Sketch((WALL * 3, f"{WALL}{START}{WALL}", WALL * 3)), width, height)
        return self.painted(field, [(start, START)])

    def read(self, lines: Lines) -> Sketch:
        level = level_file.parse(lines, self.keep)

        others = other_lines(lines, level_file.split(lines)[0])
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
        body = [piece for piece in art.body(snake, cells) if sketch.at(piece[0])]
        return lambda cell: BRICKS if sketch.at(cell) == WALL else FLOOR, body

    def judging(self, sketch: Sketch) -> Work[Verdict]:
        floor = set(find(sketch.rows, " "))

        def exits(cell: Cell) -> set[Cell]:
            return floor.intersection(around(cell))

        yield None
        sealed = floor - set(flood(find(sketch.rows, START)[0], exits))
        left = set(sealed)
        rooms = 0
        while left:
            left -= set(flood(left.pop(), exits))
            rooms += 1
            yield None
        if not exits(find(sketch.rows, START)[0]):
            return Verdict(sentence(_("the snake is walled in where it starts")), is_good=False)
        if not rooms:
            return Verdict(_("The snake can reach every cell"), is_good=True)
        text = ngettext("{count} sealed room", "{count} sealed rooms", rooms)
        return Verdict(text, is_good=False, marks=[(cell, art.CRASH) for cell in sealed])

    def snake_of(self, sketch: Sketch) -> Snake:
        return Snake(*find(sketch.rows, START)[0], int(sketch.body or 0))


class PuzzleMaker(LevelMaker):
    brushes = (
        *LevelMaker.brushes,
        Brush(FRUIT, N_("fruit"), art.FOOD),
        Brush(RING, N_("ring"), art.RING),
    )
    keep = FRUIT + RING
    can_walk = True
    needs_solution = True

    def blank(self) -> Sketch:
        return self.open_field(12, 10, start=(3, 1))._replace(body="22")

    def claims(self, lines: Lines) -> bool:
        return level_file.body_in(lines) is not None

    def read(self, lines: Lines) -> Sketch:
        line, digits = level_file.body_in(lines) or (1, "0")
        level_file.check_digits(digits, line)
        return super().read(lines)._replace(body=digits)

    def picture(self, sketch: Sketch) -> tuple[Callable[[Cell], Sprite], Pieces]:
        ground, body = super().picture(sketch)
        things = [
            (c, brush.sprite) for brush in self.brushes[-2:] for c in find(sketch.rows, brush.char)
        ]
        return ground, [*body, *things]

    def walked(self, sketch: Sketch, start: Cell, end: Cell, is_first: bool) -> Sketch:
        """The snake grows from its tail to its head, and `d` gains a digit with each step.

        A step back along the body takes the last one away.
        """
        if is_first:
            sketch = self.painted(sketch, [(start, START)])._replace(body="0")
        cells = self.snake_of(sketch).cells()
        digits = sketch.body.lstrip("0")
        if cells[0] != start or sketch.at(end) != " ":
            raise BadInput(_("the snake walks only on bare floor"))
        if [end] == cells[1:2]:
            digits = digits[:-1]
        elif end in cells or len(digits) == level_file.MAX_DIGITS:
            raise BadInput(_("the snake walks only on bare floor"))
        else:
            digits += str(next(DIGITS[way] for way in DIRECTIONS if beside(start, way) == end))
        return self.painted(sketch, [(end, START)])._replace(body=digits or "0")

    def judging(self, sketch: Sketch) -> Work[Verdict]:
        try:
            puzzle = Puzzle.of(self.level(sketch))
        except BadInput as error:
            return Verdict(sentence(str(error)), is_good=False)
        found = yield from searching(puzzle, puzzle.start, MAX_POSITIONS)
        if found.steps is None:
            return Verdict(
                _("Too large to search") if found.gave_up else _("No solution"), is_good=False
            )
        _head, *way = accumulate(found.steps, beside, initial=self.snake_of(sketch).head)
        return Verdict(f"{_('Par')} {len(way)}", is_good=True, solution=way)
