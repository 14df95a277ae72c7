"""What a program that plays a game is shown, and when it is asked."""

from typing import Generic, Protocol, TypeVar

from termgames.engine.game import Game
from termgames.engine.match import Match

G = TypeVar("G", bound=Game)
M = TypeVar("M", bound=Match)
State = dict[str, object]
# In a game with no clock, a bot's moves are this far apart, so that its replay can be followed.
PACE_MS = 400


class Clock(Protocol):
    """What an adapter needs of a simulation, to run it from one move to the next."""

    now: int

    def act(self, action: str) -> bool: ...

    def advance(self, to: int) -> None: ...


class BotAdapter(Generic[G]):
    """What a bot sees of one seat. This base shows nothing but the time and the score."""

    def __init__(self, game: G, seat: int) -> None:
        self.game = game
        self.seat = seat

    def state(self) -> State:
        """What a player in this seat can see, and no more."""
        return {}

    def can_move(self) -> bool:
        return True

    def actions(self) -> list[str]:
        """The actions that are legal now. A word in capitals stands for a value."""
        return []

    def refusal(self, action: str) -> str | None:
        """Why the rules have not taken an action: "" if it was merely needless, None if unknown."""
        return None

    def begin(self, clock: Clock) -> None:
        """Do what a player does before the first move."""

    def advance(self, clock: Clock) -> None:
        """Run until the player could next move."""
        clock.advance(clock.now + PACE_MS if self.game.wake_at is None else self.game.wake_at)


class MatchAdapter(BotAdapter[M]):
    """A bot's seat in a match. Whichever seat that is, the bot sees itself first."""

    @property
    def other_seats(self) -> list[int]:
        return [seat for seat in self.game.seats if seat != self.seat]

    def state(self) -> State:
        wins = [self.game.wins[seat] for seat in (self.seat, *self.other_seats)]
        return {"heat": self.game.heat, "wins": wins}

    def can_move(self) -> bool:
        return self.game.can_move(self.seat)

    def begin(self, clock: Clock) -> None:
        clock.act("start")
        self.advance(clock)

    def advance(self, clock: Clock) -> None:
        game = self.game
        move_count = self.game.move_count
        while not game.outcome and game.move_count == move_count:
            clock.advance(game.wake_at or 0)
