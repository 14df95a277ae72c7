"""The rules of Snake, a module for each mode and version."""

from termgames.engine.rng import Rng
from termgames.games.snake.classic.rules import Classic
from termgames.games.snake.options import SnakeOptions
from termgames.games.snake.practice.rules import Practice
from termgames.games.snake.puzzle.rules import Puzzling
from termgames.games.snake.realtime.rules import SnakeGame
from termgames.games.snake.stages.rules import Stages
from termgames.games.snake.stages.rules_v1 import FixedV1
from termgames.games.snake.versus.rules import SnakeMatch

AnySnakeGame = SnakeGame | Puzzling | SnakeMatch
_RULES: dict[tuple[str, int], type[SnakeGame]] = {
    ("fixed", 1): FixedV1,
    ("fixed", 2): Stages,
    ("classic", 1): Classic,
    ("practice", 1): Practice,
}


def new_game(options: SnakeOptions, rng: Rng, version: int) -> AnySnakeGame:
    if options.mode == "versus":
        return SnakeMatch(options, rng)
    if options.mode == "puzzle":
        assert isinstance(options.puzzle, dict)
        return Puzzling(options.puzzle)
    return _RULES[options.mode, version](options, rng)
