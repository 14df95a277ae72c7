"""What a program that plays a game is shown, and when it is asked."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar

from termgames.engine.driver import Driver, Seat
from termgames.engine.game import Game
from termgames.engine.match import Match
from termgames.engine.record import MAX_ACTION_LENGTH, is_players_action
from termgames.engine.simulation import Simulation
from termgames.i18n import _

G = TypeVar("G", bound=Game)
M = TypeVar("M", bound=Match)
State = dict[str, object]
# In a game with no clock, a bot's moves are this far apart, so that its replay can be followed.
PACE_MS = 400
STUCK_TURNS = 50_000  # Without --max-turns, a round ends after this many in a row with no score.
STUCK_REFUSALS = 20  # A game that waits for its move ends when one has been refused this often.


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

    def begin(self, clock: Simulation) -> None:
        """Do what a player does before the first move."""

    def advance(self, clock: Simulation) -> None:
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

    def begin(self, clock: Simulation) -> None:
        clock.act("start")
        self.advance(clock)

    def advance(self, clock: Simulation) -> None:
        game = self.game
        move_count = self.game.move_count
        while not game.outcome and game.move_count == move_count:
            clock.advance(game.wake_at or 0)


def adapter_for(simulation: Simulation, seat: int) -> BotAdapter[Game]:
    """What a bot sees of a round. Raises BadInput in a mode that no bot can play."""
    return (simulation.mode.code.bot or BotAdapter)(simulation.game, seat)


class Fault(Exception):
    """A bot has lost its round by something that is not part of the game."""

    def __init__(self, cause: str, detail: str = "") -> None:
        self.cause = cause
        self.detail = detail


class Bot(Seat):
    """A program in a seat. `ask` sends it a state, and returns its line or raises Fault."""

    def __init__(
        self, ask: Callable[[State], str], max_turns: int | None = None, is_strict: bool = False
    ) -> None:
        """If it `is_strict`, a line that is no action at all is a fault."""
        self._ask = ask
        self._max_turns = max_turns
        self._is_strict = is_strict
        self.fault: Fault | None = None
        self._line = ""
        self.refused = ""
        self._turns = 0
        self._best_score = 0
        self._asked_at = 0
        self._refusals = Counter[str]()  # These are the lines refused since the last one taken.

    def sit(self, driver: Driver, number: int) -> None:
        super().sit(driver, number)
        self._adapter = adapter_for(driver.shown, number)

    def think(self) -> None:
        self._adapter.game = self.driver.shown.game
        self._line = ""
        if self.number in self.driver.given_up or not self._adapter.can_move():
            return
        try:
            if self._turns >= (self._max_turns or STUCK_TURNS):
                raise Fault("limit")
            self._line = self._ask(self._state())
            self.refused = ""
        except Fault as fault:
            self.fault = fault

    def move(self) -> None:
        """Take the bot's line. One that is refused counts as empty."""
        line = self._line
        is_sound = is_players_action(line)
        if line and not (is_sound and self.driver.offer(line, self.number, self._asked_at)):
            refusal = self._adapter.refusal(line) if is_sound else None
            if refusal is None and self._is_strict:
                self.fault = Fault("junk", line[:60])
            is_long = len(line) > MAX_ACTION_LENGTH
            junk = _("the line is too long") if is_long else _("that is no action")
            self.refused = junk if refusal is None else refusal
            if self.driver.shown.wake_at is None:
                self._refusals[line[:MAX_ACTION_LENGTH]] += 1
                if self._refusals[line[:MAX_ACTION_LENGTH]] >= STUCK_REFUSALS:
                    cause = "refused" if self._is_strict else "limit"
                    self.fault = Fault(cause, f"{line[:60]} ({self.refused})")
        elif line:
            self._refusals.clear()
        if self.fault:
            self.driver.give_up(self.number, self.fault.cause)

    def result(self) -> State:
        final = self.driver.final
        cause = self.driver.cause(self.number)
        outcome, score = final.game.results()[self.number]
        ending = {"outcome": outcome, "score": score, "time": final.now, "cause": cause}
        return {"type": "result", "seed": final.seed, **ending}

    def _state(self) -> State:
        shown = self.driver.shown
        self._asked_at = shown.now
        score = shown.game.results()[self.number].score
        is_progress = score > self._best_score and not self._max_turns
        self._turns = 1 if is_progress else self._turns + 1
        self._best_score = max(score, self._best_score)
        state = {"type": "state", "time": shown.now, "score": score, **self._adapter.state()}
        state["actions"] = self._adapter.actions()
        return state | {"refused": self.refused} if self.refused else state
