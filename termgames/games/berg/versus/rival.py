"""The computer, in a match of runners."""

from collections import deque
from typing import NamedTuple

from termgames.engine.grid import DIRECTIONS, Cell, around, beside, manhattan
from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.games.berg.versus.rules import BergMatch


class Profile(NamedTuple):
    lag: int  # It sees Bill this many steps late.
    pauses: int  # With no coin in mind, it stands still on this many steps in a hundred.
    detours: int  # It passes over the nearest coin this many times in a hundred.
    caution: int  # It keeps this far from Bill.


PROFILES = {
    "easy": Profile(3, 53, 38, 1),
    "normal": Profile(2, 45, 30, 2),
    "hard": Profile(1, 32, 20, 2),
}


class BergRival(Rival[BergMatch]):
    def __init__(self, game: BergMatch, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._profile = PROFILES[skill]
        self._bill_at = deque[Cell](maxlen=self._profile.lag + 1)
        self._goal: Cell | None = None
        self._move_count = 0

    def choose(self, now: int) -> str | None:
        game = self.game
        if game.move_count == self._move_count or not game.can_move(self.seat):
            return None
        self._move_count, here = game.move_count, game.runners[self.seat].cell
        self._bill_at.append(game.bill.cell)
        if self._goal not in game.coins and self.rng.below(100) < self._profile.pauses:
            return "stop"
        steps = self._explore(here)
        if self._goal not in game.coins or self._goal not in steps:
            nearest = [cell for cell in steps if cell in game.coins][:2]
            on_a_whim = self.rng.below(100) < self._profile.detours
            self._goal = nearest[-1 if on_a_whim else 0] if nearest else None
        if (cell := self._goal) is None:
            ways = filter(game.runners[self.seat].is_open, DIRECTIONS)
            return max(ways, key=lambda way: manhattan(beside(here, way), self._bill_at[0]))
        while steps[cell] > 1:
            cell = min((each for each in around(cell) if each in steps), key=steps.__getitem__)
        return next((way for way in DIRECTIONS if beside(here, way) == cell), None)

    def _explore(self, start: Cell) -> dict[Cell, int]:
        """The steps to each cell that is clear of Bill, until it has seen enough coins."""
        game, bill, steps, queue = self.game, self._bill_at[0], {start: 0}, [start]
        wanted = {self._goal} & game.coins
        unseen = 1 if wanted else 2
        for cell in queue:
            for each in around(cell):
                is_new = each not in steps and game.terrain.walkable(each)
                if is_new and manhattan(each, bill) > self._profile.caution:
                    steps[each] = steps[cell] + 1
                    queue.append(each)
                    unseen -= each in (wanted or game.coins)
            if unseen <= 0:
                break
        return steps
