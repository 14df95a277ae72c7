"""The computer, in a match of runners."""

from collections import deque
from typing import NamedTuple

from termgames.engine.grid import DIRECTIONS, Cell, around, beside, manhattan
from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.engine.seating import Skill
from termgames.games.berg.rules.versus import BergMatch


class Temper(NamedTuple):
    reaction: int  # the steps that it takes to pick a new coin, and by which it sees Bill late
    whims: int  # it picks any of this many nearest coins
    wariness: int  # how far it keeps from Bill


TEMPERS = {"easy": Temper(3, 3, 1), "normal": Temper(2, 2, 2), "hard": Temper(1, 1, 2)}


class BergRival(Rival[BergMatch]):
    def __init__(self, game: BergMatch, seat: int, skill: Skill, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._temper = TEMPERS[skill]
        self._bill_at = deque[Cell](maxlen=self._temper.reaction + 1)
        self._goal: Cell | None = None
        self._beat = self._dithered = 0

    def choose(self, now: int) -> str | None:
        game = self.game
        if game.beat == self._beat or not game.can_move(self.seat):
            return None
        self._beat, here = game.beat, game.runners[self.seat].cell
        self._bill_at.append(game.bill.cell)
        if self._goal not in game.coins and self._dithered < self._temper.reaction - 1:
            self._dithered += 1
            return "stop"
        steps = self._explore(here)
        if self._goal not in game.coins or self._goal not in steps:
            nearest = [cell for cell in steps if cell in game.coins][: self._temper.whims]
            self._goal, self._dithered = self.rng.choice(nearest) if nearest else None, 0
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
        unseen = 1 if wanted else self._temper.whims
        for cell in queue:
            for each in around(cell):
                is_new = each not in steps and game.terrain.walkable(each)
                if is_new and manhattan(each, bill) > self._temper.wariness:
                    steps[each] = steps[cell] + 1
                    queue.append(each)
                    unseen -= each in (wanted or game.coins)
            if unseen <= 0:
                break
        return steps
