"""The registry: the only place that names the games."""

from termgames.games import berg, mastermind, snake

GAMES = (
    snake.SPEC,
    mastermind.SPEC,
    berg.SPEC,
)
