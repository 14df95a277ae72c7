"""The rules of Corre Berg."""

from typing import Literal, NamedTuple

from termgames.engine.game import Game
from termgames.engine.grid import DIRECTIONS, Cell, manhattan
from termgames.engine.rng import Rng
from termgames.games.berg.closest_pair import closest_pair
from termgames.games.berg.options import BergOptions
from termgames.games.berg.paths import cheapest_path
from termgames.games.berg.runner import Runner
from termgames.games.berg.start import lay_out
from termgames.games.berg.terrain import BERG, BILL, BOB


class Pace(NamedTuple):
    bill_ms: int
    bob_ms: int


PACES = {"easy": Pace(380, 300), "normal": Pace(290, 255), "hard": Pace(195, 195)}
BOB_GAIN_PER_OWN_COIN_MS, BOB_GAIN_PER_BERG_COIN_MS = 10, 20
BOB_FASTEST_MS = 60
BOB_UNOPPOSED_MS, BOB_UNOPPOSED_STRIDE = 40, 4  # strides of several cells need fewer frames
COUNTDOWN_MS = 5000
HELD_ON_EASY_MS = 3000
WIN_BONUS = 10
FAR_ROUTE = 60  # cells


class Pickup(NamedTuple):
    at: int
    cell: Cell
    by: Literal["berg", "bob"]


class Enemy:
    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.route: list[Cell] = []
        self.due: int | None = None

    def step(self) -> None:
        if self.route:
            self.cell = self.route.pop(0)


class BergGame(Game):
    def __init__(self, options: BergOptions, rng: Rng, version: int) -> None:
        self.terrain, coins = lay_out(options, rng)
        self.coins = set(coins)
        self.berg = Runner(self.terrain, self.terrain.start_of(BERG), glides=not options.step)
        self.bill = Enemy(self.terrain.start_of(BILL))
        self.bob = Enemy(self.terrain.start_of(BOB))
        self.berg_coins = self.bob_coins = 0
        self.starts_at: int | None = None
        self.racing = False
        self.held_until = 0
        self.caught_for_good = False
        self.pickup: Pickup | None = None
        self.pace = PACES[options.difficulty]
        self._forgiving = options.difficulty == "easy"
        self._aim_bob()
        self._aim_bill()

    @property
    def bob_ms(self) -> int:
        if self.caught_for_good:
            return BOB_UNOPPOSED_MS
        gain = BOB_GAIN_PER_OWN_COIN_MS * self.bob_coins
        gain += BOB_GAIN_PER_BERG_COIN_MS * self.berg_coins
        return max(BOB_FASTEST_MS, self.pace.bob_ms - gain)

    def act(self, action: str, now: int) -> bool:
        if action == "start" and not self.racing:
            self._start_at(now + COUNTDOWN_MS if self.starts_at is None else now)
            changed = True
        elif self.starts_at is None or self.caught_for_good:
            return False
        elif action == "stop":
            changed = self.berg.stop()
        else:
            changed = action in DIRECTIONS and self.berg.steer(action, now)
        if changed:
            self._schedule(now)
        return changed

    def at_stake(self) -> bool:
        return False  # a race takes seconds, and one key restarts it

    def wake(self, now: int) -> None:
        if not self.racing:
            self.racing = now == self.starts_at
        elif self.berg.due == now:
            self._move_berg(now)
        elif self.bill.due == now:
            self._move_bill(now)
        else:
            self._move_bob(now)
        self._schedule(now)

    def _start_at(self, time: int) -> None:
        self.starts_at = time
        self.berg.hold_until(time)
        self.bill.due, self.bob.due = time + self.pace.bill_ms, time + self.bob_ms

    def _schedule(self, now: int) -> None:
        if self.racing:
            times = self.berg.due, self.bill.due, self.bob.due
            self.wake_at = min(time for time in times if time is not None)
        elif self.starts_at is not None:  # the countdown's next whole second
            self.wake_at = self.starts_at - max(0, self.starts_at - now - 1) // 1000 * 1000

    def _move_berg(self, now: int) -> None:
        self.berg.step(now)
        if self.berg.cell in self.coins:
            self.berg_coins += 1
            self.score += 1
            self._take(Pickup(now, self.berg.cell, "berg"))
        self._catch_if_met(now)

    def _move_bill(self, now: int) -> None:
        self._aim_bill()
        self.bill.step()
        self.bill.due = now + self.pace.bill_ms
        self._catch_if_met(now)

    def _move_bob(self, now: int) -> None:
        stride = BOB_UNOPPOSED_STRIDE if self.caught_for_good else 1
        for _cell in range(stride):
            self.bob.step()
            if self.bob.cell in self.blue:
                self.bob_coins += 1
                self._take(Pickup(now, self.bob.cell, "bob"))
                break
        self.bob.due = now + stride * self.bob_ms

    def _catch_if_met(self, now: int) -> None:
        if self.bill.cell != self.berg.cell or self.outcome:
            return
        self.berg.stop()
        self.bill.route = []
        if self._forgiving:
            self.held_until = now + HELD_ON_EASY_MS
            self.berg.hold_until(self.held_until)
            self.bill.cell = self.terrain.start_of(BILL)
            self.bill.due = self.held_until + self.pace.bill_ms
        else:
            self.caught_for_good = True
            self.bill.due = None

    def _take(self, pickup: Pickup) -> None:
        self.pickup = pickup
        self.coins.remove(pickup.cell)
        self._aim_bob()
        if self.coins:
            return
        if self.berg_coins > self.bob_coins:
            self.outcome = "win"
            self.score += WIN_BONUS
        else:
            self.outcome = "draw" if self.berg_coins == self.bob_coins else "loss"

    def _aim_bob(self) -> None:
        # Only when a coin goes: choosing afresh at each step could make him pace for ever.
        bob = self.bob
        self.blue: tuple[Cell, ...] = closest_pair(self.coins)
        target = min(self.blue, key=lambda coin: manhattan(coin, bob.cell), default=bob.cell)
        if bob.route[-1:] != [target]:
            bob.route = cheapest_path(self.terrain, bob.cell, target)

    def _aim_bill(self) -> None:
        route, berg = self.bill.route, self.berg.cell
        # Far away on a large map, a few steps of Berg's are not worth a new search.
        slack = len(route) // 8 if len(route) > FAR_ROUTE else 0
        if not route or manhattan(route[-1], berg) > slack:
            self.bill.route = cheapest_path(self.terrain, self.bill.cell, berg)
