"""Snake's puzzles on the screen, in play and in the menu."""

from collections.abc import Iterator, Sequence
from functools import partial

from termgames.drawing.camera import draw_still
from termgames.drawing.canvas import Canvas
from termgames.drawing.effects import BITE, STAR
from termgames.drawing.panels import GAP, Layout, Line, layout_for, note
from termgames.drawing.sprites import Sprite
from termgames.drawing.style import ACCENT, BAD, GOOD, PLAIN, PRIZE, Style
from termgames.engine.grid import DIRECTIONS, Cell, beside
from termgames.engine.keys import Control
from termgames.engine.levels import MOST_STARS
from termgames.engine.view import Action, Controls, View
from termgames.engine.work import Work
from termgames.games.snake import art, keys
from termgames.games.snake.inspector import draw_inspector, in_and_out
from termgames.games.snake.options import CHAPTERS, PuzzleOptions, chapter_of
from termgames.games.snake.puzzle import PuzzleGame, level_of, moves_for_two_stars
from termgames.games.snake.puzzle_board import Position, Puzzle
from termgames.games.snake.puzzle_search import solve
from termgames.i18n import N_, _, ngettext
from termgames.text import spell_stars


def pieces(puzzle: Puzzle, position: Position) -> Iterator[tuple[Cell, Sprite]]:
    yield from ((cell, art.BLOCK) for cell in position.blocks)
    yield from ((cell, art.FOOD) for cell in position.fruit)
    yield from art.body(position.snake, position.snake.cells())
    bare = puzzle.bare_rings(position)
    yield from ((cell, art.RING if cell in bare else art.COVERED_RING) for cell in puzzle.rings)


def draw_poster(canvas: Canvas, options: PuzzleOptions, whole: bool) -> None:
    if isinstance(options.puzzle, dict):
        puzzle = Puzzle.of(options.puzzle)
        field = puzzle.field()
        start = puzzle.start
        camera = art.camera(field)
        ground = art.ground(field)
        draw_still(canvas, camera, ground, pieces(puzzle, start), start.snake.head)


_REFUSALS = {
    "wall": N_("A wall is in the way"),
    "block": N_("A block is in the way"),
    "body": N_("Your body is in the way"),
}
_HINTS = {
    "left": N_("Hint: go left"), "right": N_("Hint: go right"),
    "up": N_("Hint: go up"), "down": N_("Hint: go down"),
}  # fmt: skip


