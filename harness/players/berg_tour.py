"""Two players of Corre Berg's tour."""

from functools import cache
from heapq import nlargest
from itertools import combinations
from math import dist

from harness.players.late import REACTION_MS
from termgames.engine.grid import DIRECTIONS, around, beside, find, flood, manhattan
from termgames.games.berg import tour as rules
from termgames.games.berg.race import STEP_MS
from termgames.games.berg.tour import BLUE_WORTH, CHAIN_MS, RED_WORTH


class Greedy:
    """Runs for the nearest coin, and keeps two cells from where it last saw Bill."""

    rows = None
    MARGIN = 2

    def choose(self, state, keys_since):
        if state["rows"] != self.rows:
            self.rows = state["rows"]
            self.ground = set(find(state["rows"], ".~"))
            self.exits = {cell: self.ground.intersection(around(cell)) for cell in self.ground}
            self.walk = cache(lambda start: flood(start, lambda cell: self.exits.get(cell, ())))
        you = state["you"]
        coins = set(state["coins"])
        for key in keys_since:
            if key in DIRECTIONS and beside(you, key) in self.ground:
                you = beside(you, key)
                coins.discard(you)
        self.coins = coins
        danger = self.danger(state)
        self.steps = cache(
            lambda start: flood(start, lambda cell: self.exits.get(cell, set()) - danger)
        )
        ways = [way for way in DIRECTIONS if beside(you, way) in self.ground]
        goal = self.goal(state, you, sorted(coins & self.steps(you).keys()))
        if goal is None:
            return self.flee(state, you, ways)
        return min(ways, key=lambda way: self.steps(goal).get(beside(you, way), 999))

    def danger(self, state):
        x, y = state["bill"]
        near = range(-self.MARGIN, self.MARGIN + 1)
        return {(x + dx, y + dy) for dx in near for dy in near if abs(dx) + abs(dy) <= self.MARGIN}

    def goal(self, state, you, coins):
        return min(coins, key=self.steps(you).get, default=None)

    def flee(self, state, you, ways):
        return max(ways, key=lambda way: manhattan(beside(you, way), state["bill"]))


class Planner(Greedy):
    """Works out which coins will turn blue, chains them, takes the star, and quits while ahead."""

    DEPTH = 3
    WIDTH = 5
    HASTE = 0.88
    MARGIN = 3

    def choose(self, state, keys_since):
        won = state["your_coins"] > state["bobs_coins"] + len(state["coins"])
        near = manhattan(state["you"], state["bill"]) < 5 and not self.frozen(state)
        return "start" if won and near else super().choose(state, keys_since)

    def frozen(self, state):
        return state["frozen_until"] > state["time"] + 700

    def danger(self, state):
        return set() if self.frozen(state) else super().danger(state)

    def goal(self, state, you, coins):
        if self.steps(you).get(state["star"], 99) in range(1, 20):
            return state["star"]
        pairs = sorted(combinations(self.coins, 2), key=lambda pair: dist(*pair))
        eaten = len(state["coins"]) - len(self.coins)
        priority = (
            CHAIN_MS - 2 * STEP_MS if eaten else state["chain_until"] - state["time"] - REACTION_MS
        )
        routes = [(0, 0, state["chain"], priority, (you,))]
        for _coin in range(min(self.DEPTH, len(coins))):
            longer = (each for route in routes for each in self.onward(*route, coins, pairs))
            routes = nlargest(self.WIDTH, longer)
        return routes[0][-1][1] if coins else None

    def onward(self, worth, steps, chain, priority, route, coins, pairs):
        blue = next(
            (pair for pair in pairs if pair[0] not in route and pair[1] not in route), coins
        )
        for coin in set(coins) - set(route):
            leg = self.walk(route[-1]).get(coin, 99)
            links = rules.chain_after(chain, leg * STEP_MS <= priority, coin in blue)
            points = (links + 1) * (BLUE_WORTH if coin in blue else RED_WORTH)
            yield (
                worth + points * self.HASTE ** (steps + leg),
                steps + leg,
                links,
                CHAIN_MS,
                (*route, coin),
            )
