"""What a round is, whoever guesses: the turns so far, and how they end it."""

from abc import abstractmethod

from termgames.engine.game import Game
from termgames.engine.rng import Rng
from termgames.errors import BadInput
from termgames.games.mastermind.codes import Code, Turn, shape_of
from termgames.games.mastermind.options import BoardOptions

POINTS_PER_ATTEMPT = 10


class Mastermind(Game):
    given = 0  # This many of the turns were there from the start.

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
        self.outcome, self.tally = "win", len(self.turns)
        self.score = POINTS_PER_ATTEMPT * (self.attempts_left + 1)
