"""The rules of a race over one map: alone, in both versions, and in the course."""

from abc import abstractmethod
from typing import Literal, NamedTuple

from termgames.engine.game import Game, Lap, Rng
from termgames.engine.grid import DIRECTIONS, Cell, beside, manhattan
from termgames.engine.levels import stars_for
from termgames.errors import BadInput
from termgames.games.berg.course_maps import MAPS
from termgames.games.berg.enemies import cheapest_path, closest_pair
from termgames.games.berg.options import (
    IN_WAVES,
    USUAL_COINS,
    CourseOptions,
    RaceOptions,
    has_own_coins,
)
from termgames.games.berg.terrain import (
    BERG,
    BILL,
    BOB,
    LEAST_COIN_SPOTS,
    Terrain,
    shared_terrain,
    terrain_of,
)
from termgames.i18n import _

# How Berg moves. Terminals report no key release, so he glides until he is blocked or told to stop.
STEP_MS = 133
TURN_MEMORY = 3  # A turn is tried on the cell where it is pressed, and on two more.


class Stride(NamedTuple):
    """Somebody's latest step, which the picture shows them taking."""

    step: Cell = (0, 0)
    at: int = 0


class Runner:
    """Somebody on foot, who is steered by a player."""

    def __init__(self, terrain: Terrain, cell: Cell, glides: bool) -> None:
        self.cell = cell
        self.due: int | None = None  # His next step comes at this game time.
        self._terrain = terrain
        self._glides = glides
        self._heading: str | None = None
        self._turn: str | None = None
        self._turn_tries = 0
        self.rested_at = 0
        self.stride = Stride()

    def steer(self, direction: str, now: int) -> bool:
        if direction == (self._turn or self._heading) and self._turn_tries in (0, TURN_MEMORY):
            return False
        if self._heading is None and not self.is_open(direction):
            return False
        self._turn = direction
        self._turn_tries = TURN_MEMORY
        if self.due is None:
            self.due = max(now, self.rested_at)
        return True

    def stop(self) -> bool:
        was_moving = self.due is not None
        self._heading = None
        self._turn = None
        self.due = None
        self._turn_tries = 0
        return was_moving

    def hold_until(self, time: int) -> None:
        """Keep him still. A direction pressed meanwhile is taken afterwards."""
        self.rested_at = time
        if self.due is not None:
            self.due = time

    def step(self, now: int) -> None:
        if self._turn and self.is_open(self._turn):
            self._heading = self._turn
            self._turn_tries = 0
        self._turn_tries = max(0, self._turn_tries - 1)
        if not self._turn_tries:
            self._turn = None
        if not (self._heading and self.is_open(self._heading)):
            self.stop()
            return
        self.cell = beside(self.cell, self._heading)
        self.stride = Stride(DIRECTIONS[self._heading], now)
        self.due = self.rested_at = now + STEP_MS
        if not self._glides:
            self.stop()

    def is_open(self, direction: str) -> bool:
        return self._terrain.walkable(beside(self.cell, direction))


def check(options: RaceOptions) -> None:
    # The usual number of coins gives way to a small map.
    if has_own_coins(options.map) or options.coins in (USUAL_COINS, IN_WAVES):
        return
    if isinstance(options.map, str):
        space = LEAST_COIN_SPOTS
    else:
        space = _space(options.map["rows"])
    if options.coins > space:
        message = _("--coins {coins} is too many: this map has room for {space}")
        raise BadInput(message.format(coins=options.coins, space=space))


def lay_out(options: RaceOptions, rng: Rng) -> tuple[Terrain, list[Cell]]:
    terrain = terrain_of(options.map, rng)
    if drawn := terrain.drawn_coins():
        return terrain, drawn
    return terrain, rng.sample(terrain.coin_spots, min(options.coins, len(terrain.coin_spots)))


def _space(rows: list[str]) -> int:
    return len(shared_terrain(*rows).coin_spots)


# One race over one map: how the three move. What a catch or a coin leads to is left open.
class Pace(NamedTuple):
    bill_ms: int
    bob_ms: int


BOB_GAIN_PER_OWN_COIN_MS = 10
BOB_GAIN_PER_BERG_COIN_MS = 20
BOB_FASTEST_MS = 60
COUNTDOWN_MS = 5000
FAR_ROUTE_CELLS = 60


class Pickup(NamedTuple):
    at: int
    cell: Cell
    by: Literal["berg", "bob"]
    was_blue: bool


class Enemy:
    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.route: list[Cell] = []
        self.due: int | None = None
        self.stride = Stride()

    def step(self, now: int) -> None:
        if self.route:
            x, y = self.cell
            self.cell = self.route.pop(0)
            self.stride = Stride((self.cell[0] - x, self.cell[1] - y), now)

    def send_to(self, cell: Cell) -> None:
        self.cell = cell
        self.route = []
        self.stride = Stride()


