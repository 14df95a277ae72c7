"""Things that the answers so far make certain, for a hint that teaches."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from termgames.engine.work import Work
from termgames.games.mastermind import wording
from termgames.games.mastermind.codes import DIGITS, Code, Shape, Turn
from termgames.games.mastermind.solver.code_set import CodeSet
from termgames.games.mastermind.solver.greedy import Solver
from termgames.i18n import N_, _, ngettext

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
    holes, colors = range(shape.pegs), range(shape.colors)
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
        self._solver, self._told = Solver(shape, is_strict=is_strict), set[str]()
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
        return wording.hint(suggestion), suggestion.guess
