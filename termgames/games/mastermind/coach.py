"""The coach: how good each guess was, apart from how it turned out, and that in words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from termgames.engine.view import Chart, Coach
from termgames.engine.work import Remembered, Task, Work, finish
from termgames.games.mastermind.codes import Answer, Code, Shape, Turn, contradicted, spell
from termgames.games.mastermind.optimal import Optimal, is_quick
from termgames.games.mastermind.rules import Ladder, Mastermind
from termgames.games.mastermind.solver import CodeSet, Solver, pack
from termgames.i18n import _, decimal

PAIRS = 1_200_000  # All the estimates of one round may weigh this many pairs of guess and secret.
SAMPLE = 3000
NOTICEABLE_GUESSES = 0.05


class GuessReview(NamedTuple):
    """The coach's figures for one guess. The guesses to expect include this one."""

    secrets_before: int
    secrets_after: int
    won: bool
    best: Code
    expected: float
    expected_at_best: float
    luck: float  # The answer saved this many guesses, against an average one.
    # The earlier turn at this index showed that the guess could not be the secret.
    ruled_out_by: int | None

    @property
    def cost(self) -> float:
        return self.expected - self.expected_at_best


def _reviewing(
    shape: Shape, turns: tuple[Turn, ...], rows_in_all: int = 0
) -> Work[list[GuessReview]]:
    judge: _Exact | _Estimate
    if is_quick(shape):
        judge = _Exact(shape)
    else:
        judge = _Estimate(shape, rows_in_all or len(turns))
    found = []
    for row, turn in enumerate(turns):
        secrets_before, best, at_best, expected = yield from judge.weigh(turns[:row], turn.guess)
        won = turn.answer.black == shape.pegs
        if expected <= at_best + judge.error:
            best = turn.guess
            at_best = expected
        secrets_after, to_come = (1, 0.0) if won else (yield from judge.left(turns[: row + 1]))
        ruled_out_by = contradicted(turn.guess, turns[:row])
        luck = expected - 1 - to_come
        found.append(
            GuessReview(
                secrets_before, secrets_after, won, best, expected, at_best, luck, ruled_out_by
            )
        )
    return found


def skill_of(found: Sequence[GuessReview]) -> int:
    """The guesses that perfect play needs, as a percentage of those that these choices need."""
    perfect = found[0].expected_at_best
    return int(100 * perfect / (perfect + sum(lesson.cost for lesson in found)) + 1e-9)


_optimal = lru_cache(maxsize=3)(Optimal)


class _Exact:
    error = 0.0

    def __init__(self, shape: Shape) -> None:
        self._optimal = _optimal(shape)
        self._repeats = shape.repeats

    def weigh(self, turns: Sequence[Turn], guess: Code) -> Work[tuple[int, Code, float, float]]:
        optimal = self._optimal
        yield from optimal.preparing()
        secrets, earlier = optimal.after(turns)
        if not turns and not self._repeats:  # Then all openings are alike, so one search serves.
            expected = (yield from optimal.total_with(0, secrets, earlier)) / len(secrets)
            return len(secrets), guess, expected, expected
        own = yield from optimal.total_with(optimal.number[guess], secrets, earlier)
        least, best = yield from optimal.best(secrets, earlier)
        return len(secrets), optimal.codes[best], least / len(secrets), own / len(secrets)

    def left(self, turns: Sequence[Turn]) -> Work[tuple[int, float]]:
        secrets, earlier = self._optimal.after(turns)
        return len(secrets), (yield from self._optimal.best(secrets, earlier))[0] / len(secrets)


