"""The board of a Snake puzzle, and what one step does on it."""

from __future__ import annotations

from typing import NamedTuple

from termgames.engine.grid import OPPOSITE, Cell, beside, find
from termgames.engine.levels import Level
from termgames.games.snake.field import Field, Obstacle, Snake

FRUIT = "o"
RING = "+"


class Position(NamedTuple):
    snake: Snake
    fruit: frozenset[Cell]
    blocks: frozenset[Cell] = frozenset()


class Puzzle(NamedTuple):
    width: int
    height: int
    walls: frozenset[Cell]
    rings: frozenset[Cell]
    start: Position

    @classmethod
    def of(cls, level: Level) -> Puzzle:
        inside = [row[1:-1] for row in level["rows"][1:-1]]
        walls = frozenset(find(inside, "#"))
        rings = frozenset(find(inside, RING))
        fruit = frozenset(find(inside, FRUIT))
        snake = Snake(*find(inside, "@")[0], int(level["d"]))
        return cls(len(inside[0]), len(inside), walls, rings, Position(snake, fruit))

    def field(self) -> Field:
        return Field(self.width, self.height, self.walls)

    def is_floor(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.walls

    def obstacle(self, position: Position, direction: str) -> Obstacle | None:
        snake = position.snake
        ahead = beside(position.snake.head, direction)
        if not self.is_floor(ahead):
            return "wall"
        if ahead in position.blocks:
            return "block"
        straight_back = snake.steps()[:1] == [OPPOSITE[direction]]
        return "body" if straight_back or ahead in snake.cells()[:-1] else None

    def after(self, position: Position, direction: str) -> Position:
        snake = position.snake.moved(direction)
        fruit = position.fruit
        blocks = position.blocks
        if snake.head in fruit:
            return Position(snake, fruit - {snake.head}, blocks | {position.snake.cells()[-1]})
        return Position(snake, fruit, blocks)

    def bare_rings(self, position: Position) -> frozenset[Cell]:
        return self.rings - position.blocks - set(position.snake.cells())

    def is_solved(self, position: Position) -> bool:
        return not (position.fruit or self.bare_rings(position))


def rows_of(puzzle: Puzzle) -> list[str]:
    chars = dict.fromkeys(puzzle.rings, RING) | dict.fromkeys(puzzle.start.fruit, FRUIT)
    chars[puzzle.start.snake.head] = "@"
    return [
        "".join(
            chars.get((x, y), " " if puzzle.is_floor((x, y)) else "#")
            for x in range(-1, puzzle.width + 1)
        )
        for y in range(-1, puzzle.height + 1)
    ]
