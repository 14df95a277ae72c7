"""The rules of Mastermind, for a player who guesses and for one who answers."""

from termgames.engine.game import Game
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.clues import make_clues
from termgames.games.mastermind.codes import DIGITS, Code, Shape, Shuffle, Turn, answer, shape_of
from termgames.games.mastermind.options import MAX_ATTEMPTS, MastermindOptions

POINTS_PER_ATTEMPT = 10
POINTS_PER_PUZZLE_ATTEMPT = 1000  # a second costs one, so time only breaks ties
POINTS_PER_RUNG = 100
FIRST_PURSE = 7
# Each board, with the guesses that cracking it earns: about what a careful player spends there.
RUNGS = (
    (Shape(3, 4, False), 3), (Shape(3, 6, False), 4), (Shape(4, 6, False), 4),
    (Shape(4, 6, True), 5), (Shape(4, 8, True), 5), (Shape(5, 8, False), 6),
    (Shape(5, 8, True), 6), (Shape(5, 10, True), 7), (Shape(6, 8, True), 7),
    (Shape(6, 10, True), 7),
)  # fmt: skip


def parse_attempts(text: str) -> int | None:
    valid = text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_ATTEMPTS
    return int(text) if valid else None


class Mastermind(Game):
    """What both sides share: the turns so far, and how they end a round."""

    given = 0  # how many of the turns were there from the start

    def __init__(self, options: MastermindOptions) -> None:
        self.shape = shape_of(options)
        self.attempts: int = options.attempts
        self.turns: list[Turn] = []
        self.secret: Code | None = None

    @property
    def attempts_left(self) -> int:
        return self.attempts - len(self.turns)

    def act(self, action: str, now: int) -> bool:
        verb, _space, argument = action.partition(" ")
        try:
            return self._obey(verb, argument)
        except BadInput:
            return False

    def at_stake(self) -> bool:
        return len(self.turns) > self.given or self.score > 0

    def _obey(self, verb: str, argument: str) -> bool:
        raise NotImplementedError

    def _judge(self) -> None:
        if self.turns[-1].answer.black == self.shape.pegs:
            self.secret = self.turns[-1].guess
            self._cracked()
        elif not self.attempts_left:
            self.outcome = "loss"

    def _cracked(self) -> None:
        self.outcome, self.tally = "win", len(self.turns)
        self.score = POINTS_PER_ATTEMPT * (self.attempts_left + 1)


class Guessing(Mastermind):
    """The player guesses. With two players, `secret CODE` and `attempts N` come first."""

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        super().__init__(options)
        self.awaits = "secret"
        self.marks: dict[tuple[int, int], bool] = {}  # pencilled in or out, by (hole, colour)
        self._rng, self._shuffle = rng, options.shuffle
        if options.opponent != "two-player":
            self.awaits = "guess"
            self._set_problem()

    def _set_problem(self) -> None:
        self.secret = Shuffle(self.shape, self._shuffle)(self.shape.draw_secret(self._rng))

    def _mark(self, place: str) -> bool:
        """`place` is a hole and a colour, as two digits. It goes out, then in, then blank."""
        holes, colors = DIGITS[: self.shape.pegs], DIGITS[: self.shape.colors]
        if len(place) != 2 or place[0] not in holes or place[1] not in colors:
            return False
        key = holes.index(place[0]), colors.index(place[1])
        if self.marks.get(key):
            del self.marks[key]
        else:
            self.marks[key] = key in self.marks
        return True

    def _obey(self, verb: str, argument: str) -> bool:
        if verb == "hint" and self.awaits == "guess" and not self.assisted:
            self.assisted = True
        elif verb == "mark" and self.awaits == "guess":
            return self._mark(argument)
        elif verb != self.awaits:
            return False
        elif self.secret is None:
            self.secret, self.awaits = self.shape.parse(argument), "attempts"
        elif verb == "guess":
            guess = self.shape.parse(argument)
            self.turns.append(Turn(guess, answer(self.secret, guess)))
            self._judge()
        elif attempts := parse_attempts(argument):
            self.attempts, self.awaits = attempts, "guess"
        else:
            return False
        return True


class Puzzle(Guessing):
    """The given rows leave one secret."""

    longest_thought_ms = 1000 * POINTS_PER_PUZZLE_ATTEMPT
    seconds = 0

    def act(self, action: str, now: int) -> bool:
        if (taken := super().act(action, now)) and self.outcome == "win":
            self.seconds = now // 1000
            self.score -= min(self.seconds, POINTS_PER_PUZZLE_ATTEMPT - 1)
        return taken

    def _set_problem(self) -> None:
        secret, shuffle = self.shape.draw_secret(self._rng), Shuffle(self.shape, self._shuffle)
        clues = make_clues(self.shape, secret, self._rng)
        self.secret, self.given = shuffle(secret), len(clues)
        self.turns = [Turn(shuffle(guess), answer) for guess, answer in clues]
        self.attempts += self.given

    def _cracked(self) -> None:
        self.outcome, self.score = "win", POINTS_PER_PUZZLE_ATTEMPT * (self.attempts_left + 1)


class Ladder(Guessing):
    """The board is that of the rung in hand, and its attempts are the purse."""

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        self.climbed: list[tuple[Shape, list[Turn]]] = []
        super().__init__(options._replace(attempts=FIRST_PURSE), rng)

    @property
    def rung(self) -> int:
        return min(len(RUNGS), len(self.climbed) + 1)

    def _set_problem(self) -> None:
        self.shape, self.turns, self.marks = RUNGS[len(self.climbed)][0], [], {}
        super()._set_problem()

    def _cracked(self) -> None:
        purse = self.attempts_left + RUNGS[len(self.climbed)][1]
        self.score += POINTS_PER_RUNG + POINTS_PER_ATTEMPT * self.attempts_left
        self.climbed.append((self.shape, self.turns))
        if len(self.climbed) == len(RUNGS):
            self.outcome = "win"
        else:
            self.attempts = purse
            self._set_problem()


class Answering(Mastermind):
    """The computer guesses: `answer CODE BW`, `correct ROW BW` and `reveal CODE`.

    Its guesses are part of the actions, so that a better solver would not change old records.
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

    def _obey(self, verb: str, argument: str) -> bool:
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


def new_game(options: MastermindOptions, rng: Rng, version: int) -> Guessing | Answering:
    if options.opponent == "computer":
        return Answering(options)
    return {"puzzle": Puzzle, "ladder": Ladder}.get(options.opponent, Guessing)(options, rng)
