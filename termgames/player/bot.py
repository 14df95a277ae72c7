"""A seat, or a whole round, in the hands of a program."""

from termgames.engine.bot import State
from termgames.engine.record import MAX_ACTION_LENGTH, MAX_MS, is_players_action
from termgames.engine.simulation import RESIGN, Simulation
from termgames.i18n import _

STUCK_TURNS = 50_000  # Without --max-turns, a round ends after this many in a row with no score.


class BotSeat:
    """What a program in one seat is told, and what comes of its lines."""

    def __init__(self, simulation: Simulation, seat: int, max_turns: int | None = None) -> None:
        self.simulation, self.seat = simulation, seat
        self.adapter = simulation.mode.bot(simulation.game, seat)
        self.has_sent_junk = False  # Its last line was no action of this game at all.
        self.cause = ""  # This is set if the round was ended from outside its rules.
        self._refused = ""
        self._max_turns, self._turns, self._best_score = max_turns, 0, 0

    @property
    def is_out_of_turns(self) -> bool:
        return self._turns >= (self._max_turns or STUCK_TURNS)

    def state(self) -> State:
        score = self.simulation.game.results()[self.seat].score
        is_progress = score > self._best_score and not self._max_turns
        self._turns = 1 if is_progress else self._turns + 1
        self._best_score = max(score, self._best_score)
        state = {
            "type": "state",
            "time": self.simulation.now,
            "score": score,
            **self.adapter.state(),
        }
        state["actions"] = self.adapter.actions()
        return state | {"refused": self._refused} if self._refused else state

    def take(self, line: str) -> None:
        """Take the bot's line. One that is no action counts as empty."""
        self._refused, self.has_sent_junk = "", False
        is_sound = len(line) <= MAX_ACTION_LENGTH and is_players_action(line)
        if not line or (is_sound and self.simulation.act(line, self.seat)):
            return
        refusal = self.adapter.refusal(line) if is_sound else None
        self.has_sent_junk = refusal is None
        junk = (
            _("the line is too long") if len(line) > MAX_ACTION_LENGTH else _("that is no action")
        )
        self._refused = junk if refusal is None else refusal

    def result(self) -> State:
        simulation = self.simulation
        outcome, score = simulation.game.results()[self.seat]
        cause = "resigned" if simulation.resigned else simulation.game.cause
        cause = self.cause or ("limit" if simulation.now == MAX_MS else cause)
        ending = {"outcome": outcome, "score": score, "time": simulation.now, "cause": cause}
        return {"type": "result", "seed": simulation.seed} | ending


class BotRound(BotSeat):
    """A round with a program in its first seat, and the computer in all others."""

    def __init__(self, simulation: Simulation, max_turns: int | None = None) -> None:
        super().__init__(simulation, 0, max_turns)
        simulation.seat_rivals(people=1)
        self.adapter.begin(simulation)

    def answer(self, line: str) -> None:
        """Take the bot's line, and run until its next move."""
        self.take(line)
        if not self.simulation.over:
            self.adapter.advance(self.simulation)
            self.simulation.elapse(0)  # This ends a round that has grown too long.
        if self.is_out_of_turns:
            self.cut_off("limit")

    def cut_off(self, cause: str) -> None:
        if self.simulation.act(RESIGN):
            self.cause = cause
