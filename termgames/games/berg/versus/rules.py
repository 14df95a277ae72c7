"""A match of runners, against each other and Bob. They step together, so none has the edge."""

from termgames.engine.grid import DIRECTIONS, manhattan
from termgames.engine.match import Match, best_of
from termgames.engine.rng import Rng
from termgames.games.berg import generator
from termgames.games.berg.enemies.paths import cheapest_path
from termgames.games.berg.options import BergOptions
from termgames.games.berg.race.base import Enemy, Pace, aim_at_closest_pair, bobs_step_ms
from termgames.games.berg.runner import STEP_MS, Runner
from termgames.games.berg.terrain import BERG, BILL, BOB, Terrain

COINS = 49
HELD_MS = 3000
PACE = Pace(bill_ms=300, bob_ms=300)


class BergMatch(Match):
    step_ms = STEP_MS

    def __init__(self, options: BergOptions, rng: Rng) -> None:
        self._glides = not options.step
        super().__init__(options, rng)

    @property
    def leaders(self) -> list[int]:
        return best_of(self.seats, self.coins_of.__getitem__)

    def _lay_out(self) -> None:
        self.terrain = terrain = Terrain(generator.generate(self._rng))
        nearest = list(terrain.reachable(terrain.start_of(BERG)))[: len(self.seats)]
        starts = self._rng.sample(nearest, len(nearest))
        self.runners = [Runner(terrain, cell, self._glides) for cell in starts]
        self.bill, self.bob = Enemy(terrain.start_of(BILL)), Enemy(terrain.start_of(BOB))
        spots = [cell for cell in terrain.coin_spots() if cell not in starts]
        self.coins = set(self._rng.sample(spots, COINS))
        self.coins_of, self.bob_coins = [0] * len(starts), 0
        self.held_until = [0] * len(starts)
        self._aim_bob()

    def _act(self, seat: int, action: str, now: int) -> bool:
        runner = self.runners[seat]
        if action == "stop":
            return runner.stop()
        return action in DIRECTIONS and runner.steer(action, now)

    def _run(self, now: int) -> None:
        if now == self.began:
            self.bill.due, self.bob.due = now + PACE.bill_ms, now + PACE.bob_ms
        if (since := (now - self.began) % STEP_MS) == 0:
            self._move_runners(now)
        if now == self.bill.due:
            self._move_bill(now)
        if now == self.bob.due:
            self._move_bob(now)
        if not self.is_guess:
            self._catch(now)
        self.wake_at = min(now + STEP_MS - since, self.bill.due or 0, self.bob.due or 0)
        *_rest, second, first = sorted([*self.coins_of, self.bob_coins])
        if first - second > len(self.coins) or not self.coins:
            self._end_heat(self.leaders if max(self.coins_of) == first else [], now)

    def _move_runners(self, now: int) -> None:
        self.move_count += 1
        for seat, runner in enumerate(self.runners):
            if runner.due is not None and now >= self.held_until[seat]:
                runner.step(now)
            self.coins_of[seat] += runner.cell in self.coins
        if taken := self.coins.intersection(runner.cell for runner in self.runners):
            self.coins -= taken
            self._aim_bob()

    def _move_bill(self, now: int) -> None:
        bill, cells = self.bill, [self.runners[seat].cell for seat in self.leaders]
        prey = min(cells, key=lambda cell: (manhattan(cell, bill.cell), cell))
        bill.route, bill.due = cheapest_path(self.terrain, bill.cell, prey), now + PACE.bill_ms
        bill.step()

    def _move_bob(self, now: int) -> None:
        self.bob.step()
        if self.bob.cell in self.blue:
            self.bob_coins += 1
            self.coins.remove(self.bob.cell)
            self._aim_bob()
        others = COINS - len(self.coins) - self.bob_coins
        self.bob.due = now + bobs_step_ms(PACE.bob_ms, COINS, self.bob_coins, others)

    def _catch(self, now: int) -> None:
        free = (seat for seat in self.seats if now >= self.held_until[seat])
        met = [seat for seat in free if self.runners[seat].cell == self.bill.cell]
        for seat in met:
            self.runners[seat].stop()
            self.held_until[seat] = now + HELD_MS
        if met:
            self.falls += 1
            self.bill.cell, self.bill.route = self.terrain.start_of(BILL), []
            self.bill.due = now + HELD_MS + PACE.bill_ms

    def _aim_bob(self) -> None:
        self.blue = aim_at_closest_pair(self.bob, self.terrain, self.coins)
