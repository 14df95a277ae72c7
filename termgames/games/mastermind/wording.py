"""What the full-screen game and the line mode both say: hints that teach, and verdicts."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from termgames.engine.work import Work
from termgames.games.mastermind.codes import DIGITS, Code, Shape, Turn, answer, spell
from termgames.games.mastermind.rules import RUNGS, Answering, Guessing, Ladder, Mastermind, Puzzle
from termgames.games.mastermind.solver import CodeSet, Solver, Suggestion
from termgames.i18n import N_, _, ngettext
from termgames.text import clock

MAX_CODES = 40_000  # On a larger board, finding which answers matter would take too long.


class Fact(NamedTuple):
    text: str
    color: int
    hole: int
    holds: Callable[[CodeSet], bool]


def deducing(solver: Solver, turns: Sequence[Turn], told: Container[str]) -> Work[tuple[str, str]]:
    """A fact that has not been told yet, and the same with the answers that show it."""
    secrets = yield from solver.narrowing(turns)
    for fact in _candidates(solver.shape) if turns else ():
        yield None
        text = _(fact.text, color=DIGITS[fact.color], hole=fact.hole + 1)
        if text not in told and fact.holds(secrets) and not fact.holds(solver.codes):
            evidence = yield from _evidence(solver, turns, fact)
            rows = ", ".join(str(row + 1) for row in evidence)
            source = ngettext(
                "From answer {rows}:", "From answers {rows}:", len(evidence), rows=rows
            )
            return text, f"{source} {text}"
    return "", _("Nothing new is certain. Possible secrets: {count}.", count=len(secrets))


def _candidates(shape: Shape) -> Iterator[Fact]:
    """Every fact that could be told, the most telling first."""
    holes = range(shape.pegs)
    colors = range(shape.colors)
    for hole, color in product(holes, colors):
        yield Fact(N_("hole {hole} must be {color}."), color, hole, partial(_is_in, hole, color))
    for color in colors:
        yield Fact(N_("the secret has no {color}."), color, 0, partial(_is_not_in, holes, color))
    for color in colors:
        yield Fact(
            N_("the secret has a {color}."), color, 0, partial(CodeSet.all_have, color=color)
        )
    for hole, color in product(holes, colors):
        yield Fact(
            N_("hole {hole} cannot be {color}."), color, hole, partial(_is_not_in, [hole], color)
        )


def _is_in(hole: int, color: int, secrets: CodeSet) -> bool:
    return secrets.colors_in(hole) == {color}


def _is_not_in(holes: Iterable[int], color: int, secrets: CodeSet) -> bool:
    return all(color not in secrets.colors_in(hole) for hole in holes)


def _evidence(solver: Solver, turns: Sequence[Turn], fact: Fact) -> Work[list[int]]:
    rows = list(range(len(turns)))
    for row in reversed(range(len(turns)) if len(solver.codes) <= MAX_CODES else ()):
        others = [turns[other] for other in rows if other != row]
        if fact.holds((yield from solver.narrowing(others))):
            rows.remove(row)
    return rows


class Hints:
    """The hints of one board. On each row, the first is a deduction and the next a guess."""

    def __init__(self, shape: Shape, is_strict: bool = False) -> None:
        self._solver = Solver(shape, is_strict=is_strict)
        self._told = set[str]()
        self._row: int | None = None

    def next(self, turns: Sequence[Turn]) -> Work[tuple[str, Code | None]]:
        if self._row != len(turns):
            fact, deduction = yield from deducing(self._solver, turns, self._told)
            self._row = len(turns)
            self._told.add(fact)
            return _("Hint. {deduction} Ask again for a guess.", deduction=deduction), None
        return (yield from self.guess(turns))

    def guess(self, turns: Sequence[Turn]) -> Work[tuple[str, Code | None]]:
        suggestion = yield from self._solver.suggesting(turns)
        assert suggestion  # The secret always fits.
        return hint(suggestion), suggestion.guess


def verdict(game: Mastermind) -> tuple[str, str]:
    count = len(game.turns)
    secret = spell(game.secret or ())
    if isinstance(game, Answering):
        if game.outcome == "win":
            return _("Solved"), _("I found {secret} on guess {count}.", secret=secret, count=count)
        if game.outcome == "loss":
            return _("Out of attempts"), _("Your secret is safe from me. Well chosen!")
        return _("Revealed"), _mistakes(game)
    if isinstance(game, Guessing) and game.is_evil and not isinstance(game, Ladder):
        headline = _("Solved") if game.outcome == "win" else _("Out of attempts")
        return headline, _(
            "You drove the secret to {secret} in {count} guesses.", secret=secret, count=count
        )
    if game.outcome != "win":
        text = _("The secret was {secret}. Better luck next time!", secret=secret)
        return _("Out of attempts"), text
    if isinstance(game, Ladder):
        return _("Solved"), _("You reached the top of the ladder.")
    if game.given:
        text = _("You found {secret} on try {count}.")
    else:
        text = _("You cracked {secret} on guess {count}.")
    return _("Solved"), text.format(secret=secret, count=count - game.given)


def new_rung(game: Ladder) -> str:
    """What to say when a rung has been cracked."""
    _shape, below = game.climbed[-1]
    text = _("{secret} it is! You earn {count} guesses, and climb to rung {rung}.")
    return text.format(secret=spell(below[-1].guess), count=game.refill, rung=game.rung)


def summary(game: Mastermind, with_pegs: bool = True) -> str:
    """A finished round in a few words. Key pegs without their guesses give nothing away."""
    if isinstance(game, Ladder):
        return _("{count} of {most} rungs", count=len(game.climbed), most=RUNGS)
    tries = len(game.turns) - game.given
    if game.outcome == "win":
        text = _("solved on guess {count}", count=tries)
    else:
        text = _("not solved")
    if isinstance(game, Puzzle):
        if game.outcome == "win":
            return f"{text} ({clock(1000 * game.seconds)})"
        return text
    pegs = []
    if with_pegs:
        pegs = [turn.answer.pegs(game.shape.pegs) for turn in game.turns]
    return " ".join([text, *pegs])


def board(shape: Shape) -> str:
    colors = " ".join(DIGITS[: shape.colors])
    return _("The secret is {pegs} pegs from {colors}.", pegs=shape.pegs, colors=colors)


def repeats(shape: Shape) -> str:
    return _("Colours may repeat.") if shape.repeats else _("No colour repeats.")


def twists(game: Guessing) -> str:
    strict = ""
    if game.is_strict:
        strict = _("Strict: each guess must fit all the answers so far.")
    evil = ""
    if game.is_evil:
        evil = _("Evil: there is no secret until only one fits.")
    return f"{strict} {evil}".strip()


def hint(suggestion: Suggestion) -> str:
    text = _(
        "Hint: {guess}. Possible secrets: {count}.",
        guess=spell(suggestion.guess),
        count=suggestion.possible,
    )
    return text + (" " + _("Chosen from a sample.") if suggestion.sampled else "")


def reason(error: Exception) -> str:
    return _("Not counted: {reason}.", reason=error)


def _mistakes(game: Answering) -> str:
    if not (game.wrong_rows and game.secret):
        return _("All your answers were right.")
    row = game.wrong_rows[0]
    right = answer(game.secret, game.turns[row].guess)
    text = _("Answer {row} was wrong: it should be {answer}.", row=row + 1, answer=right)
    others = ", ".join(str(row + 1) for row in game.wrong_rows[1:])
    return text + (" " + _("Also wrong: {rows}.", rows=others) if others else "")
