"""What a bot sees of Corre Berg."""

from termgames.engine.bot import BotLink, Clock, MatchLink, State
from termgames.engine.grid import DIRECTIONS, Cell
from termgames.games.berg.race.base import Race
from termgames.games.berg.rules import BergGame, race_of
from termgames.games.berg.runner import STEP_MS, Runner
from termgames.games.berg.tour.rules import Tour
from termgames.games.berg.versus.rules import BergMatch
from termgames.i18n import _


def _board(race: Race | BergMatch, you: Cell, others: list[Cell], coins: int) -> State:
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


def _objection(action: str, runner: Runner) -> str | None:
    if action in DIRECTIONS and not runner.is_open(action):
        return _("that way is blocked")
    return "" if action in (*DIRECTIONS, "start", "stop") else None


class BergLink(BotLink[BergGame]):
    def state(self) -> State:
        game, race = self.game, race_of(self.game)
        state = _board(race, race.berg.cell, [], race.berg_coins)
        if isinstance(game, Tour):
            heat = game.race
            state |= {"heat": heat.number, "lives": game.lives, "star": heat.star}
            state |= {
                "chain": heat.chain,
                "chain_until": heat.chain_until,
                "frozen_until": heat.frozen_until,
            }
        return state

    def objection(self, action: str) -> str | None:
        return _objection(action, race_of(self.game).berg)

    def begin(self, clock: Clock) -> None:
        """Skip the pauses and countdowns."""
        while not self.game.outcome and not self._is_running:
            if not clock.act("start"):
                clock.advance(self.game.wake_at or 0)

    def go_on(self, clock: Clock) -> None:
        """To the last moment before his next step, which a turn would still change."""
        clock.advance(clock.now + 1)
        berg = race_of(self.game).berg
        rests = berg.rested_at > clock.now
        clock.advance((berg.due or (berg.rested_at if rests else clock.now + STEP_MS)) - 1)
        self.begin(clock)

    @property
    def _is_running(self) -> bool:
        return race_of(self.game).racing and not race_of(self.game).outcome


class VersusLink(MatchLink[BergMatch]):
    def state(self) -> State:
        game = self.game
        you, *others = (runner.cell for runner in game.runners)
        return _board(game, you, others, game.coins_of[0]) | super().state()

    def objection(self, action: str) -> str | None:
        return _objection(action, self.game.runners[0])