def aim_at_closest_pair(bob: Enemy, terrain: Terrain, coins: set[Cell]) -> tuple[Cell, ...]:
    """Route Bob to the closest pair of coins, and return that pair.

    Call it only when a coin goes: choosing at each step could make him pace for ever.
    """
    blue = closest_pair(coins)
    target = min(blue, key=lambda coin: manhattan(coin, bob.cell), default=bob.cell)
    if bob.route[-1:] != [target]:
        bob.route = cheapest_path(terrain, bob.cell, target)
    return blue


def bobs_step_ms(first_ms: int, total: int, own: int, others: int) -> int:
    """How long Bob's step takes in a heat. He speeds up as much over a heat of any size."""
    return first_ms * (3 * total - own - 2 * others) // (3 * total)


class Race(Game):
    """Berg, Bill, Bob and the coins on one map."""

    def __init__(self, terrain: Terrain, coins: list[Cell], pace: Pace, glides: bool) -> None:
        self.terrain = terrain
        self.coins = set(coins)
        self.pace = pace
        self.berg = Runner(terrain, terrain.start_of(BERG), glides)
        self.bill = Enemy(terrain.start_of(BILL))
        self.bob = Enemy(terrain.start_of(BOB))
        self.berg_coins = 0
        self.bob_coins = 0
        self.starts_at: int | None = None
        self.held_until = 0
        self.caught_for_good = False
        self.caught_at: int | None = None  # Only the latest catch is kept.
        self.pickup: Pickup | None = None
        self.takers: list[str] = []  # Each coin that is taken adds who took it.
        self._aim_bob()
        self._aim_bill()

    @property
    def fate(self) -> object:
        return self.outcome, self.held_until, self.caught_for_good

    @property
    def cause(self) -> str:
        return "caught" if self.caught_for_good else "coins"

    @property
    def racing(self) -> bool:
        return self.lap is not None

    @property
    def prey(self) -> Cell:
        """Where Bill is heading."""
        return self.berg.cell

    @property
    def coins_left(self) -> int:
        return len(self.coins)

    @property
    def leader(self) -> Literal["berg", "bob"] | None:
        """Whoever has a lead that the coins left cannot undo."""
        lead = self.berg_coins - self.bob_coins
        if abs(lead) <= self.coins_left:
            return None
        if lead > 0:
            return "berg"
        return "bob"

    @property
    def blue_in_reach(self) -> list[Cell]:
        """The blue coins that Berg could get to before Bob takes one."""
        if self.bob.due is None:
            return []
        bob_arrives = self.bob.due + (len(self.bob.route) - 1) * self.bob_ms
        first_step = self.berg.due or max(self.berg.rested_at, self.bob.due - self.bob_ms)
        steps = (bob_arrives - first_step) // STEP_MS + 1
        return self.terrain.within(steps, self.berg.cell, self.blue)

    @property
    def bob_ms(self) -> int:
        gain = BOB_GAIN_PER_OWN_COIN_MS * self.bob_coins
        gain += BOB_GAIN_PER_BERG_COIN_MS * self.berg_coins
        return max(BOB_FASTEST_MS, self.pace.bob_ms - gain)

    def act(self, action: str, now: int) -> bool:
        if action == "start" and not self.racing:
            self.count_down(now, COUNTDOWN_MS if self.starts_at is None else 0)
            return True
        if self.starts_at is None and action in DIRECTIONS:
            self.count_down(now, COUNTDOWN_MS)
            self.berg.steer(action, now)
            return True
        if self.starts_at is None or self.caught_for_good:
            return False
        if action == "stop":
            changed = self.berg.stop()
        else:
            changed = action in DIRECTIONS and self.berg.steer(action, now)
        if changed:
            self._schedule(now)
        return changed

    def wake(self, now: int) -> None:
        if not self.racing:
            self.lap = Lap(1, now) if now == self.starts_at else None
        elif self.berg.due == now:
            self._move_berg(now)
        elif self.bill.due == now:
            self._move_bill(now)
        else:
            self._move_bob(now)
        self._schedule(now)

    def count_down(self, now: int, ms: int) -> None:
        self.starts_at = time = now + ms
        self.berg.hold_until(time)
        self.bill.due = time + self.pace.bill_ms
        self.bob.due = time + self.bob_ms
        self._schedule(now)

    @abstractmethod
    def _caught(self, now: int) -> None: ...

    @abstractmethod
    def _taken(self, pickup: Pickup) -> None: ...

    def _schedule(self, now: int) -> None:
        if self.racing:
            times = self.berg.due, self.bill.due, self.bob.due
            self.wake_at = min(time for time in times if time is not None)
        elif self.starts_at is not None:  # Wake at the countdown's next whole second.
            self.wake_at = self.starts_at - max(0, self.starts_at - now - 1) // 1000 * 1000

    def _move_berg(self, now: int) -> None:
        self.berg.step(now)
        if self.berg.cell in self.coins:
            self.berg_coins += 1
            self._take(Pickup(now, self.berg.cell, "berg", self.berg.cell in self.blue))
        self._catch_if_met(now)

    def _move_bill(self, now: int) -> None:
        self._aim_bill()
        self.bill.step(now)
        self.bill.due = now + self.pace.bill_ms
        self._catch_if_met(now)

    def _move_bob(self, now: int) -> None:
        stride = self._bobs_stride()
        for _cell in range(stride):
            self.bob.step(now)
            if self.bob.cell in self.blue:
                self.bob_coins += 1
                self._take(Pickup(now, self.bob.cell, "bob", was_blue=True))
                break
        self.bob.due = now + stride * self.bob_ms

    def _bobs_stride(self) -> int:
        return 1

    def _catch_if_met(self, now: int) -> None:
        if self.bill.cell == self.berg.cell and not self.outcome:
            self.berg.stop()
            self.bill.route = []
            self.caught_at = now
            self._caught(now)

    def _hold(self, until: int) -> None:
        """Hold Berg where he is for a while, and send Bill home."""
        self.held_until = until
        self.berg.hold_until(until)
        self.bill.send_to(self.terrain.start_of(BILL))
        self.bill.due = until + self.pace.bill_ms

    def _take(self, pickup: Pickup) -> None:
        self.pickup = pickup
        self.takers.append(pickup.by)
        self.coins.remove(pickup.cell)
        self._aim_bob()
        self._taken(pickup)

    def _aim_bob(self) -> None:
        self.blue = aim_at_closest_pair(self.bob, self.terrain, self.coins)

    def _aim_bill(self) -> None:
        route = self.bill.route
        berg = self.berg.cell
        # Far away on a large map, a few steps of Berg's are not worth a new search.
        slack = len(route) // 8 if len(route) > FAR_ROUTE_CELLS else 0
        if not route or manhattan(route[-1], berg) > slack:
            self.bill.route = cheapest_path(self.terrain, self.bill.cell, berg)


