"""A newcomer and a planner for Corre Berg's race, each with a person's reaction time."""

from collections import deque
from functools import cache, partial
from heapq import heappop, heappush, nlargest
from itertools import combinations, pairwise
from math import dist
from typing import NamedTuple

from harness.helpers import new_run
from harness.players import late
from harness.players.berg_tour import Greedy
from termgames.engine.grid import DIRECTIONS, around, beside, flood, manhattan
from termgames.games import berg
from termgames.games.berg.race import STEP_MS
from termgames.games.berg.terrain import COSTS, Terrain

REACTION_MS = 250
GLANCE_MS = 25
WARY_CELLS = 2


class SimplePlayer:
    """Runs for the nearest coin, and keeps clear of Bill.

    He knows where he is himself, but sees Bill and the coins as they were 250 ms ago,
    and presses one key in that time at most.
    """

    def __init__(self, game):
        self._game = game
        self._walkable = game.terrain.reachable(game.berg.cell)
        self._seen = deque(maxlen=REACTION_MS // GLANCE_MS + 1)
        self._heading = None
        self._considered = None
        self._pressed_at = -REACTION_MS

    def glance(self, now):
        """Call this every GLANCE_MS. Returns the direction to press, if any."""
        game = self._game
        self._seen.append((game.bill.cell, frozenset(game.coins)))
        if now < self._pressed_at + REACTION_MS:
            return None
        situation = game.berg.cell, *self._seen[0]
        if situation == self._considered:
            return None
        self._considered = situation
        direction = self._choose(*situation)
        if direction is None or (direction == self._heading and game.berg.due is not None):
            return None
        self._heading = direction
        self._pressed_at = now
        return direction

    def _choose(self, berg, bill, coins):
        safe = {cell for cell in self._walkable if manhattan(cell, bill) > WARY_CELLS}

        def exits(cell):
            return [way for way in around(cell) if way in safe]

        # Straight on comes first, so that a tie needs no key.
        ways = sorted(DIRECTIONS, key=lambda way: way != self._heading)
        ways = [way for way in ways if beside(berg, way) in self._walkable]
        coin = next((cell for cell in flood(berg, exits) if cell in coins and cell != berg), None)
        if coin is None:
            return max(ways, key=lambda way: manhattan(beside(berg, way), bill), default=None)
        steps = flood(coin, exits)
        return min(ways, key=lambda way: steps.get(beside(berg, way), len(steps)))


def play(run, moves=True):
    """Play a round to its end, and return its outcome."""
    player = SimplePlayer(run.game)
    run.act("start")
    run.act("start")
    while not run.over:
        if moves and not run.game.caught_for_good and (direction := player.glance(run.now)):
            run.act(direction)
        run.advance(run.now + GLANCE_MS)
    return run.game.outcome


def wins(map_name, difficulty, seeds, moves=True):
    runs = (new_run(berg.SPEC, seed, map=map_name, difficulty=difficulty) for seed in range(seeds))
    return sum(play(run, moves) == "win" for run in runs)


class CoinSearch(Greedy):
    """A beam search over orders of coins.

    A subclass gives its DEPTH and WIDTH, makes a plan longer with `_run_to`,
    and says what a plan is worth with `_promise`.
    """

    def _first_coin(self, start, state, coins):
        in_reading_order = sorted(self.coins, key=lambda cell: cell[::-1])
        self._pairs = sorted(combinations(in_reading_order, 2), key=lambda pair: dist(*pair))
        plans = [self._run_to(start, coin, self.steps(start.berg)[coin]) for coin in coins]
        for _coin in range(self.DEPTH - 1):
            longer = []
            for plan in nlargest(self.WIDTH, filter(None, plans), key=self._promise):
                steps = self.walk(plan.berg)
                onward = (self._run_to(plan, each, steps[each]) for each in sorted(plan.coins))
                longer += list(filter(None, onward)) or [plan]
            plans = longer
        best = max(filter(None, plans), key=self._promise, default=None)
        return best.first if best else super().goal(state, start.berg, coins)

    def _blue(self, coins):
        return next((pair for pair in self._pairs if coins.issuperset(pair)), tuple(coins))


class Planner(CoinSearch):
    """Tries orders of coins, works out what Bob would do meanwhile, and takes the best."""

    DEPTH = 4
    WIDTH = 6
    SECOND = 0.6  # A second is worth this share of a coin, as Bob uses it too.

    _terrain = None
    _planned_for = None

    def goal(self, state, you, coins):
        if self._terrain is None:
            self._terrain = Terrain(state["rows"])
            self._bobs_way = cache(partial(ways_to, self._terrain))
            self._bob_ms = BobsPace()
        self._bob_ms.watch(state)
        situation = frozenset(self.coins), frozenset(coins)
        if situation != self._planned_for or state["time"] >= self._plan_until:
            self._planned_for = situation
            self._plan_until = state["time"] + 3 * REACTION_MS
            start = Future(0, 0, you, state["bob"], REACTION_MS, frozenset(self.coins), None)
            self._goal = self._first_coin(start, state, coins)
        return self._goal

    def _promise(self, future):
        return future.lead - self.SECOND * future.ms / 1000

    def _run_to(self, future, coin, steps):
        """The future in which Berg runs to that coin; None if Bob would have it first."""
        lead, ms, _berg, bob, bobs_ms, coins, first = future
        bobs_ms += steps * STEP_MS
        while coin in coins and bobs_ms >= self._bob_ms.guess:
            target = min(self._blue(coins), key=partial(manhattan, bob))
            way = self._bobs_way(target)
            while bob != target and bobs_ms >= self._bob_ms.guess:
                bob = way[bob]
                bobs_ms -= self._bob_ms.guess
            if bob == target:
                coins -= {target}
                lead -= 1
        if coin not in coins:
            return None
        lead += 1 + 0.2 * (coin in self._blue(coins))
        return Future(lead, ms + steps * STEP_MS, coin, bob, bobs_ms, coins - {coin}, first or coin)


class Future(NamedTuple):
    lead: float  # Berg has gained this many coins on Bob.
    ms: int
    berg: tuple
    bob: tuple
    bobs_ms: int  # Bob has yet to use this much time.
    coins: frozenset
    first: tuple | None  # The way to this future starts with this coin.


class BobsPace:
    """How long Bob's step takes, judged by his latest steps."""

    guess = 250

    def __init__(self):
        self._steps = deque(maxlen=12)

    def watch(self, state):
        if not self._steps or self._steps[-1][1] != state["bob"]:
            self._steps.append((state["time"], state["bob"]))
        cells = sum(manhattan(a[1], b[1]) for a, b in pairwise(self._steps))
        if cells > 5:
            self.guess = (self._steps[-1][0] - self._steps[0][0]) // cells


def ways_to(terrain, goal):
    """From each cell, an enemy's next step on a cheapest way to the goal."""
    towards = {}
    frontier = [(0, goal, goal)]
    while frontier:
        cost, cell, onward = heappop(frontier)
        if cell not in towards:
            towards[cell] = onward
            for before in filter(terrain.contains, around(cell)):
                if before not in towards:
                    heappush(frontier, (cost + COSTS[terrain.at(cell)], before, cell))
    return towards


PLAYERS = "Newcomer", "Greedy", "Planner"


def race(player, seed, **choices):
    """A finished race by one of PLAYERS."""
    if player == "Newcomer":
        run = new_run(berg.SPEC, seed, **choices)
        play(run)
        return run
    return late.play(berg.SPEC, choices, seed, Planner if player == "Planner" else Greedy)


def was_open(game):
    """Whether, after two thirds of the coins that were taken, neither led by a fifth of them."""
    early = game.takers[: 2 * len(game.takers) // 3]
    return 5 * abs(early.count("berg") - early.count("bob")) < len(early)
