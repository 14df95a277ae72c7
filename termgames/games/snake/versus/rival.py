"""The computer, in a match of snakes."""

from collections import deque
from typing import NamedTuple

from termgames.engine.grid import DIRECTIONS, OPPOSITE, Cell, around, beside, manhattan
from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.games.snake.versus.rules import SnakeMatch


class Profile(NamedTuple):
    lag: int  # It sees the others this many steps late.
    foresight: int  # It makes sure of this many cells of space.
    caution: int  # It keeps this far from other heads.
    slips: int  # It fails to steer on this many steps in a thousand.


PROFILES = {
    "easy": Profile(3, 4, 0, 45),
    "normal": Profile(2, 14, 1, 12),
    "hard": Profile(1, 70, 2, 0),
}


class Snapshot(NamedTuple):
    others: list[tuple[list[Cell], str]]  # These are each other snake's cells and heading.
    food: set[Cell]


class SnakeRival(Rival[SnakeMatch]):
    def __init__(self, game: SnakeMatch, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._profile = PROFILES[skill]
        self._seen = deque[Snapshot](maxlen=self._profile.lag + 1)

    def choose(self, now: int) -> str | None:
        game, own = self.game, self.game.snakes[self.seat]
        if not game.can_move(self.seat):
            self._seen.clear()
            return None
        others = (game.snakes[seat] for seat in game.alive if seat != self.seat)
        self._seen.append(
            Snapshot([(list(s.body.cells), s.heading) for s in others], set(game.food))
        )
        if self.rng.below(1000) < self._profile.slips:
            return None
        solid, heads = self._imagine()
        food = self._seen[0].food - solid

        def badness(way: str) -> tuple[int, ...]:
            cell = beside(own.head, way)
            crowding = sum(
                max(0, 1 + self._profile.caution - manhattan(cell, head)) for head in heads
            )
            hunger = min((manhattan(cell, each) for each in food), default=0)
            return (
                -self._space(cell, solid),
                cell in game.rising,
                crowding,
                hunger,
                way != own.heading,
            )

        return min((way for way in DIRECTIONS if way != OPPOSITE[own.heading]), key=badness)

    def _imagine(self) -> tuple[set[Cell], list[Cell]]:
        """What is solid, and where the other heads are, if they have gone straight on."""
        game, heads = self.game, []
        solid = game.blocks | game.walls | game.snakes[self.seat].body.occupied
        for cells, heading in self._seen[0].others:
            solid.update(cells)
            head = cells[0]
            for _step in range(len(self._seen) - 1):
                solid.add(head := beside(head, heading))
            heads.append(head)
        return solid, heads

    def _space(self, start: Cell, solid: set[Cell]) -> int:
        seen, queue = {start}, [start]
        space, enough = 0, self._profile.foresight
        for cell in queue:
            if space < enough and cell not in solid and self.game.field.is_floor(cell):
                space += 1
                queue += (fresh := set(around(cell)) - seen)
                seen |= fresh
        return space
