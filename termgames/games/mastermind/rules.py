"""The rules of Mastermind, for a player who guesses and for one who answers."""

from termgames.engine.game import Game
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Turn, answer, shape_of
from termgames.games.mastermind.options import MAX_ATTEMPTS, MastermindOptions

POINTS_PER_ATTEMPT = 10


def parse_attempts(text: str) -> int | None:
    valid = text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_ATTEMPTS
    return int(text) if valid else None


class Mastermind(Game):
    """What both sides share: the turns so far, and how they end a round."""

    def __init__(self, options: MastermindOptions) -> None:
        self.shape = shape_of(options)
        self.attempts: int = options.attempts
        self.turns: list[Turn] = []
        self.secret: Code | None = None

    def act(self, action: str, now: int) -> bool:
        verb, _space, argument = action.partition(" ")
        try:
            return self._obey(verb, argument)
        except BadInput:
            return False

    def at_stake(self) -> bool:
        return bool(self.turns)

    def _obey(self, verb: str, argument: str) -> bool:
        raise NotImplementedError

    def _judge(self) -> None:
        if self.turns[-1].answer.black == self.shape.pegs:
            self.outcome = "win"
            self.secret = self.turns[-1].guess
            self.tally = len(self.turns)
            self.score = POINTS_PER_ATTEMPT * (self.attempts - len(self.turns) + 1)
        elif len(self.turns) == self.attempts:
            self.outcome = "loss"


class Guessing(Mastermind):
    """The player guesses. With two players, `secret CODE` and `attempts N` come first."""

    def __init__(self, options: MastermindOptions, rng: Rng) -> None:
        super().__init__(options)
        self.awaits = "secret"
        if options.opponent != "two-player":
            self.secret, self.awaits = self.shape.draw_secret(rng), "guess"

    def _obey(self, verb: str, argument: str) -> bool:
        if verb == "hint" and self.awaits == "guess" and not self.assisted:
            self.assisted = True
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
    return Answering(options) if options.opponent == "computer" else Guessing(options, rng)
