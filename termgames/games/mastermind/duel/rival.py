"""The computer, in a duel. It sees its own rows, and no others."""

from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.engine.seating import Skill
from termgames.games.mastermind.codes import spell
from termgames.games.mastermind.duel.rules import Duel
from termgames.games.mastermind.solver.greedy import Solver

# Each skill has the answers that it remembers, and the least and most seconds that it thinks.
PROFILES = {"easy": (2, 14, 24), "normal": (3, 10, 18), "hard": (99, 5, 11)}


class DuelRival(Rival[Duel]):
    def __init__(self, game: Duel, seat: int, skill: Skill, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._solver = Solver(game.shape)
        self._row_began, self._ready_at = -1, 0

    def choose(self, now: int) -> str | None:
        game, (memory, quickest, slowest) = self.game, PROFILES[self.skill]
        if not game.can_move(self.seat):
            return None
        if self._row_began != game.row_began:
            self._row_began = game.row_began
            self._ready_at = now + 1000 * self.rng.between(quickest, slowest)
        # Once the other row is in, it has lost the race for this one, and keeps nobody waiting.
        if now < self._ready_at and not game.submitted:
            return None
        turns = game.turns[self.seat]
        fitting = self._solver.possible(turns[-memory:])
        guess = fitting[self.rng.below(len(fitting))]
        if self.skill == "hard" and turns:
            guess = self._solver.choose(fitting, ()).guess
        return f"guess {spell(guess)}"