class _Estimate:
    """A judge for large boards.

    It looks one guess ahead, and takes each later one to cut the secrets by a fixed factor.
    """

    error = 0.02

    def __init__(self, shape: Shape, rows: int) -> None:
        self._solver = Solver(shape, pairs=PAIRS // max(6, rows))
        answers = (shape.pegs + 1) * (shape.pegs + 2) // 2 - 1
        self._cut = 3 + 0.35 * answers if shape.colors > shape.pegs else 3.5

    def weigh(self, turns: Sequence[Turn], guess: Code) -> Work[tuple[int, Code, float, float]]:
        secrets = yield from self._solver.narrowing(turns)
        best = (yield from self._solver.choosing(secrets, ())).guess
        sample = secrets.sample(SAMPLE)
        count = len(secrets)
        at_best = self._expected(best, sample, count)
        expected = self._expected(guess, sample, count)
        return count, best, at_best, expected

    def left(self, turns: Sequence[Turn]) -> Work[tuple[int, float]]:
        count = len((yield from self._solver.narrowing(turns)))
        return count, self._guesses_for(count)

    def _expected(self, guess: Code, sample: CodeSet, count: int) -> float:
        groups = Counter(sample.answers(guess))
        del groups[pack(Answer(len(guess), 0))]
        shares = (size / len(sample) for size in groups.values())
        return 1 + sum(share * self._guesses_for(share * count) for share in shares)

    def _guesses_for(self, secrets: float) -> float:
        return max(2 - 1 / secrets, 1 + log(secrets, self._cut))


review = Remembered(_reviewing, most=16)


LUCKY_GUESSES = 0.3


def _played(game: Mastermind) -> list[tuple[Shape, list[Turn]]]:
    """Each board that was played on, with the current one last."""
    if not isinstance(game, Ladder):
        return [(game.shape, game.turns)]
    if game.outcome == "win":
        return game.climbed
    return [*game.climbed, (game.shape, game.turns)]


def _tasks(game: Mastermind) -> list[Task[list[GuessReview]]]:
    """The review of each board that was played on."""
    played = _played(game)
    rows = sum(len(turns) for _shape, turns in played)
    return [review.task(shape, tuple(turns), rows) for shape, turns in played]


def of_last_board(game: Mastermind) -> list[GuessReview]:
    """The review of each guess on the board in sight; nothing while the coach still thinks."""
    return (_tasks(game)[-1].poll() if is_coached(game) else None) or []


def is_coached(game: Mastermind) -> bool:
    """Whether there is a guess to judge."""
    return game.at_stake()


def exact_skill(game: Mastermind) -> int | None:
    """The round's skill, where it is exact and so compares with that of other rounds."""
    found = of_last_board(game) if is_quick(game.shape) else []
    return skill_of(found) if found else None


def label(lesson: GuessReview) -> str:
    """The verdict on a guess in a word, for beside its row."""
    if lesson.cost < NOTICEABLE_GUESSES:
        return _("best") if lesson.cost <= 0 else _("good")
    if lesson.won:
        return _("won")
    return _("weak") if lesson.ruled_out_by is None else _("ruled out")


def costliest(game: Mastermind) -> str:
    """Advice on the guess that cost the most."""
    found = of_last_board(game)
    return _costliest(found) if found else ""


def _costliest(found: list[GuessReview], with_best: bool = True) -> str:
    misses = [row for row, lesson in enumerate(found) if not lesson.won]
    row = max(misses, key=lambda row: found[row].cost, default=None)
    if row is None or found[row].cost < NOTICEABLE_GUESSES:
        return _("No guess was wasted.")
    return _advice(row + 1, found[row], with_best=with_best)


def chart(game: Mastermind) -> Chart:
    """The last board that was guessed on: how each guess narrowed down the secrets."""
    boards = [
        (turns, task) for (_shape, turns), task in zip(_played(game), _tasks(game), strict=True)
    ]
    turns, found = next(
        (turns, finish(task.waiting())) for turns, task in reversed(boards) if turns
    )
    bars = [
        (f"{number}. {spell(turn.guess)}", lesson.secrets_after, label(lesson))
        for number, (turn, lesson) in enumerate(zip(turns, found, strict=True), 1)
    ]
    start = _("At first"), found[0].secrets_before, ""
    return Chart(_costliest(found, with_best=False), _("Secrets still possible:"), [start, *bars])


def puzzle_chart(game: Mastermind, counts: list[int]) -> Chart:
    given = game.turns[: game.given]
    first, *counts = counts
    bars = [(f"{n}. {spell(given[n - 1].guess)}", count, "") for n, count in enumerate(counts, 1)]
    sentence = _("The given rows left one secret, and you found it at once.")
    if (earlier := contradicted(game.turns[game.given].guess, given)) is not None:
        sentence = _ruled_out(game.given + 1, earlier)
    return Chart(sentence, _("Secrets still possible:"), [(_("At first"), first, ""), *bars])


def paragraphs(game: Mastermind) -> list[str]:
    if not is_coached(game):
        return []
    text = []
    for rung, ((shape, turns), found) in enumerate(
        zip(_played(game), (finish(task.waiting()) for task in _tasks(game)), strict=True), 1
    ):
        if found:
            heading = ""
            if isinstance(game, Ladder):
                heading = _("Rung {number}", number=rung) + ". "
            text.append(heading + _overall(found, exact=is_quick(shape)))
            text += (_of_a_guess(row + 1, turns[row], found[row]) for row in range(len(found)))
    return text


def _overall(found: list[GuessReview], exact: bool) -> str:
    text = _(
        "Skill {skill}%. Perfect play takes {perfect} guesses on average. "
        "Your choices added {cost} to that.",
        skill=skill_of(found),
        perfect=decimal(found[0].expected_at_best, 2),
        cost=decimal(sum(lesson.cost for lesson in found), 2),
    )
    luck = sum(lesson.luck for lesson in found)
    if luck >= 0:
        chance = _("Good luck saved {luck}.")
    else:
        chance = _("Bad luck added {luck}.")
    estimated = ""
    if not exact:
        estimated = " " + _("This board is large, so the figures are estimates.")
    return f"{text} {chance.format(luck=decimal(abs(luck), 2))}{estimated}"


def _of_a_guess(number: int, turn: Turn, lesson: GuessReview) -> str:
    row = f"{number}. {spell(turn.guess)}: {turn.answer}."
    if lesson.secrets_before == 1 and lesson.cost <= 0:
        return f"{row} {_('It was the only secret left.')}"
    narrowed = _(
        "Possible secrets: {before} before, {after} after.",
        before=lesson.secrets_before,
        after=lesson.secrets_after,
    )
    to_come = _("Guesses still to expect: {own}", own=decimal(lesson.expected - 1, 2))
    if lesson.cost > 0 and not lesson.won:
        to_come += _(", or {least} after the best", least=decimal(lesson.expected_at_best - 1, 2))
    luck = _("A lucky answer.") if lesson.luck > 0 else _("An unlucky answer.")
    if abs(lesson.luck) < LUCKY_GUESSES:
        luck = _("An ordinary answer.")
    return f"{row} {narrowed}\n{_advice(number, lesson)}\n{to_come}. {luck}"


def _advice(number: int, lesson: GuessReview, with_best: bool = True) -> str:
    if lesson.cost <= 0:
        return _("No guess was better.")
    if lesson.won:
        return _("It won.")
    best = _("{guess} was best.", guess=spell(lesson.best)) if with_best else ""
    if lesson.cost < NOTICEABLE_GUESSES:
        return f"{_('A good guess.')} {best}"
    if lesson.ruled_out_by is None:
        return _("Guess {number} told you less than it could.", number=number) + f" {best}"
    return f"{_ruled_out(number, lesson.ruled_out_by)} {best}"


def _ruled_out(number: int, earlier: int) -> str:
    text = _("Guess {number} could not be the secret: answer {earlier} had ruled it out.")
    return text.format(number=number, earlier=earlier + 1)


def _counting(shape: Shape, turns: tuple[Turn, ...]) -> Work[list[int]]:
    """How many secrets are possible before any of the turns, and after each."""
    solver = Solver(shape)
    counts = []
    for rows in range(len(turns) + 1):
        counts.append(len((yield from solver.narrowing(turns[:rows]))))
    return counts


def puzzle_paragraphs(game: Mastermind, counts: list[int]) -> list[str]:
    text = []
    for row, turn in enumerate(game.turns):
        if row < game.given:
            before, after = counts[row : row + 2]
            why = _("Possible secrets: {before} before, {after} after.", before=before, after=after)
        elif (earlier := contradicted(turn.guess, game.turns[:row])) is not None:
            why = _ruled_out(row + 1, earlier)
        else:
            why = _("It was the only secret left.")
        text.append(f"{row + 1}. {spell(turn.guess)}: {turn.answer}. {why}")
    return text


class LadderCoach(Coach):
    """It reviews each guess, on every board that was played on."""

    def __init__(self, game: Mastermind) -> None:
        self.game = game

    def reviewing(self) -> Work[tuple[Chart | None, list[str]]]:
        if not is_coached(self.game):
            return None, []
        for task in _tasks(self.game):
            yield from task.waiting()
        return chart(self.game), paragraphs(self.game)


class SoloCoach(LadderCoach):
    def skill(self) -> int | None:
        return exact_skill(self.game)


class PuzzleCoach(LadderCoach):
    """It shows how the given rows narrow the secrets down to one."""

    def reviewing(self) -> Work[tuple[Chart | None, list[str]]]:
        game = self.game
        counts = yield from _counting(game.shape, tuple(game.turns[: game.given]))
        has_guessed = len(game.turns) > game.given
        return puzzle_chart(game, counts) if has_guessed else None, puzzle_paragraphs(game, counts)
