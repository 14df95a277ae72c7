"""A player guesses the secret that the computer has drawn."""

from math import perm

from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.base import Mastermind
from termgames.games.mastermind.codes import (
    DIGITS,
    Answer,
    Code,
    Shuffle,
    Turn,
    answer,
    contradicted,
    shape_of,
)
from termgames.games.mastermind.options import BoardOptions, SoloOptions
from termgames.games.mastermind.solver.code_set import CodeSet
from termgames.i18n import _

MAX_EVIL_CODES = 120_000  # On a larger board, an answer would take over a tenth of a second.


def check(options: SoloOptions) -> None:
    pegs, colors, repeats = shape_of(options)
    if options.evil and (colors**pegs if repeats else perm(colors, pegs)) > MAX_EVIL_CODES:
        message = _("--evil needs a board with at most {most} secrets: use fewer pegs or colours")
        raise BadInput(message.format(most=MAX_EVIL_CODES))


class Guessing(Mastermind):
    """Its actions are `guess CODE`, `hint` and `mark PLACE`."""

    is_strict = is_evil = False

    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        super().__init__(options, rng)
        self.marks: dict[tuple[int, int], bool] = {}  # These are the player's pencil marks.
        self._rng, self._shuffle = rng, options.shuffle
        self._set_problem()

    def check_guess(self, guess: Code) -> None:
        """Raise BadInput if the rules refuse a guess."""
        if self.is_strict and (row := contradicted(guess, self.turns)) is not None:
            raise BadInput(_("answer {number} rules it out", number=row + 1))

    def _answer(self, guess: Code) -> Answer:
        assert self.secret
        return answer(self.secret, guess)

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
            self.check_guess(guess := self.shape.parse(argument))
            self.turns.append(Turn(guess, self._answer(guess)))
            self._judge()
        else:
            return False
        return True


class Solo(Guessing):
    """The solo mode, with its twists. An evil secret is just the first of those that still fit."""

    def __init__(self, options: SoloOptions, rng: Rng) -> None:
        super().__init__(options, rng)
        self.is_strict, self.is_evil = options.strict, options.evil
        if self.is_evil:
            self._fitting = CodeSet.every(self.shape)
            self.secret = self._fitting[0]

    def _answer(self, guess: Code) -> Answer:
        if self.is_evil:
            # Of the answers that keep the most secrets, it gives the one with the fewest blacks.
            answers = self._fitting.answers(guess)
            self._fitting = self._fitting.giving(
                guess, max(sorted(set(answers)), key=answers.count)
            )
            self.secret = self._fitting[0]
        return super()._answer(guess)
