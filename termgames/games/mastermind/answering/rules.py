"""The computer guesses, and the player answers."""

from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.codes import Turn, answer, shape_of
from termgames.games.mastermind.options import AnsweringOptions
from termgames.games.mastermind.solver.optimal import require_feasible


def check_answering(options: AnsweringOptions) -> None:
    shape = shape_of(options)
    if options.strategy == "optimal":
        require_feasible(shape)


class Answering(Mastermind):
    """The player answers the computer's guesses.

    The actions are `answer CODE BW`, `correct ROW BW` and `reveal CODE`. They hold the guesses, so
    that a better solver would not change old records.
    """

    @property
    def wrong_rows(self) -> list[int]:
        """The answers that the revealed secret does not bear out."""
        secret = self.secret
        return [
            row
            for row, turn in enumerate(self.turns)
            if secret and answer(secret, turn.guess) != turn.answer
        ]

    def _apply(self, verb: str, argument: str) -> bool:
        subject, _space, pegs = argument.partition(" ")
        if verb == "answer":
            self.turns.append(Turn(self.shape.parse(subject), self.shape.parse_answer(pegs)))
            self._judge()
        elif verb == "correct" and subject in map(str, range(len(self.turns))):
            self._correct(int(subject), pegs)
        elif verb == "reveal":
            self.secret, self.outcome = self.shape.parse(subject), "draw"
        else:
            return False
        return True

    def _correct(self, row: int, pegs: str) -> None:
        self.turns[row] = Turn(self.turns[row].guess, self.shape.parse_answer(pegs))
        if self.turns[row].answer.black == self.shape.pegs:
            del self.turns[row + 1 :]
            self._judge()