class PuzzleView(View[PuzzleGame]):
    hint_key = keys.HINT
    scores_at_the_end = True

    def __init__(self, game: PuzzleGame, options: PuzzleOptions) -> None:
        super().__init__(game, options)
        level = level_of(options)
        field = game.puzzle.field()
        name = level.get("id", "")
        chapter = chapter_of(name)
        self._note = level.get("note") or (CHAPTERS[chapter].idea if name else "")
        self._inspecting = options.inspect
        self._ground = art.ground(field, art.PALETTES[chapter])
        self._camera = art.camera(field)
        self._message: tuple[str, Style] | None = None
        self._hinted: Cell | None = None
        self._step_seen = 0, 0
        # The last solution that was found gives the step from each of its positions.
        self._best_steps: dict[Position, str] = {}

    def controls(self) -> Controls:
        return [
            keys.UNDO.does(partial(self._act, "undo")),
            keys.STEP.each(self._act),
            keys.HINT.does(self._hint),
            keys.REDO.does(partial(self._act, "redo"), None if self.game.undone else ""),
            keys.START_OVER.does(partial(self._act, "restart")),
        ]

    def toggles(self) -> Sequence[Control[None]]:
        return [keys.INSPECT.does(self._toggle_inspector, "")]

    def verdict(self) -> tuple[str, str]:
        game = self.game
        if game.assisted or game.par is None or game.moves <= game.par:
            if game.assisted:
                how = _("A hint leaves one star.")
            else:
                how = _("There is no shorter way.")
            return _("Solved"), how if game.par or game.assisted else _("Its par is not known.")
        over = game.moves - game.par
        return _("Solved"), ngettext("{count} step over par.", "{count} steps over par.", over)

    def score(self) -> tuple[str, object]:
        return _("Stars"), spell_stars(self.game.score)

    def result_facts(self) -> Sequence[tuple[str, object]]:
        return (_("Moves"), self.game.moves), (_("Par"), self.game.par or "?")

    def summary(self) -> str:
        return _("{moves} moves, par {par}", moves=self.game.moves, par=self.game.par)

    def distance_to(self, target: int) -> str:
        par = self.game.par
        if target == 1 or par is None:
            return _("any solution") if target == 1 else ""
        most = par if target == MOST_STARS else moves_for_two_stars(par)
        left = most - self.game.moves
        return ngettext("{count} move left", "{count} moves left", left) if left > 0 else ""

    def next_star(self) -> str:
        game = self.game
        if game.par is None or game.score == MOST_STARS:
            return ""
        if game.assisted:
            return _("Next star: solve it without a hint")
        return _(
            "Next star: {count} moves",
            count=game.par if game.score == 2 else moves_for_two_stars(game.par),
        )

    def grid(self) -> Sequence[str]:
        return [("+" * self.game.score).ljust(MOST_STARS, "-")]

    def against_ghost(self, ghost: PuzzleGame) -> str:
        return _(
            "Ghost: {moves} moves ({lead:+})", moves=ghost.moves, lead=ghost.moves - self.game.moves
        )

    def draw(self, canvas: Canvas, now: int) -> Canvas:
        game = self.game
        position = self.game.position
        layout = layout_for(
            canvas, self._camera, wants_panel=True, is_over=bool(game.outcome), lesson=_(self._note)
        )
        self._camera.draw(
            layout.board, layout.scale, position.snake.head, self._ground, self._pieces()
        )
        self._draw_effect(canvas.motion.now)
        layout.show(self._facts())
        if game.moves == 0 and self._note:
            layout.lesson(_(self._note))
        if self._inspecting:
            snake = position.snake
            before = game.history[-2:][0].snake
            remark = ""
            if game.moves and snake.d:
                remark = in_and_out(snake.d % 10, int(str(before.d)[0]))
            draw_inspector(layout, self._camera, snake, snake.cells(), remark)
        if not game.outcome and (message := self._message or self._advice(layout)):
            layout.banner(*message)
        return layout.card(self._camera.column_of(position.snake.head))

    def _draw_effect(self, real_time: int) -> None:
        """A puzzle has no clock, so an effect starts when its step is first seen."""
        game = self.game
        if game.moves != self._step_seen[0]:
            self._step_seen = game.moves, real_time
        head = game.position.snake.head
        age = real_time - self._step_seen[1]
        if game.outcome == "win":
            self._camera.burst(STAR, head, age)
        elif game.moves and head in game.history[-2].fruit:
            self._camera.burst(BITE, head, age)

    def _pieces(self) -> Iterator[tuple[Cell, Sprite]]:
        if ghost := self.ghost:
            snake = ghost.history[min(self.game.moves, ghost.moves)].snake
            yield from art.body(snake, snake.cells(), skin=art.GHOST)
        yield from pieces(self.game.puzzle, self.game.position)
        if self._hinted:
            yield self._hinted, art.MARK

    def _facts(self) -> list[Line]:
        game = self.game
        puzzle = self.game.puzzle
        covered = len(puzzle.rings) - len(puzzle.bare_rings(game.position))
        rings = Line(_("Rings"), f"{covered}/{len(puzzle.rings)}", ACCENT, priority=1)
        return [
            Line(_("Moves"), game.moves, PRIZE, large=True),
            Line(_("Par"), game.par or "?"),
            GAP,
            Line(_("Fruit left"), len(game.position.fruit), art.FOOD_STYLE, priority=2),
            *([rings] if puzzle.rings else []),
            GAP,
            *([note(_(self._note), PLAIN, priority=0), GAP] if self._note else ()),
            note(self._goal(), priority=4),
        ]

    def _goal(self) -> str:
        if self.game.puzzle.rings:
            return _("Eat every fruit, and cover every ring.")
        return _("Eat every fruit.")

    def _advice(self, layout: Layout) -> tuple[str, Style] | None:
        game = self.game
        if all(game.puzzle.obstacle(game.position, way) for way in DIRECTIONS):
            return _("Stuck: undo a step"), BAD
        if game.moves == 0 and game.par is None:
            return _("Too large to search: it has no par"), PRIZE
        if game.moves == 0 and not layout.panel:
            return (self._goal(), PRIZE)
        return None

    def _act(self, action: str) -> str:
        obstacle = action in DIRECTIONS and self.game.puzzle.obstacle(self.game.position, action)
        self._message = (_(_REFUSALS[obstacle]), BAD) if obstacle else None
        self._hinted = None
        return action

    def _hint(self) -> Work[Action]:
        puzzle = self.game.puzzle
        position = self.game.position
        if position not in self._best_steps:
            found = yield from solve.task(puzzle, position).waiting()
            ahead = position
            if found.gave_up:
                self._message = _("Too large to search: no hint"), BAD
                return None
            for step in found.steps or ():
                self._best_steps[ahead] = step
                ahead = puzzle.after(ahead, step)
        if best := self._best_steps.get(position):
            self._message = (_(_HINTS[best]), GOOD)
            self._hinted = beside(position.snake.head, best)
        else:
            self._message = _("This position is lost: undo"), BAD
        return "hint"

    def _toggle_inspector(self) -> None:
        self._inspecting = not self._inspecting
