"""The ladder: ever larger boards, on one purse of guesses."""

from termgames.engine.rng import Rng
from termgames.games.mastermind.base import POINTS_PER_ATTEMPT
from termgames.games.mastermind.codes import Shape, Turn
from termgames.games.mastermind.options import BoardOptions, MastermindOptions
from termgames.games.mastermind.solo.rules import Guessing

POINTS_PER_RUNG = 100
FIRST_PURSE = 7
# Each rung is a board and the guesses that cracking it earns: about what it takes to crack.
RUNGS = (
    (Shape(3, 4, False), 3), (Shape(3, 6, False), 4), (Shape(4, 6, False), 4),
    (Shape(4, 6, True), 5), (Shape(4, 8, True), 5), (Shape(5, 8, False), 6),
    (Shape(5, 8, True), 6), (Shape(5, 10, True), 7), (Shape(6, 8, True), 7),
    (Shape(6, 10, True), 7),
)  # fmt: skip


class Ladder(Guessing):
    """A climb up the rungs. The board is the current rung's, and its attempts are the purse."""

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        self.climbed: list[tuple[Shape, list[Turn]]] = []
        super().__init__(BoardOptions(options), rng)
        self.attempts = FIRST_PURSE

    @property
    def rung(self) -> int:
        return min(len(RUNGS), len(self.climbed) + 1)

    @property
    def refill(self) -> int:
        """What the last rung that was cracked has added to the purse."""
        return RUNGS[len(self.climbed) - 1][1]

    def _set_problem(self) -> None:
        self.shape, self.turns, self.marks = RUNGS[len(self.climbed)][0], [], {}
        super()._set_problem()

    def _cracked(self) -> None:
        self.score += POINTS_PER_RUNG + POINTS_PER_ATTEMPT * self.attempts_left
        self.climbed.append((self.shape, self.turns))
        if len(self.climbed) == len(RUNGS):
            self.outcome = "win"
        else:
            self.attempts = self.attempts_left + self.refill
            self._set_problem()
