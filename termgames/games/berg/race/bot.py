"""What a bot sees of a race."""

from abc import abstractmethod
from typing import TypeVar

from termgames.engine.bot import BotAdapter, G, State
from termgames.engine.simulation import Simulation
from termgames.games.berg.bot import board_state, legal_moves, move_refusal
from termgames.games.berg.race.base import Race
from termgames.games.berg.runner import STEP_MS


class RaceAdapter(BotAdapter[G]):
    @property
    @abstractmethod
    def race(self) -> Race:
        """The race that is under way."""

    def state(self) -> State:
        return board_state(self.race, self.race.berg.cell, [], self.race.berg_coins)

    def actions(self) -> list[str]:
        return legal_moves(self.race.berg)

    def refusal(self, action: str) -> str | None:
        return move_refusal(action, self.race.berg)

    def begin(self, clock: Simulation) -> None:
        """Skip the pauses and countdowns."""
        while not self.game.outcome and not self._is_running:
            if not clock.act("start"):
                clock.advance(self.game.wake_at or 0)

    def advance(self, clock: Simulation) -> None:
        """Run to the last moment before Berg's next step, which a turn would still change."""
        clock.advance(clock.now + 1)
        berg = self.race.berg
        rests = berg.rested_at > clock.now
        clock.advance((berg.due or (berg.rested_at if rests else clock.now + STEP_MS)) - 1)
        self.begin(clock)

    @property
    def _is_running(self) -> bool:
        return self.race.racing and not self.race.outcome


R = TypeVar("R", bound=Race)


class SingleRaceAdapter(RaceAdapter[R]):
    @property
    def race(self) -> Race:
        return self.game
