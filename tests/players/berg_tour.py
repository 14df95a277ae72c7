"""Two players of Corre Berg's tour."""

from functools import cache
from itertools import pairwise, permutations

from termgames.engine.grid import DIRECTIONS, around, beside, find, flood, manhattan
from termgames.games.berg.rules.tour import CHAIN_MS
from termgames.games.berg.runner import STEP_MS


class Greedy:
    """Runs for the nearest coin, and keeps two cells from where it last saw Bill."""

    rows = None

    def choose(self, state, keys_since):
        if state["rows"] != self.rows:
            self.rows, self.ground = state["rows"], set(find(state["rows"], ".~"))
        you, coins = state["you"], set(state["coins"])
        for key in keys_since:
            if key in DIRECTIONS and beside(you, key) in self.ground:
                you = beside(you, key)
                coins.discard(you)
        safe = self.safe(state, you)
        self.steps = cache(lambda start: flood(start, lambda c: safe.intersection(around(c))))
        ways = [way for way in DIRECTIONS if beside(you, way) in self.ground]
        goal = self.goal(state, you, sorted(coins & self.steps(you).keys()))
        if goal is None:
            return self.flee(state, you, ways)
        return min(ways, key=lambda way: self.steps(goal).get(beside(you, way), 999))

    def safe(self, state, you):
        return {cell for cell in self.ground if manhattan(cell, state["bill"]) > 2}

    def goal(self, state, you, coins):
        return min(coins, key=self.steps(you).get, default=None)

    def flee(self, state, you, ways):
        return max(ways, key=lambda way: manhattan(beside(you, way), state["bill"]))


class Planner(Greedy):
    """Looks three coins ahead for chains and blue coins, takes the star, and quits while ahead."""

    def choose(self, state, keys_since):
        won = state["your_coins"] > state["bobs_coins"] + len(state["coins"])
        near = manhattan(state["you"], state["bill"]) < 6 and not self.frozen(state)
        return "start" if won and near else super().choose(state, keys_since)

    def frozen(self, state):
        return state["frozen_until"] > state["time"] + 700

    def safe(self, state, you):
        """Where it would get well before Bill."""
        if self.frozen(state):
            return self.ground
        bills_pace = (17 + 2 * state["heat"]) / 9000 * STEP_MS
        return {
            cell
            for cell in self.ground
            if manhattan(cell, state["bill"]) > 1 + bills_pace * (2 + min(4, manhattan(cell, you)))
        }

    def goal(self, state, you, coins):
        if self.steps(you).get(state["star"], 99) in range(1, 7):
            return state["star"]

        def merit(route):
            worth = steps = 0
            for here, there in pairwise((you, *route)):
                steps += self.steps(here)[there]
                chained = self.steps(here)[there] * STEP_MS <= CHAIN_MS
                worth += (1 + 2 * chained + 3 * (there in state["blue"])) * 0.85**steps
            return worth

        near = sorted(coins, key=self.steps(you).get)[:6]
        return max(permutations(near, min(3, len(near))), key=merit)[0] if near else None