SPRINT_PACES = {"easy": Pace(380, 300), "normal": Pace(290, 255), "hard": Pace(195, 195)}
HELD_ON_EASY_MS = 3000
WIN_BONUS = 10
_BOB_UNOPPOSED_MS = 40
_BOB_UNOPPOSED_STRIDE = 4


class SingleRace(Race):
    """A race that ends as soon as it is decided. The winner takes the coins that are left."""

    def __init__(self, options: RaceOptions, rng: Rng) -> None:
        super().__init__(*self._set_up(options, rng), glides=not options.step)
        self._forgiving = options.difficulty == "easy"

    def at_stake(self) -> bool:
        return False  # A race is short, and one key restarts it.

    def _set_up(self, options: RaceOptions, rng: Rng) -> tuple[Terrain, list[Cell], Pace]:
        return *lay_out(options, rng), SPRINT_PACES[options.difficulty]

    def _caught(self, now: int) -> None:
        if self._forgiving:
            self._hold(now + HELD_ON_EASY_MS)
        else:
            self.caught_for_good = True
            self.bill.due = None
            self._judge()

    def _taken(self, pickup: Pickup) -> None:
        self.score = self.berg_coins
        self._judge()

    def _judge(self) -> None:
        if self.leader == "berg":
            self.berg_coins += self.coins_left
        elif self.leader == "bob" or self.caught_for_good:
            self.bob_coins += self.coins_left
        elif self.coins:
            return
        self._count()

    def _count(self) -> None:
        lead = self.berg_coins - self.bob_coins
        if lead > 0:
            self.outcome = "win"
        elif lead:
            self.outcome = "loss"
        else:
            self.outcome = "draw"
        self.score = self._final_score()

    def _final_score(self) -> int:
        return self.berg_coins + (WIN_BONUS if self.outcome == "win" else 0)


class SingleRaceV1(SingleRace):
    """A race that goes on to the last coin. Records depend on it, so it never changes."""

    @property
    def bob_ms(self) -> int:
        return _BOB_UNOPPOSED_MS if self.caught_for_good else super().bob_ms

    def _bobs_stride(self) -> int:
        return _BOB_UNOPPOSED_STRIDE if self.caught_for_good else 1

    def _judge(self) -> None:
        if not self.coins:
            self._count()


# A race of the course. Its score is its stars, which Berg's coins earn.
PACE = Pace(bill_ms=290, bob_ms=255)


class CourseRace(Race):
    latest_star_at = 0

    def __init__(self, options: CourseOptions, rng: Rng) -> None:
        self.note, self.goals, drawing = MAPS[options.entry]
        terrain = Terrain(drawing.split())
        super().__init__(terrain, terrain.drawn_coins(), PACE, glides=True)

    def at_stake(self) -> bool:
        return False

    def _caught(self, now: int) -> None:
        self.caught_for_good = True
        self._finish()

    def _taken(self, pickup: Pickup) -> None:
        if (stars := stars_for(self.berg_coins, self.goals)) > self.score:
            self.score = stars
            self.latest_star_at = pickup.at
        if stars == stars_for(self.berg_coins + len(self.coins), self.goals):
            self._finish()  # No further star can be had.

    def _finish(self) -> None:
        self.outcome = "win" if self.score else "loss"
