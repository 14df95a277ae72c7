"""A program in a seat: asking it for its moves, and the faults that lose it a round."""

from collections import Counter
from collections.abc import Callable

from termgames.engine.adapter import State
from termgames.engine.driver import Driver, Seat, adapter_for
from termgames.engine.record import MAX_ACTION_LENGTH, is_players_action
from termgames.i18n import _

STUCK_TURNS = 50_000  # Without --max-turns, a round ends after this many in a row with no score.
STUCK_REFUSALS = 20  # A game that waits for its move ends when one has been refused this often.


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
        self._refusals = Counter[str]()  # The count starts afresh with each line that is taken.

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
