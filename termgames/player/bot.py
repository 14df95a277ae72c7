"""A round in the hands of a program."""

from termgames.engine.bot import State
from termgames.engine.record import MAX_ACTION_LENGTH, is_players_action
from termgames.engine.simulation import Simulation
from termgames.i18n import _


class BotRound:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self._adapter = simulation.mode.bot(simulation.game, 0)
        self._refused = ""
        simulation.seat_rivals(people=1)
        self._adapter.begin(simulation)

    def state(self) -> State:
        simulation = self.simulation
        state = {"type": "state", "time": simulation.now, "score": simulation.game.score}
        return state | self._adapter.state() | ({"refused": self._refused} if self._refused else {})

    def answer(self, line: str) -> None:
        """Take the bot's line, and run until its next move.

        A line that is no action counts as empty.
        """
        self._refused = self._try(line) if line else ""
        if not self.simulation.over:
            self._adapter.advance(self.simulation)
            self.simulation.elapse(0)  # This ends a round that has grown too long.

    def result(self) -> State:
        record = self.simulation.record()
        ending = {"outcome": record.outcome, "score": record.score, "time": record.end}
        return {"type": "result", "seed": record.seed} | ending

    def _try(self, line: str) -> str:
        if len(line) > MAX_ACTION_LENGTH:
            return _("the line is too long")
        if not is_players_action(line):
            return _("that is no action")
        if self.simulation.act(line):
            return ""
        refusal = self._adapter.refusal(line)
        return _("that is no action") if refusal is None else refusal
