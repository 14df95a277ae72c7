"""A player guesses the secret that the computer has drawn."""

from termgames.engine.rng import Rng
from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.codes import DIGITS, Shuffle, Turn, answer
from termgames.games.mastermind.options import MastermindOptions


class Guessing(Mastermind):
    """Its actions are `guess CODE`, `hint` and `mark PLACE`."""

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        super().__init__(options, rng)
        self.marks: dict[tuple[int, int], bool] = {}  # These are the player's pencil marks.
        self._rng, self._shuffle = rng, options.shuffle
        self._set_problem()

    def _set_problem(self) -> None:
        self.secret = Shuffle(self.shape, self._shuffle)(self.shape.draw_secret(self._rng))

    def _mark(self, place: str) -> bool:
        """Cycle the mark for a hole and a colour, given as two digits: out, then in, then blank."""
        holes, colors = DIGITS[: self.shape.pegs], DIGITS[: self.shape.colors]
        if len(place) != 2 or place[0] not in holes or place[1] not in colors:
            return False
        key = holes.index(place[0]), colors.index(place[1])
        if self.marks.get(key):
            del self.marks[key]
        else:
            self.marks[key] = key in self.marks
        return True

    def _apply(self, verb: str, argument: str) -> bool:
        if verb == "hint" and not self.assisted:
            self.assisted = True
        elif verb == "mark":
            return self._mark(argument)
        elif verb == "guess" and self.secret:
            guess = self.shape.parse(argument)
            self.turns.append(Turn(guess, answer(self.secret, guess)))
            self._judge()
        else:
            return False
        return True
