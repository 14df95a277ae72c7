"""How Berg moves.

Terminals report no key release, so he glides until he is blocked or told to stop.
"""

from termgames.engine.grid import Cell, beside
from termgames.games.berg.terrain import Terrain

STEP_MS = 133
TURN_MEMORY = 3  # A turn is tried on the cell where it is pressed, and on two more.


class Runner:
    """Somebody on foot, who is steered by a player."""

    def __init__(self, terrain: Terrain, cell: Cell, glides: bool) -> None:
        self.cell = cell
        self.due: int | None = None  # This is when his next step is due.
        self._terrain, self._glides = terrain, glides
        self._heading: str | None = None
        self._turn: str | None = None
        self._turn_tries = 0
        self.rested_at = 0

    def steer(self, direction: str, now: int) -> bool:
        if direction == (self._turn or self._heading) and self._turn_tries in (0, TURN_MEMORY):
            return False
        if self._heading is None and not self.is_open(direction):
            return False
        self._turn, self._turn_tries = direction, TURN_MEMORY
        if self.due is None:
            self.due = max(now, self.rested_at)
        return True

    def stop(self) -> bool:
        was_moving = self.due is not None
        self._heading = self._turn = self.due = None
        self._turn_tries = 0
        return was_moving

    def hold_until(self, time: int) -> None:
        """Keep him still. A direction pressed meanwhile is taken afterwards."""
        self.rested_at = time
        if self.due is not None:
            self.due = time

    def step(self, now: int) -> None:
        if self._turn and self.is_open(self._turn):
            self._heading, self._turn_tries = self._turn, 0
        self._turn_tries = max(0, self._turn_tries - 1)
        if not self._turn_tries:
            self._turn = None
        if not (self._heading and self.is_open(self._heading)):
            self.stop()
            return
        self.cell = beside(self.cell, self._heading)
        self.due = self.rested_at = now + STEP_MS
        if not self._glides:
            self.stop()

    def is_open(self, direction: str) -> bool:
        return self._terrain.walkable(beside(self.cell, direction))
