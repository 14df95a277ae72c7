"""Codes, and the key pegs that answer a guess."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from termgames.engine.game import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.options import ShapeOptions
from termgames.i18n import _

Code = tuple[int, ...]  # A code is a row of colours, counted from 0.
DIGITS = "1234567890"  # Each colour is typed and shown as its digit.
KEY_PEGS = ("●", "○", "·")
ASCII_KEY_PEGS = ("#", "o", ".")


class Answer(NamedTuple):
    black: int
    white: int

    def __str__(self) -> str:
        return _("{black} black, {white} white", black=self.black, white=self.white)

    def pegs(self, holes: int, glyphs: tuple[str, str, str] = KEY_PEGS) -> str:
        """The key pegs as text: blacks, then whites, then empty holes."""
        black, white, empty = glyphs
        return (black * self.black + white * self.white).ljust(holes, empty)


class Turn(NamedTuple):
    guess: Code
    answer: Answer


def answer(secret: Code, guess: Code) -> Answer:
    black = sum(hidden == guessed for hidden, guessed in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(color), guess.count(color)) for color in set(guess))
    return Answer(black, shared - black)


def contradicted(guess: Code, earlier: Sequence[Turn]) -> int | None:
    """The index of the first turn which had shown that this guess is not the secret."""
    wrong = (i for i, turn in enumerate(earlier) if answer(guess, turn.guess) != turn.answer)
    return next(wrong, None)


def refuse_repeat(guess: Code, turns: Sequence[Turn]) -> None:
    """Raise BadInput for a guess that was made before.

    The rules allow one, as old records have such rows.
    """
    for number, turn in enumerate(turns, 1):
        if turn.guess == guess:
            raise BadInput(_("that was guess {number} already", number=number))


def spell(code: Code) -> str:
    return "".join(DIGITS[color] for color in code)


class Shape(NamedTuple):
    """What a code may look like."""

    pegs: int
    colors: int
    repeats: bool

    def draw_secret(self, rng: Rng) -> Code:
        if self.repeats:
            return tuple(rng.below(self.colors) for _peg in range(self.pegs))
        return tuple(rng.sample(range(self.colors), self.pegs))

    def parse(self, text: str) -> Code:
        """Read 1234, 1 2 3 4 or 1,2,3,4. Raises BadInput with the reason."""
        words = text.replace(",", " ").split()
        if len(words) > 1:
            words = ["0" if word == "10" else word for word in words]
        digits = "".join(words)
        allowed = DIGITS[: self.colors]
        for digit in digits:
            if digit not in allowed:
                message = _("'{digit}' is not a colour: use {allowed}")
                raise BadInput(message.format(digit=digit, allowed=" ".join(allowed)))
        if len(digits) != self.pegs:
            raise BadInput(_("it needs {pegs} pegs, not {got}", pegs=self.pegs, got=len(digits)))
        for digit in digits:
            if digits.count(digit) > 1 and not self.repeats:
                message = _("colour {digit} is repeated, and the secret has no repeats")
                raise BadInput(message.format(digit=digit))
        return tuple(map(DIGITS.index, digits))

    def parse_answer(self, text: str) -> Answer:
        """Read "1 2" or "2 white, 1 black". Raises BadInput with the reason."""
        counts = _named_counts(text) if re.search(r"[^\W\d]", text) else _digits(text)
        if len(counts) != 2:
            raise BadInput(_("give two numbers: the blacks, then the whites"))
        if sum(counts) > self.pegs:
            raise BadInput(_("there are only {pegs} pegs", pegs=self.pegs))
        return Answer(*counts)


class Shuffle:
    """A relabelling of colours and holes, which changes no answer. Number 0 changes nothing."""

    def __init__(self, shape: Shape, number: int) -> None:
        self._colors = list(range(shape.colors))
        self._places = list(range(shape.pegs))
        if number:
            rng = Rng(number)
            self._colors = rng.sample(self._colors, shape.colors)
            self._places = rng.sample(self._places, shape.pegs)

    def __call__(self, code: Code) -> Code:
        return tuple(self._colors[code[place]] for place in self._places)


def shape_of(options: ShapeOptions) -> Shape:
    shape = Shape(options.pegs, options.colors, options.repeats)
    if shape.pegs > shape.colors and not shape.repeats:
        message = _("--pegs {pegs} needs more than --colors {colors}, or else --repeats")
        raise BadInput(message.format(pegs=shape.pegs, colors=shape.colors))
    return shape


def _digits(text: str) -> list[int]:
    return [int(char) for char in text if char in DIGITS]


def _named_counts(text: str) -> list[int]:
    """The blacks and whites in text such as "2 white, 1 black"; nothing if it is unclear."""
    names = ("black", _("black")), ("white", _("white"))
    words: list[str] = re.findall(r"[0-9]|[^\W\d]+", text.lower())
    words = [word for word in words if word not in ("and", _("and"))]
    if len(words) == 3 and len(_digits(text)) == 2:  # In "1 black 2", the second colour is implied.
        words.append("")
    numbers = words[::2]
    colors = words[1::2]
    if words and words[0] not in DIGITS:
        numbers, colors = colors, numbers
    if len(words) not in (2, 4) or len(_digits("".join(numbers))) != len(numbers):
        return []
    found: dict[int, int] = {}
    for number, color in zip(numbers, colors, strict=True):
        stem = color.removesuffix("s")
        # In Portuguese, "b" could be black or branco.
        fits = [key for key, spelt in enumerate(names) if any(n.startswith(stem) for n in spelt)]
        fits = [key for key in fits if color or key not in found]
        if len(fits) != 1 or fits[0] in found:
            return []
        found[fits[0]] = int(number)
    return [found.get(0, 0), found.get(1, 0)]
