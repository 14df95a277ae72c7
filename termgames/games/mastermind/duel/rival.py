"""The computer, in a duel. It sees the rows that a person in its seat would."""

from termgames.engine.rival import Rival
from termgames.engine.rng import Rng
from termgames.engine.work import Task, Work
from termgames.games.mastermind.codes import Code, Turn, spell
from termgames.games.mastermind.duel.rules import Duel
from termgames.games.mastermind.solver.greedy import Solver

# Each skill has the answers that it remembers, and the least and most seconds that it thinks.
# The times overlap, since a rival that always sent its row first could hardly be beaten.
PROFILES = {"easy": (3, 12, 22), "normal": (5, 10, 18), "hard": (99, 7, 16)}


class DuelRival(Rival[Duel]):
    def __init__(self, game: Duel, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._solver = Solver(game.shape)
        self._row_began, self._ready_at = -1, 0

    def choose(self, now: int) -> str | None:
        game, (_memory, quickest, slowest) = self.game, PROFILES[self.skill]
        if not game.can_move(self.seat):
            return None
        if self._row_began != game.row_began:
            self._row_began = game.row_began
            self._ready_at = now + 1000 * self.rng.between(quickest, slowest)
            self._guess = Task(self._thinking([turn for _seat, turn in game.known_to(self.seat)]))
        guess = self._guess.poll()
        # Once the other row is in, it has lost the race for this one, and keeps nobody waiting.
        if guess is None or (now < self._ready_at and not game.submitted):
            return None
        return f"guess {spell(guess)}"

    def _thinking(self, turns: list[Turn]) -> Work[Code]:
        memory = PROFILES[self.skill][0]
        fitting = yield from self._solver.narrowing(turns[-memory:])
        guess = fitting[self.rng.below(len(fitting))]
        if self.skill == "hard" and turns:
            guess = (yield from self._solver.choosing(fitting, ())).guess
        return guess
