"""The tour: heat after heat, each on a new map and faster, until three lives are gone."""

from collections.abc import Sequence
from typing import NamedTuple

from termgames.engine.game import Game, Lap, Rng
from termgames.engine.grid import Cell, manhattan
from termgames.games.berg.options import TourOptions
from termgames.games.berg.race import Pace, Pickup, Race, bobs_step_ms
from termgames.games.berg.terrain import BERG, Terrain, generate

LIVES = 3
# Each of these is multiplied by the number of the heat.
RED_WORTH = 2
BLUE_WORTH = 10
HEAT_BONUS = 25
CHAIN_MS = 1400
TOP_CHAIN = 9
FREEZE_MS = 2500
HELD_MS = 1200
STAR_FACTOR = 3  # The star multiplies the rest of the heat's coins by this.
# The enemies' level rises after each heat, and by far less if Berg has scored the heat's par.
FIRST_LEVEL = 10
RISE = 22
RISE_AFTER_PAR = 4
PAR_PER_COIN = 7  # The par is multiplied by the number of the heat.
VERDICT_MS = 1000
NEXT_COUNTDOWN_MS = 3000
STAR_DISTANCES = range(5, 17)  # The star is worth a detour, and within reach.


def coins_in(heat: int) -> int:
    """How many coins a heat has. The number is odd, so that no heat is drawn."""
    return min(41, 9 + 2 * heat)


def pace_of(level: int) -> Pace:
    return Pace(45_000 // (85 + level), 38_000 // (75 + level))


def chain_after(chain: int, in_time: bool, was_blue: bool) -> int:
    """The chain after a coin. Any coin keeps it alive, but only a blue one lengthens it."""
    return min(TOP_CHAIN, (chain if in_time and chain else 1) + was_blue)


class Gain(NamedTuple):
    at: int
    cell: Cell
    points: int


class Heat(Race):
    def __init__(self, number: int, level: int, rng: Rng, glides: bool) -> None:
        terrain = Terrain(generate(rng))
        spots = terrain.coin_spots
        coins = rng.sample(spots, coins_in(number))
        self.number = number
        self._total = len(coins)
        super().__init__(terrain, coins, pace_of(level), glides)
        self.level = level
        self.par: int = PAR_PER_COIN * number * len(coins)
        self.star: Cell | None = self._detour(spots, rng)
        self.frozen_until = 0
        self.catches = 0
        self.chain = 0
        self.chain_until = 0
        self.best_chain = 0
        self.gain: Gain | None = None

    @property
    def bob_ms(self) -> int:
        return bobs_step_ms(self.pace.bob_ms, self._total, self.bob_coins, self.berg_coins)

    def act(self, action: str, now: int) -> bool:
        if action == "start" and self.leader == "berg":
            self._win()  # He would rather not risk the rest.
            return True
        return super().act(action, now)

    def _detour(self, spots: Sequence[Cell], rng: Rng) -> Cell:
        """A cell for the star: away from the coins, yet within reach."""
        start = self.terrain.start_of(BERG)
        coins = self.coins
        near = [
            cell for cell in spots if cell not in coins and manhattan(cell, start) in STAR_DISTANCES
        ]
        lonely = sorted(near or spots, key=lambda c: -min(manhattan(c, coin) for coin in coins))
        return rng.choice(lonely[:20])

    def _move_berg(self, now: int) -> None:
        super()._move_berg(now)
        if self.berg.cell == self.star and not self.outcome:
            self.star = None
            self.frozen_until = now + FREEZE_MS
            self.bill.due = max(self.bill.due or 0, self.frozen_until)
            self.bob.due = self.frozen_until

    def _catch_if_met(self, now: int) -> None:
        if now >= max(self.frozen_until, self.held_until):
            super()._catch_if_met(now)

    def _caught(self, now: int) -> None:
        self.catches += 1
        self.chain = 0
        if self.leader == "berg":
            self._win()
        else:
            self._hold(now + HELD_MS)

    def _taken(self, pickup: Pickup) -> None:
        if pickup.by == "berg":
            self.chain = chain_after(self.chain, pickup.at <= self.chain_until, pickup.was_blue)
            self.chain_until = pickup.at + CHAIN_MS
            self.best_chain = max(self.best_chain, self.chain)
            worth = BLUE_WORTH if pickup.was_blue else RED_WORTH
            points = worth * self.number * self.chain * (1 if self.star else STAR_FACTOR)
            self.gain = Gain(pickup.at, pickup.cell, points)
            self.score = self.score + points
        if self.leader == "bob":
            self.outcome = "loss"
        elif not self.coins:
            self._win()

    def _win(self) -> None:
        self.outcome = "win"
        self.score += HEAT_BONUS * self.number


class Tour(Game):
    has_par = True

    def __init__(self, options: TourOptions, rng: Rng) -> None:
        self._rng = rng
        self._glides = not options.step
        self.last_heat = options.last_heat
        self.race = Heat(1, FIRST_LEVEL, rng, self._glides)
        self.lives = LIVES
        self.heats_won = 0
        self.best_chain = 0
        self.tally = 1
        self._lives_before = LIVES
        self._score_before = 0
        # Each has whether it was won, and its catches.
        self.earlier_heats: list[tuple[bool, int]] = []

    @property
    def fate(self) -> object:
        return self.outcome, self.lives, self.heats_won

    @property
    def cause(self) -> str:
        return "coins" if self.outcome == "win" or self.race.outcome == "loss" else "caught"

    def act(self, action: str, now: int) -> bool:
        taken = not self.race.outcome and self.race.act(action, now)
        if taken:
            self._follow(now)
        return taken

    def wake(self, now: int) -> None:
        if self.race.outcome:
            self._lives_before = self.lives
            self._score_before = self.score
            self.earlier_heats.append((self.race.outcome == "win", self.race.catches))
            self.race = Heat(
                self.race.number + 1, self.race.level + self._rise(), self._rng, self._glides
            )
            self.race.count_down(now, NEXT_COUNTDOWN_MS)
        else:
            self.race.wake(now)
        self._follow(now)

    def _rise(self) -> int:
        return RISE_AFTER_PAR if self.race.score >= self.race.par else RISE

    def _follow(self, now: int) -> None:
        heat = self.race
        self.score = self._score_before + heat.score
        self.tally = heat.number
        self.lives = self._lives_before - heat.catches - (heat.outcome == "loss")
        self.heats_won += heat.outcome == "win"
        self.best_chain = max(self.best_chain, heat.best_chain)
        self.wake_at = now + VERDICT_MS if heat.outcome else heat.wake_at
        if heat.lap:
            self.lap = Lap(heat.number, heat.lap.began)
        if self.lives <= 0:
            self.outcome = "loss"
        elif heat.outcome and heat.number == self.last_heat:
            self.outcome = "win"


class TourV1(Tour):
    """The first version of the rules, in which the enemies speed up alike after every heat."""

    has_par = False

    def _rise(self) -> int:
        return FIRST_LEVEL
