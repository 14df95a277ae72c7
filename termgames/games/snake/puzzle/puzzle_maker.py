"""Making Snake's puzzles in the editor."""

from collections.abc import Callable
from itertools import accumulate

from termgames.drawing.sprite import Sprite
from termgames.engine.grid import DIRECTIONS, Cell, beside, find
from termgames.engine.maker import Brush, Pieces, Verdict
from termgames.engine.sketch import Sketch
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import Lines
from termgames.games.snake.art import sprites
from termgames.games.snake.encoding import DIGITS
from termgames.games.snake.level_maker import LevelMaker
from termgames.games.snake.nsnake import START
from termgames.games.snake.puzzle import file
from termgames.games.snake.puzzle.board import FRUIT, RING, Puzzle
from termgames.games.snake.puzzle.search import MAX_POSITIONS, searching
from termgames.i18n import N_, _
from termgames.text import sentence


class PuzzleMaker(LevelMaker):
    brushes = (
        *LevelMaker.brushes,
        Brush(FRUIT, N_("fruit"), sprites.FOOD),
        Brush(RING, N_("ring"), sprites.RING),
    )
    keep = FRUIT + RING
    can_walk = needs_solution = True

    def blank(self) -> Sketch:
        return self.open_field(12, 10, start=(3, 1))._replace(body="22")

    def claims(self, lines: Lines) -> bool:
        return file.body_in(lines) is not None

    def read(self, lines: Lines) -> Sketch:
        line, digits = file.body_in(lines) or (1, "0")
        file.check_digits(digits, line)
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
        cells, digits = self.snake_of(sketch).cells(), sketch.body.lstrip("0")
        if cells[0] != start or sketch.at(end) != " ":
            raise BadInput(_("the snake walks only on bare floor"))
        if [end] == cells[1:2]:
            digits = digits[:-1]
        elif end in cells or len(digits) == file.MAX_DIGITS:
            raise BadInput(_("the snake walks only on bare floor"))
        else:
            digits += str(next(DIGITS[way] for way in DIRECTIONS if beside(start, way) == end))
        return self.painted(sketch, [(end, START)])._replace(body=digits or "0")

    def judging(self, sketch: Sketch) -> Work[Verdict]:
        try:
            puzzle = Puzzle.of(self.level(sketch))
        except BadInput as error:
            return Verdict(sentence(str(error)), False)
        found = yield from searching(puzzle, puzzle.start, MAX_POSITIONS)
        if found.steps is None:
            return Verdict(_("Too large to search") if found.gave_up else _("No solution"), False)
        _head, *way = accumulate(found.steps, beside, initial=self.snake_of(sketch).head)
        return Verdict(f"{_('Par')} {len(way)}", True, solution=way)
