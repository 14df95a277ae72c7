"""The rules of every mode of Mastermind but the duel."""

import math
from abc import abstractmethod
from functools import reduce
from math import perm
from operator import and_

from termgames.engine.game import Game, Rng
from termgames.engine.levels import MOST_STARS
from termgames.engine.options import MAX_DIGITS
from termgames.engine.work import Remembered, Work
from termgames.errors import BadInput
from termgames.games.mastermind.codes import (
    DIGITS,
    Answer,
    Code,
    Shape,
    Shuffle,
    Turn,
    answer,
    contradicted,
    shape_of,
)
from termgames.games.mastermind.optimal import require_feasible
from termgames.games.mastermind.options import (
    MAX_ATTEMPTS,
    POINTS_PER_ATTEMPT,
    PUZZLES,
    AnsweringOptions,
    BoardOptions,
    CourseOptions,
    MastermindOptions,
    SoloOptions,
)
from termgames.games.mastermind.solver import CodeSet
from termgames.i18n import _


class Mastermind(Game):
    given = 0  # A puzzle starts with some of its turns given.

    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        self.shape = shape_of(options)
        self.attempts: int = options.attempts
        self.turns: list[Turn] = []
        self.secret: Code | None = None

    @property
    def attempts_left(self) -> int:
        return self.attempts - len(self.turns)

    @property
    def cause(self) -> str:
        return "solved" if self.outcome == "win" else "attempts"

    def act(self, action: str, now: int) -> bool:
        verb, _space, argument = action.partition(" ")
        try:
            return self._apply(verb, argument)
        except BadInput:
            return False

    def at_stake(self) -> bool:
        return len(self.turns) > self.given or self.score > 0

    @abstractmethod
    def _apply(self, verb: str, argument: str) -> bool:
        """Apply an action. It is refused by returning False, or by raising BadInput."""

    def _judge(self) -> None:
        if self.turns[-1].answer.black == self.shape.pegs:
            self.secret = self.turns[-1].guess
            self._cracked()
        elif not self.attempts_left:
            self.outcome = "loss"

    def _cracked(self) -> None:
        self.outcome = "win"
        self.tally = len(self.turns)
        self.score = POINTS_PER_ATTEMPT * (self.attempts_left + 1)


MAX_EVIL_CODES = 120_000  # On a larger board, an answer would take over a tenth of a second.


def check(options: SoloOptions) -> None:
    pegs, colors, repeats = shape_of(options)
    if options.evil and (colors**pegs if repeats else perm(colors, pegs)) > MAX_EVIL_CODES:
        message = _("--evil needs a board with at most {most} secrets: use fewer pegs or colours")
        raise BadInput(message.format(most=MAX_EVIL_CODES))


class Guessing(Mastermind):
    """Its actions are `guess CODE`, `hint` and `mark PLACE`."""

    is_strict = False
    is_evil = False
    points_per_attempt = POINTS_PER_ATTEMPT

    def __init__(self, options: BoardOptions, rng: Rng) -> None:
        super().__init__(options, rng)
        # The player's pencil marks are kept by hole and colour.
        self.marks: dict[tuple[int, int], bool] = {}
        self._rng = rng
        self._shuffle = options.shuffle
        self._set_problem()

    def guesses_for(self, score: int) -> int:
        """How many more guesses may be made for a win to be worth that score."""
        return self.attempts_left + 1 - math.ceil(score / self.points_per_attempt)

    def check_guess(self, guess: Code) -> None:
        """Raise BadInput if the rules refuse a guess."""
        if self.is_strict and (row := contradicted(guess, self.turns)) is not None:
            raise BadInput(_("answer {number} rules it out", number=row + 1))

    def _become_evil(self) -> None:
        """Put off choosing a secret. The one on record is the first of those that still fit."""
        self.is_evil = True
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
        assert self.secret
        return answer(self.secret, guess)

    def _set_problem(self) -> None:
        self.secret = Shuffle(self.shape, self._shuffle)(self.shape.draw_secret(self._rng))

    def _mark(self, place: str) -> bool:
        """Cycle the mark for a hole and a colour, given as two digits: out, then in, then blank."""
        holes = DIGITS[: self.shape.pegs]
        colors = DIGITS[: self.shape.colors]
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
            self.check_guess(guess)
            self.turns.append(Turn(guess, self._answer(guess)))
            self._judge()
        else:
            return False
        return True


