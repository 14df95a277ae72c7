"""What a bot sees of each of Corre Berg's modes."""

from abc import abstractmethod
from typing import TypeVar

from termgames.engine.adapter import BotAdapter, Clock, G, MatchAdapter, State
from termgames.engine.grid import DIRECTIONS, Cell
from termgames.games.berg.race import STEP_MS, Race, Runner
from termgames.games.berg.tour import Heat, Tour
from termgames.games.berg.versus import BergMatch
from termgames.i18n import _


def board_state(race: Race | BergMatch, you: Cell, others: list[Cell], coins: int) -> State:
    return {
        "rows": race.terrain.ground_rows(),
        "coins": sorted(race.coins),
        "blue": race.blue,
        "you": you,
        "bill": race.bill.cell,
        "bob": race.bob.cell,
        "others": others,
        "your_coins": coins,
        "bobs_coins": race.bob_coins,
    }


def legal_moves(runner: Runner) -> list[str]:
    return [*filter(runner.is_open, DIRECTIONS), "stop"]


def move_refusal(action: str, runner: Runner) -> str | None:
    if action in DIRECTIONS and not runner.is_open(action):
        return _("that way is blocked")
    return "" if action in (*DIRECTIONS, "start", "stop") else None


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

    def begin(self, clock: Clock) -> None:
        """Skip the pauses and countdowns."""
        while not self.game.outcome and not self._is_running:
            if not clock.act("start"):
                clock.advance(self.game.wake_at or 0)

    def advance(self, clock: Clock) -> None:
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

    def state(self) -> State:
        return super().state() | {"coins_to_come": self.game.coins_left - len(self.game.coins)}


class TourAdapter(RaceAdapter[Tour]):
    @property
    def race(self) -> Heat:
        return self.game.race

    def state(self) -> State:
        heat = self.race
        return super().state() | {
            "heat": heat.number,
            "lives": self.game.lives,
            "star": heat.star,
            "points_to_par": max(0, heat.par - heat.score),
            "chain": heat.chain,
            "chain_until": heat.chain_until,
            "frozen_until": heat.frozen_until,
        }


class VersusAdapter(MatchAdapter[BergMatch]):
    def state(self) -> State:
        game = self.game
        you, *others = (game.runners[seat].cell for seat in (self.seat, *self.other_seats))
        return board_state(game, you, others, game.coins_of[self.seat]) | super().state()

    def actions(self) -> list[str]:
        return legal_moves(self.game.runners[self.seat])

    def refusal(self, action: str) -> str | None:
        return move_refusal(action, self.game.runners[self.seat])
