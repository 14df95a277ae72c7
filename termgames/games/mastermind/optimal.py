"""Perfect play, by branch and bound, and `termgames mastermind solve`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import permutations
from operator import itemgetter, or_

from termgames.engine.work import Work, finish, with_progress
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Shape, Turn, answer, shape_of, spell
from termgames.games.mastermind.options import SolveOptions
from termgames.games.mastermind.solver import MAX_EXACT_CODES, CodeSet, Solver, Suggestion, pack
from termgames.i18n import _, ngettext

Secrets = tuple[int, ...]  # Each secret is given by its number.

# By (pegs, repeats), a search of a minute and one of a blink can take this many colours.
_FEASIBLE = {
    (3, False): 10, (3, True): 9, (4, False): 7, (4, True): 6,
    (5, False): 6, (5, True): 4, (6, True): 3,
}  # fmt: skip
_QUICK = {(3, False): 7, (3, True): 6, (4, False): 6, (4, True): 4, (5, True): 3}
_POPULATION = bytes(byte.bit_count() for byte in range(256))
_SYMMETRIC_GUESSES = 2  # After more than these, too little symmetry is left to pay.


def require_feasible(shape: Shape) -> None:
    if shape.colors > _FEASIBLE.get((shape.pegs, shape.repeats), 2):
        raise BadInput(_("this board is too large for --strategy optimal"))


def is_quick(shape: Shape) -> bool:
    return shape.colors <= _QUICK.get((shape.pegs, shape.repeats), 2)


class Optimal:
    """The search for perfect play on one board. It remembers what it has found."""

    def __init__(self, shape: Shape) -> None:
        every = CodeSet.every(shape)
        self.codes = list(every)
        self.number = {code: index for index, code in enumerate(self.codes)}
        self._every = every
        self._planes = 0
        self._answers: list[bytes] = []
        self._marks: list[int] = []
        # Each set of secrets is known to take at least this many guesses.
        self._floors: dict[Secrets, int] = {}
        # Each set of secrets has its least total here, and a guess that gets it.
        self._solved: dict[Secrets, tuple[int, int]] = {}
        self._symmetries: dict[Secrets, list[tuple[int, ...]]] = {}
        # Progress counts the secrets dealt with, after each kind of opening.
        openings = {tuple(sorted(Counter(code).values())) for code in self.codes}
        self._is_opening = False
        self._sifted = 0
        self._to_sift = len(openings) * len(self.codes)

    def preparing(self) -> Work[None]:
        """Work out the answer between every two codes. This comes before all else."""
        while len(self._answers) < len(self.codes):
            self._answers.append(self._every.answers(self.codes[len(self._answers)]))
            yield None
        if not self._planes:
            self._marks = _marks(self._answers)
            self._planes = -(-max(map(int.bit_length, self._marks)) // (8 * len(self.codes)))

    def best(self, secrets: Secrets, earlier: Secrets = ()) -> Work[tuple[int, int]]:
        """The least total, and a first guess that leads to it. `earlier` guesses left these."""
        if len(secrets) < 3:
            return 2 * len(secrets) - 1, secrets[0]
        self._is_opening = not earlier
        yield from self._search(secrets, earlier, len(secrets) ** 2)
        return self._solved[secrets]

    def after(self, turns: Sequence[Turn]) -> tuple[Secrets, Secrets]:
        """The secrets that fit, and the guesses so far."""
        earlier = [self.number[turn.guess] for turn in turns]
        secrets = list(self.number.values())
        for guess, turn in zip(earlier, turns, strict=True):
            answers = self._answers[guess]
            given = pack(turn.answer)
            secrets = [secret for secret in secrets if answers[secret] == given]
        return tuple(secrets), tuple(earlier)

    def total_with(self, guess: int, secrets: Secrets, earlier: Secrets) -> Work[int]:
        """The least total, if play starts with that guess."""
        total = len(secrets)
        for group in self.groups(guess, secrets):
            total += (yield from self.best(group, (*earlier, guess)))[0]
        return total

    def groups(self, guess: int, secrets: Secrets) -> list[Secrets]:
        """The secrets that each answer would leave."""
        answers = self._answers[guess]
        groups = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                groups[answers[secret]].append(secret)
        return list(map(tuple, groups.values()))

    def _search(self, secrets: Secrets, earlier: Secrets, limit: int) -> Work[int]:
        """The least total if that is under the limit, or else a floor that is not."""
        floor = self._floor(secrets)
        if floor >= limit or len(secrets) < 3 or secrets in self._solved:
            return floor
        size = len(secrets)
        merits = self._merits(secrets)
        seen = set[object]()
        answers_of = itemgetter(*secrets)
        if len(earlier) == 1:
            self._sifted += size
        best = None
        for guess in _most_meriting(merits):
            if 3 * size - merits[guess] >= limit or merits[guess] < 2:
                break
            is_new = self._is_new(guess, answers_of(self._answers[guess]), earlier, seen)
            if is_new or len(earlier) < 2:  # Early on, even passing over a guess takes a while.
                yield min(1, self._sifted / self._to_sift) if self._is_opening else None
            if is_new:
                total = yield from self._try(
                    guess, self.groups(guess, secrets), size, earlier, limit
                )
                if total < limit:
                    limit = total
                    best = guess
        if best is not None:
            self._solved[secrets] = limit, best
        self._floors[secrets] = limit
        return limit

    def _try(
        self, guess: int, groups: list[Secrets], size: int, earlier: Secrets, limit: int
    ) -> Work[int]:
        total = size + sum(map(self._floor, groups))
        for group in sorted(groups, key=len):
            if total >= limit:
                break
            others = total - self._floor(group)
            total = others + (yield from self._search(group, (*earlier, guess), limit - others))
        return total

    def _is_new(self, guess: int, answers: object, earlier: Secrets, seen: set[object]) -> bool:
        """Whether no guess so far has split the secrets in the same way, or in a mirror image."""
        if answers in seen:
            return False
        seen.add(answers)
        if len(earlier) > _SYMMETRIC_GUESSES:
            return True
        is_new = (pattern := self._pattern(earlier, guess)) not in seen
        seen.add(pattern)
        return is_new

    def _floor(self, secrets: Secrets) -> int:
        """A lower bound on the total.

        At best, the first guess finds one secret, and the second finds one in each group.
        """
        if len(secrets) < 3:
            return 2 * len(secrets) - 1
        if (floor := self._floors.get(secrets)) is None:
            merits = self._merits(secrets)
            merit = min(len(secrets) + 1, 8 * self._planes)
            while merit not in merits:
                merit -= 1
            self._floors[secrets] = floor = 3 * len(secrets) - merit
        return floor

    def _merits(self, secrets: Secrets) -> bytes:
        """For every guess, how many answers it can get, plus one if it may be the secret."""
        count = len(self.codes)
        marks = reduce(or_, map(self._marks.__getitem__, secrets))
        bits = marks.to_bytes(self._planes * count, "little").translate(_POPULATION)
        planes = (
            int.from_bytes(bits[at : at + count], "little") for at in range(0, len(bits), count)
        )
        return sum(planes).to_bytes(count, "little")

    def _pattern(self, earlier: Secrets, guess: int) -> bytes:
        """A key that is equal for guesses that differ only by a symmetry of the earlier ones."""
        rows = [self.codes[each] for each in earlier]
        if earlier not in self._symmetries:
            places = range(len(self.codes[0]))
            self._symmetries[earlier] = [
                order
                for order in permutations(places)
                if _renamed(rows, order) == _renamed(rows, places)
            ]
        return min(
            _renamed([*rows, self.codes[guess]], order) for order in self._symmetries[earlier]
        )


def _most_meriting(merits: bytes) -> Iterator[int]:
    """Every guess, the highest merit first. Most searches stop early, so this does not sort."""
    for merit in range(32, 0, -1):
        guess = -1
        while (guess := merits.find(merit, guess + 1)) >= 0:
            yield guess


def _renamed(rows: Sequence[Code], order: Sequence[int]) -> bytes:
    """The rows with their holes in that order, and each colour named by where it first appears."""
    pegs = [row[place] for row in rows for place in order]
    return bytes(map(pegs.index, pegs))


def _marks(answers: list[bytes]) -> list[int]:
    """For each secret, a bit for the answer that it gives to each guess, and two for a win.

    A guess has one byte in each of a few planes, so one OR serves every guess at once.
    """
    kinds = [answers[0][0], *set().union(*map(set, answers))]
    planes = [
        bytes(
            sum(1 << bit for bit, kind in enumerate(kinds[at : at + 8]) if kind == byte)
            for byte in range(256)
        )
        for at in range(0, len(kinds), 8)
    ]
    return [int.from_bytes(b"".join(map(row.translate, planes)), "little") for row in answers]


# On boards with repeats, the search for an opening takes seconds. Its results are kept, by pegs.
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
    if strategy == "optimal":
        return PromptSolver(shape)
    return Solver(shape, strategy)


BAR_WIDTH = 40


def run(options: SolveOptions, code: str | None) -> None:
    shape = shape_of(options)
    if (code is None) != options.all:
        raise BadInput(_("either SECRET or --all is required, and not both"))
    try:
        secret = None if code is None else shape.parse(code)
    except BadInput as error:
        raise BadInput(f"{_('SECRET')}: {error}") from None
    is_perfect = options.strategy == "optimal"
    solver: PerfectSolver | Solver
    if is_perfect:
        solver = PerfectSolver(shape)
    else:
        solver = Solver(shape, options.strategy, patient=True)
    if secret:
        _solve(solver, secret, options.explain)
    else:
        _solve_all(solver)


def _solve(solver: Solver, secret: Code, explain: bool) -> None:
    turns: list[Turn] = []
    while (not turns or turns[-1].guess != secret) and (
        suggestion := with_progress(solver.suggesting(turns))
    ):
        turns.append(Turn(suggestion.guess, answer(secret, suggestion.guess)))
        note = _(" (from a sample)") if suggestion.sampled else ""
        if explain:
            left = len(finish(solver.narrowing(turns)))
            note += "  " + ngettext("{count} secret remains", "{count} secrets remain", left)
        print(f"{len(turns)}. {spell(suggestion.guess)}  {turns[-1].answer}{note}")
    print(_("Solved on guess {count}", count=len(turns)))


def _solve_all(solver: Solver) -> None:
    secrets = len(solver.codes)
    if not solver.exact:
        message = _("this board is too large for --all: {count} secrets, and the limit is {limit}")
        raise BadInput(message.format(count=secrets, limit=MAX_EXACT_CODES))
    histogram = with_progress(solver.playing_all())
    for guesses, count in sorted(histogram.items()):
        bar = "#" * -(-count * BAR_WIDTH // max(histogram.values()))
        print(f"{guesses:2} {count:5} {bar}")
    total = sum(guesses * count for guesses, count in histogram.items())
    message = _("{count} secrets: total {total}, mean {mean:.3f}, worst {worst}")
    print(message.format(count=secrets, total=total, mean=total / secrets, worst=max(histogram)))