class Solo(Guessing):
    """The solo mode, with its twists."""

    def __init__(self, options: SoloOptions, rng: Rng) -> None:
        super().__init__(options, rng)
        self.is_strict = options.strict
        if options.evil:
            self._become_evil()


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
            self.secret = self.shape.parse(subject)
            self.outcome = "draw"
        else:
            return False
        return True

    def _correct(self, row: int, pegs: str) -> None:
        self.turns[row] = Turn(self.turns[row].guess, self.shape.parse_answer(pegs))
        if self.turns[row].answer.black == self.shape.pegs:
            del self.turns[row + 1 :]
            self._judge()


POINTS_PER_RUNG = 100
RUNGS = 10


class Ladder(Guessing):
    """A climb up the rungs. The board is the current rung's, and its attempts are the purse.

    The upper rungs are evil, so that luck is no help there.
    """

    # Each rung is a board, and the guesses that come with it. On an evil one, the solver needs all.
    rungs = (
        (Shape(3, 4, repeats=False), 6),
        (Shape(3, 6, repeats=False), 5),
        (Shape(4, 6, repeats=False), 5),
        (Shape(4, 6, repeats=True), 6),
        (Shape(4, 8, repeats=True), 6),
        (Shape(4, 6, repeats=False), 5),
        (Shape(3, 10, repeats=False), 6),
        (Shape(3, 8, repeats=True), 6),
        (Shape(5, 6, repeats=True), 6),
        (Shape(6, 6, repeats=False), 7),
    )
    honest_rungs = 5
    most_kept = 2  # No more of the spare guesses go along to the next rung.

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        self.climbed: list[tuple[Shape, list[Turn]]] = []
        super().__init__(BoardOptions(options), rng)
        self.attempts = self.refill

    @property
    def rung(self) -> int:
        return min(RUNGS, len(self.climbed) + 1)

    @property
    def refill(self) -> int:
        """What this rung has added to the purse."""
        return self.rungs[self.rung - 1][1]

    def _set_problem(self) -> None:
        self.shape = self.rungs[self.rung - 1][0]
        self.turns = []
        self.marks = {}
        super()._set_problem()
        if self.rung > self.honest_rungs:
            self._become_evil()

    def _cracked(self) -> None:
        self.score += POINTS_PER_RUNG + POINTS_PER_ATTEMPT * self.attempts_left
        self.climbed.append((self.shape, self.turns))
        if len(self.climbed) == RUNGS:
            self.outcome = "win"
        else:
            self.attempts = min(self.most_kept, self.attempts_left) + self.refill
            self._set_problem()


class LadderV1(Ladder):
    """The first version of the rules: ever larger honest boards, and every spare guess is kept."""

    rungs = (
        (Shape(3, 4, repeats=False), 7),
        (Shape(3, 6, repeats=False), 3),
        (Shape(4, 6, repeats=False), 4),
        (Shape(4, 6, repeats=True), 4),
        (Shape(4, 8, repeats=True), 5),
        (Shape(5, 8, repeats=False), 5),
        (Shape(5, 8, repeats=True), 6),
        (Shape(5, 10, repeats=True), 6),
        (Shape(6, 8, repeats=True), 7),
        (Shape(6, 10, repeats=True), 7),
    )
    honest_rungs = RUNGS
    most_kept = MAX_ATTEMPTS


def parse_attempts(text: str) -> int | None:
    valid = text.isdecimal() and len(text) <= MAX_DIGITS and 1 <= int(text) <= MAX_ATTEMPTS
    return int(text) if valid else None


