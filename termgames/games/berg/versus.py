"""A match of runners, and the computer as a rival. They step together, so no seat is first."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from termgames.engine.game import Rival, Rng
from termgames.engine.grid import DIRECTIONS, Cell, around, beside, manhattan
from termgames.engine.levels import check_match_size
from termgames.engine.match import Match, best_of
from termgames.errors import BadInput
from termgames.games.berg.enemies import cheapest_path
from termgames.games.berg.options import VersusOptions
from termgames.games.berg.race import (
    STEP_MS,
    Enemy,
    Pace,
    Runner,
    aim_at_closest_pair,
    bobs_step_ms,
)
from termgames.games.berg.terrain import BILL, BOB, Terrain, generate, shared_terrain
from termgames.i18n import _

# A match of runners, against each other and Bob. They step together, so none has the edge.
COINS = 99
COINS_IN_SIGHT = 25
LEAST_SPACE = 40  # A map must have this much free grass.
HELD_MS = 3000
PACE = Pace(bill_ms=300, bob_ms=300)


class _Spots(tuple[Cell, ...]):
    """The cells that a coin can come on."""

    def __deepcopy__(self, memo: object) -> _Spots:
        return self  # The spots never change, and a match is copied at every late key.


def check(options: VersusOptions) -> None:
    if not isinstance(options.map, str):
        check_match_size(options.map)
        if len(shared_terrain(*options.map["rows"]).coin_spots) < LEAST_SPACE:
            raise BadInput(_("a match needs {count} cells of free grass", count=LEAST_SPACE))


class BergMatch(Match):
    """The runners start far apart, and a new coin follows each that is taken, while they last."""

    step_ms = STEP_MS
    all_coins = COINS
    coins_in_sight = COINS_IN_SIGHT

    def __init__(self, options: VersusOptions, rng: Rng) -> None:
        self._glides = not options.step
        map = options.map
        self._terrain = None if isinstance(map, str) else shared_terrain(*map["rows"])
        super().__init__(options, rng)

    @property
    def position(self) -> tuple[object, ...]:
        return *super().position, [each.cell for each in self.runners], self.coins_of

    @property
    def richest(self) -> list[int]:
        return best_of(self.seats, self.coins_of.__getitem__)

    @property
    def prey(self) -> Cell:
        """Where Bill is heading: to the nearest of those with the most coins."""
        cells = [self.runners[seat].cell for seat in self.richest]
        return min(cells, key=lambda cell: (manhattan(cell, self.bill.cell), cell))

    @property
    def coins_left(self) -> int:
        return len(self.coins) + self._supply

    def _lay_out(self) -> None:
        self.terrain = terrain = self._terrain or Terrain(generate(self._rng))
        starts = self._rng.sample(self._starts(), len(self.seats))
        self.runners = [Runner(terrain, cell, self._glides) for cell in starts]
        self.bill = Enemy(terrain.start_of(BILL))
        self.bob = Enemy(terrain.start_of(BOB))
        self._spots = _Spots(cell for cell in terrain.coin_spots if cell not in starts)
        self.coins = set(self._rng.sample(self._spots, self.coins_in_sight))
        self._supply = self.all_coins - self.coins_in_sight
        self.coins_of = [0] * len(starts)
        self.bob_coins = 0
        self.held_until = [0] * len(starts)
        # Each seat last scored on this cell, at this time.
        self.pickups: dict[int, tuple[Cell, int]] = {}
        self._aim_bob()

    def _starts(self) -> list[Cell]:
        """A cell for each seat: as far from the others as can be, and not near Bill."""
        bill = self.terrain.start_of(BILL)
        spots = self.terrain.coin_spots
        safe = sorted(spots, key=lambda cell: manhattan(cell, bill))[len(spots) // 4 :]
        starts = [self._rng.choice(safe)]
        for _seat in self.seats[1:]:
            starts.append(max(safe, key=lambda cell: min(manhattan(cell, s) for s in starts)))
        return starts

    def _act(self, seat: int, action: str, now: int) -> bool:
        runner = self.runners[seat]
        if action == "stop":
            return runner.stop()
        return action in DIRECTIONS and runner.steer(action, now)

    def _run(self, now: int) -> None:
        if now == self.began:
            self.bill.due = now + PACE.bill_ms
            self.bob.due = now + PACE.bob_ms
        if (since := (now - self.began) % STEP_MS) == 0:
            self._move_runners(now)
        if now == self.bill.due:
            self._move_bill(now)
        if now == self.bob.due:
            self._move_bob(now)
        self._catch(now)
        self.wake_at = min(now + STEP_MS - since, self.bill.due or 0, self.bob.due or 0)
        *_rest, second, first = sorted([*self.coins_of, self.bob_coins])
        if first - second > self.coins_left or not self.coins:
            self._end_heat(self.richest if max(self.coins_of) == first else [], now)

    def _move_runners(self, now: int) -> None:
        self.move_count += 1
        for seat, runner in enumerate(self.runners):
            if runner.due is not None and now >= self.held_until[seat]:
                runner.step(now)
            if runner.cell in self.coins:
                self.coins_of[seat] += 1
                self.pickups[seat] = runner.cell, now
        if taken := self.coins.intersection(runner.cell for runner in self.runners):
            self._take(taken)

    def _move_bill(self, now: int) -> None:
        bill = self.bill
        bill.route = cheapest_path(self.terrain, bill.cell, self.prey)
        bill.due = now + PACE.bill_ms
        bill.step(now)

    def _move_bob(self, now: int) -> None:
        self.bob.step(now)
        if self.bob.cell in self.blue:
            self.bob_coins += 1
            self._take({self.bob.cell})
        others = self.all_coins - self.coins_left - self.bob_coins
        self.bob.due = now + bobs_step_ms(PACE.bob_ms, self.all_coins, self.bob_coins, others)

    def _take(self, coins: set[Cell]) -> None:
        self.coins -= coins
        while self._supply and len(self.coins) < self.coins_in_sight:
            taken = {*self.coins, self.bob.cell, *(runner.cell for runner in self.runners)}
            self.coins.add(self._rng.choice([cell for cell in self._spots if cell not in taken]))
            self._supply -= 1
        self._aim_bob()

    def _end_heat(self, winners: list[int], now: int) -> None:
        if not self.is_forecast:  # A late key could still change who wins.
            super()._end_heat(winners, now)

    def _catch(self, now: int) -> None:
        if self.is_forecast:  # A late key could still get a runner away.
            return
        free = (seat for seat in self.seats if now >= self.held_until[seat])
        met = [seat for seat in free if self.runners[seat].cell == self.bill.cell]
        for seat in met:
            self.runners[seat].stop()
            self.held_until[seat] = now + HELD_MS
        if met:
            self.falls += 1
            self.bill.send_to(self.terrain.start_of(BILL))
            self.bill.due = now + HELD_MS + PACE.bill_ms

    def _aim_bob(self) -> None:
        self.blue = aim_at_closest_pair(self.bob, self.terrain, self.coins)


class BergMatchV1(BergMatch):
    """The first version of the rules: the runners start together, with all the coins in sight."""

    all_coins = 49
    coins_in_sight = 49

    def _starts(self) -> list[Cell]:
        return list(self.terrain.within_reach)[: len(self.seats)]


class Profile(NamedTuple):
    lag: int  # The rival sees Bill this many steps late.
    pauses: int  # With no coin in mind, it stands still on this many steps in a hundred.
    detours: int  # The rival passes over the nearest coin this many times in a hundred.
    caution: int  # The rival keeps this far from Bill.


PROFILES = {
    "easy": Profile(3, 53, 38, 1),
    "normal": Profile(2, 45, 30, 2),
    "hard": Profile(1, 32, 20, 2),
}


class BergRival(Rival[BergMatch]):
    def __init__(self, game: BergMatch, seat: int, skill: str, rng: Rng) -> None:
        super().__init__(game, seat, skill, rng)
        self._profile = PROFILES[skill]
        self._bill_at = deque[Cell](maxlen=self._profile.lag + 1)
        self._goal: Cell | None = None
        self._move_count = 0

    def choose(self, now: int) -> str | None:
        game = self.game
        if game.move_count == self._move_count or not game.can_move(self.seat):
            return None
        here = game.runners[self.seat].cell
        self._move_count = game.move_count
        self._bill_at.append(game.bill.cell)
        if self._goal not in game.coins and self.rng.below(100) < self._profile.pauses:
            return "stop"
        steps = self._explore(here)
        if self._goal not in game.coins or self._goal not in steps:
            nearest = [cell for cell in steps if cell in game.coins][:2]
            on_a_whim = self.rng.below(100) < self._profile.detours
            self._goal = nearest[-1 if on_a_whim else 0] if nearest else None
        if (cell := self._goal) is None:
            ways = filter(game.runners[self.seat].is_open, DIRECTIONS)
            return max(ways, key=lambda way: manhattan(beside(here, way), self._bill_at[0]))
        while steps[cell] > 1:
            cell = min((each for each in around(cell) if each in steps), key=steps.__getitem__)
        return next((way for way in DIRECTIONS if beside(here, way) == cell), None)

    def _explore(self, start: Cell) -> dict[Cell, int]:
        """The steps to each cell that is clear of Bill, until it has seen enough coins."""
        game = self.game
        bill = self._bill_at[0]
        steps = {start: 0}
        queue = [start]
        wanted = {self._goal} & game.coins
        unseen = 1 if wanted else 2
        for cell in queue:
            for each in around(cell):
                is_new = each not in steps and game.terrain.walkable(each)
                if is_new and manhattan(each, bill) > self._profile.caution:
                    steps[each] = steps[cell] + 1
                    queue.append(each)
                    unseen -= each in (wanted or game.coins)
            if unseen <= 0:
                break
        return steps
