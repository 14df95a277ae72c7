"""What a program that plays a game is shown, and when it is asked."""

from typing import Any, Generic, Protocol, TypeVar

from termgames.engine.game import Game
from termgames.engine.match import Match

G = TypeVar("G", bound=Game)
M = TypeVar("M", bound=Match)
State = dict[str, Any]  # as JSON
PACE_MS = 400  # between a bot's moves in a game with no clock, so that its replay can be followed


class Clock(Protocol):
    now: int

    def act(self, action: str) -> bool: ...
    def advance(self, to: int) -> None: ...


class BotLink(Generic[G]):
    """As it stands, it suits a game that shows a bot nothing but the time and the score."""

    def __init__(self, game: G) -> None:
        self.game = game

    def state(self) -> State:
        """What a player can see, and no more."""
        return {}

    def objection(self, action: str) -> str | None:
        """Why the rules have not taken an action: "" if it was merely needless, None if unknown."""
        return None

    def begin(self, clock: Clock) -> None:
        """Do what a player does before the first move."""

    def go_on(self, clock: Clock) -> None:
        """Run until the player could next move."""
        clock.advance(clock.now + PACE_MS if self.game.wake_at is None else self.game.wake_at)


class MatchLink(BotLink[M]):
    """The bot has the first seat."""

    def state(self) -> State:
        return {"heat": self.game.heat, "wins": self.game.wins}

    def begin(self, clock: Clock) -> None:
        clock.act("start")
        self.go_on(clock)

    def go_on(self, clock: Clock) -> None:
        game, beat = self.game, self.game.beat
        while not game.outcome and (game.beat == beat or not game.can_move(0)):
            clock.advance(game.wake_at or 0)