class TwoPlayers(Guessing):
    """The actions `secret CODE` and `attempts N` come before the guesses."""

    awaits = "secret"

    def _set_problem(self) -> None:
        """Leave the secret to the first player."""

    def _apply(self, verb: str, argument: str) -> bool:
        if self.awaits == "guess":
            return super()._apply(verb, argument)
        if verb == self.awaits == "secret":
            self.secret = self.shape.parse(argument)
            self.awaits = "attempts"
        elif verb == self.awaits and (attempts := parse_attempts(argument)):
            self.attempts = attempts
            self.awaits = "guess"
        else:
            return False
        return True


# Answered rows that leave one secret. Records depend on what a seed gives, so it never changes.
ENOUGH_ROWS = 4
TRIES = 3


def _making(shape: Shape, seed: int) -> Work[tuple[Code, list[Turn]]]:
    """A secret, and rows that only it fits, none of which can be left out."""
    rng = Rng(seed)
    codes = CodeSet.every(shape)
    best = list[Turn]()
    secret = shape.draw_secret(rng)
    for _try in range(TRIES):
        enough = yield from _enough(codes, shape, secret, rng)
        best = max(best, (yield from _needed(enough, codes)), key=len)
        if len(best) >= ENOUGH_ROWS:
            break
    return secret, best


make_puzzle = Remembered(_making)


def _needed(turns: list[Turn], codes: CodeSet) -> Work[list[Turn]]:
    """The turns without those that rule out nothing that the others do not."""
    fitting = {}
    for turn in turns:
        fitting[turn] = codes.fitting(turn)
        yield None
    all_fit = reduce(and_, fitting.values())
    for turn in turns:
        others = [mask for each, mask in fitting.items() if each != turn]
        if others and reduce(and_, others) == all_fit:
            del fitting[turn]
    return list(fitting)


def _enough(codes: CodeSet, shape: Shape, secret: Code, rng: Rng) -> Work[list[Turn]]:
    turns = []
    while len(codes) > 1:
        guess = shape.draw_secret(rng)
        turn = Turn(guess, answer(secret, guess))
        if guess == secret:
            continue
        left = yield from codes.narrowing(turn)
        if len(left) < len(codes):
            codes = left
            turns.append(turn)
    return turns


POINTS_PER_PUZZLE_ATTEMPT = 1000  # A second costs one, so time only breaks ties.


def preparing(options: BoardOptions, seed: int) -> Work[object]:
    return make_puzzle.task(shape_of(options), seed).waiting()


class Puzzle(Guessing):
    longest_thought_ms = 1000 * POINTS_PER_PUZZLE_ATTEMPT
    scores_time = True
    points_per_attempt = POINTS_PER_PUZZLE_ATTEMPT
    seconds = 0

    def act(self, action: str, now: int) -> bool:
        if (taken := super().act(action, now)) and self.outcome == "win":
            self.seconds = now // 1000
            self.score -= min(self.seconds, POINTS_PER_PUZZLE_ATTEMPT - 1)
        return taken

    def _set_problem(self) -> None:
        secret, clues = make_puzzle(self.shape, self._rng.seed)
        shuffle = Shuffle(self.shape, self._shuffle)
        self.secret = shuffle(secret)
        self.given = len(clues)
        self.turns = [Turn(shuffle(guess), answer) for guess, answer in clues]
        self.attempts += self.given

    def _cracked(self) -> None:
        self.score = POINTS_PER_PUZZLE_ATTEMPT * (self.attempts_left + 1)
        self.outcome = "win"


# A puzzle of the course. Its score is its stars: three, less one for each wrong try.
class CoursePuzzle(Guessing):
    def __init__(self, options: CourseOptions, rng: Rng) -> None:
        super().__init__(BoardOptions(options), rng)
        colors, repeats, secret, guesses = PUZZLES[int(options.entry) - 1]
        self.shape = shape = Shape(len(secret), colors, repeats)
        self.secret = code = shape.parse(secret)
        self.turns = [
            Turn(guess, answer(code, guess)) for guess in map(shape.parse, guesses.split())
        ]
        self.given = len(self.turns)
        self.attempts = self.given + MOST_STARS

    def _cracked(self) -> None:
        self.score = 1 if self.assisted else self.attempts_left + 1
        self.outcome = "win"
