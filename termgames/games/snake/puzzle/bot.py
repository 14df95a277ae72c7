"""What a bot sees of a puzzle."""

from termgames.engine.bot import BotAdapter, State
from termgames.engine.grid import DIRECTIONS
from termgames.games.snake.bot import board_state
from termgames.games.snake.puzzle.rules import PuzzleGame
from termgames.i18n import _


class PuzzleAdapter(BotAdapter[PuzzleGame]):
    def state(self) -> State:
        puzzle, (snake, fruit, blocks) = self.game.puzzle, self.game.position
        state = board_state(puzzle.width, puzzle.height, puzzle.walls | blocks, snake)
        return state | {"food": sorted(fruit), "rings": sorted(puzzle.rings), "stage": 1}

    def actions(self) -> list[str]:
        game = self.game
        ways = [way for way in DIRECTIONS if not game.puzzle.obstacle(game.position, way)]
        possible = {"undo": game.moves, "restart": game.moves, "redo": game.undone}
        return [*ways, *(action for action, is_possible in possible.items() if is_possible)]

    def refusal(self, action: str) -> str | None:
        if action in DIRECTIONS:
            return _("that way is blocked")
        return "" if action in ("undo", "redo", "restart", "hint") else None
