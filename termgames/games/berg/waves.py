"""The default race, whose coins come in waves. Records depend on every number here."""

from collections.abc import Collection, Sequence
from functools import partial
from heapq import nsmallest

from termgames.engine.game import Rng
from termgames.engine.grid import Cell, manhattan
from termgames.games.berg.options import IN_WAVES, RaceOptions, has_own_coins
from termgames.games.berg.race import Pace, Pickup, SingleRace, bobs_step_ms
from termgames.games.berg.terrain import Terrain, terrain_of

HEAPS = 5, 1, 1  # A wave brings heaps of this many coins.
SPOTS_PER_COIN = 4  # A heap is scattered over this many cells for each of its coins.
STRAGGLERS = 2  # The next wave lands once only this many coins are left on the ground.
PACES = {"easy": Pace(480, 310), "normal": Pace(360, 190), "hard": Pace(260, 170)}
RED_POINTS = 10
BLUE_POINTS = 20  # Each blue coin of a streak is worth this much more than the one before.
LONGEST_STREAK = 5
WIN_POINTS = 200


def single_race(options: RaceOptions, rng: Rng) -> SingleRace:
    """The race in waves, unless the player or the map has said how many coins there are."""
    if options.coins == IN_WAVES and not has_own_coins(options.map):
        return WaveRace(options, rng)
    return SingleRace(options, rng)


def new_wave(spots: Sequence[Cell], taken: Collection[Cell], rng: Rng) -> list[Cell]:
    """The cells for a wave's coins. Races on one seed get their heaps in the same places."""
    wave: list[Cell] = []
    for size in HEAPS:
        middle = rng.choice(spots)
        free = (cell for cell in spots if cell not in taken and cell not in wave)
        near = nsmallest(SPOTS_PER_COIN * size, free, key=partial(manhattan, middle))
        wave += rng.sample(near, min(size, len(near)))
    return wave


class WaveRace(SingleRace):
    wave = 1
    wave_landed_at = 0
    spoils = 0  # Berg has taken this many blue coins.
    streak = 0  # He has taken this many of them since Bob last got a coin.
    gain = 0  # His latest coin scored this.

    @property
    def coins_left(self) -> int:
        return len(self.coins) + self._to_come

    @property
    def bob_ms(self) -> int:
        return bobs_step_ms(self.pace.bob_ms, self._total, self.bob_coins, self.berg_coins)

    def _set_up(self, options: RaceOptions, rng: Rng) -> tuple[Terrain, list[Cell], Pace]:
        terrain = terrain_of(options.map, rng)
        spots = terrain.coin_spots
        self._rng = rng
        stragglers = rng.sample(spots, min(STRAGGLERS, len(spots)))
        self.landed = new_wave(spots, stragglers, rng)  # The latest wave brought these coins.
        self._total = STRAGGLERS + sum(HEAPS) * options.waves
        self._to_come = self._total - len(stragglers) - len(self.landed)
        return terrain, stragglers + self.landed, PACES[options.difficulty]

    def _take(self, pickup: Pickup) -> None:
        if self._to_come and len(self.coins) - 1 <= STRAGGLERS:
            wave = new_wave(self.terrain.coin_spots, self.coins, self._rng)
            self.landed = wave[: self._to_come]
            self._to_come -= len(self.landed)
            self.coins.update(self.landed)
            self.wave += 1
            self.wave_landed_at = pickup.at
        super()._take(pickup)

    def _taken(self, pickup: Pickup) -> None:
        if pickup.by == "bob":
            self.streak = 0
        elif pickup.was_blue:
            self.spoils += 1
            self.streak = min(LONGEST_STREAK, self.streak + 1)
            self._earn(BLUE_POINTS * self.streak)
        else:
            self._earn(RED_POINTS)
        self._judge()

    def _earn(self, points: int) -> None:
        self.gain = points
        self.score += points

    def _final_score(self) -> int:
        return self.score + (WIN_POINTS if self.outcome == "win" else 0)
