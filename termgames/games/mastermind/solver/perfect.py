"""The solver that `--strategy optimal` names."""

from collections.abc import Sequence

from termgames.engine.work import Work
from termgames.games.mastermind.codes import Code, Shape
from termgames.games.mastermind.solver.code_set import CodeSet
from termgames.games.mastermind.solver.greedy import Solver, Suggestion
from termgames.games.mastermind.solver.optimal import Optimal, is_quick, require_feasible

# These are the search's openings, by pegs, on the boards with repeats where it takes seconds.
_OPENINGS = {3: "123", 4: "1123", 5: "11223", 6: "111223"}


class PerfectSolver(Solver):
    """A solver that needs the fewest guesses in total. Raises BadInput for too large a board."""

    def __init__(self, shape: Shape) -> None:
        require_feasible(shape)
        super().__init__(shape, patient=True)
        self._optimal = Optimal(shape)

    def choosing(self, possible: CodeSet, earlier: Sequence[Code]) -> Work[Suggestion]:
        yield from self._optimal.preparing()
        number = self._optimal.number.__getitem__
        _total, guess = yield from self._optimal.best(
            tuple(map(number, possible)), tuple(map(number, earlier))
        )
        return Suggestion(self._optimal.codes[guess], len(possible), sampled=False)


class PromptSolver(PerfectSolver):
    """A perfect solver for a player who is waiting.

    It knows its opening, which is most of the search.
    """

    def choosing(self, possible: CodeSet, earlier: Sequence[Code]) -> Work[Suggestion]:
        shape = self.shape
        if earlier or is_quick(shape):
            return (yield from super().choosing(possible, earlier))
        # Without repeats, all openings are alike.
        opening = shape.parse(_OPENINGS[shape.pegs]) if shape.repeats else possible[0]
        return Suggestion(opening, len(possible), sampled=False)


def solver_for(shape: Shape, strategy: str) -> Solver:
    return PromptSolver(shape) if strategy == "optimal" else Solver(shape, strategy)
