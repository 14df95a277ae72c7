"""A snake in a field, with its cells at hand so that a step costs the same at any length."""

from collections import deque

from termgames.engine.grid import Cell
from termgames.games.snake.arena import Field
from termgames.games.snake.encoding import Snake


class Body:
    """`snake` is the state. `cells`, from head to tail, and `occupied` are derived from it."""

    def __init__(self, field: Field, snake: Snake) -> None:
        self.field, self.snake = field, snake
        self.cells = deque(field.cells_of(snake))
        self.occupied = set(self.cells)
        self.has_moved = False
        self.vacated: Cell | None = None  # The tail left this cell at the last step.

    def step(self, direction: str, grow: bool = False) -> Cell | None:
        """Returns the cell that the tail has left, if it has moved."""
        self.snake = self.field.moved(self.snake, direction, grow)
        left = None if grow else self.cells.pop()
        self.has_moved, self.vacated = True, left
        self.occupied.discard(left)
        self.cells.appendleft(self.snake.head)
        self.occupied.add(self.snake.head)
        return left
