"""The players by which the homework's scales are set. Unlike a person, none of them is late."""

from collections import deque
from functools import cache, partial
from math import inf
from random import Random
from typing import NamedTuple

from harness.bots import berg as greedy_berg
from harness.bots import snake as greedy_snake
from harness.helpers import new_run
from harness.players.berg_race import BobsPace, CoinSearch, ways_to
from harness.players.mastermind_ladder import best_guess, solver_for
from termgames.arena.scales import HOMEWORK
from termgames.arena.skeletons import skeleton
from termgames.engine.bot import Bot
from termgames.engine.driver import Driver
from termgames.engine.grid import DIRECTIONS, beside, find, manhattan
from termgames.engine.work import finish
from termgames.games import GAMES
from termgames.games.berg import waves
from termgames.games.berg.race import STEP_MS
from termgames.games.berg.terrain import Terrain
from termgames.games.mastermind.codes import Answer, Shape, Turn, spell


class SnakePlanner:
    """Takes a shortest way as its body moves, unless it would be shut in.

    It goes for golden fruit when that does not cost its multiplier.
    """

    ROOM = 30  # cells
    PATIENCE = 40  # After this many steps with no bite, it takes more and more risk.
    NO_WAY = 999

    def __init__(self):
        self._score = 0
        self._waited = 0

    def __call__(self, state):
        self._waited = self._waited + 1 if state["score"] == self._score else 0
        self._score = state["score"]
        self._floor = set(find(state["rows"], ".")) - set(state["rising"])
        body = greedy_snake.cells_of(state["you"])
        food, gold = [*state["food"], None, None][:2]
        new_trail = 1 + state["stage"] // 2

        def merit(way):
            head = beside(body[0], way)
            trail = state["trail"] + new_trail * (head == food)
            steps = self._steps_from(head, body, trail, set(state["food"]))
            lack = max(0, self.ROOM - len(steps) - max(0, self._waited - self.PATIENCE))
            to_gold = steps.get(gold, self.NO_WAY)
            if to_gold > state["steps_left"] and state["multiplier"] > 1:
                to_gold = self.NO_WAY
            return not steps, lack, to_gold, steps.get(food, self.NO_WAY)

        return min(state["actions"], key=merit)

    def _steps_from(self, head, body, trail, goals):
        """The steps to each cell, if the first is to `head`, until it has its goals and room."""
        leaves_at = {cell: at if at > trail else inf for at, cell in enumerate(body[::-1], 1)}
        steps = {}
        queue = deque([(head, 1)])
        while queue and (goals or len(steps) < self.ROOM):
            cell, step = queue.popleft()
            if cell in self._floor and cell not in steps and leaves_at.get(cell, 0) <= step:
                steps[cell] = step
                goals.discard(cell)
                x, y = cell
                queue.extend(((x + dx, y + dy), step + 1) for dx, dy in DIRECTIONS.values())
        return steps


class Plan(NamedTuple):
    points: int
    streak: int
    ms: int
    berg: tuple
    bob: tuple
    bobs_ms: int  # Bob has yet to use this much time.
    coins: frozenset
    first: tuple | None  # The plan starts with this coin.


class BergPlanner(CoinSearch):
    """Tries orders of coins against Bob, for the longest streaks of blue ones."""

    MARGIN = 1
    DEPTH = 5
    WIDTH = 8
    BOBS_COIN = 30  # A coin that Bob gets costs this many points of a plan.
    STREAK = 25  # Each step of a streak that is left is worth this many.
    SECOND = 10  # A second costs this many.

    _terrain = None
    _planned_for = None

    def __call__(self, state):
        return self.choose(state, [])

    def goal(self, state, you, coins):
        if self._terrain is None:
            self._terrain = Terrain(state["rows"])
            self._bobs_way = cache(partial(ways_to, self._terrain))
            self._bobs_pace = BobsPace()
            self._streak = 0
            self._before = state
        self._bobs_pace.watch(state)
        if state["bobs_coins"] > self._before["bobs_coins"]:
            self._streak = 0
        elif you in self._before["blue"]:
            self._streak = min(waves.LONGEST_STREAK, self._streak + 1)
        self._before = state
        situation = frozenset(self.coins), frozenset(coins), state["time"] // 500
        if situation != self._planned_for:
            self._planned_for = situation
            left = frozenset(self.coins)
            start = Plan(0, self._streak, 0, you, state["bob"], STEP_MS, left, None)
            self._goal = self._first_coin(start, state, coins)
        return self._goal

    def _promise(self, plan):
        return plan.points + self.STREAK * plan.streak - self.SECOND * plan.ms / 1000

    def _run_to(self, plan, coin, steps):
        """The plan that goes on to that coin; None if Bob would have it first."""
        points, streak, ms, _berg, bob, bobs_ms, coins, first = plan
        bobs_step = self._bobs_pace.guess
        bobs_ms += steps * STEP_MS
        while coin in coins and bobs_ms >= bobs_step:
            target = min(self._blue(coins), key=partial(manhattan, bob))
            while bob != target and bobs_ms >= bobs_step:
                bob = self._bobs_way(target)[bob]
                bobs_ms -= bobs_step
            if bob == target:
                coins -= {target}
                points -= self.BOBS_COIN
                streak = 0
        if coin not in coins:
            return None
        if coin in self._blue(coins):
            streak = min(waves.LONGEST_STREAK, streak + 1)
            points += waves.BLUE_POINTS * streak
        else:
            points += waves.RED_POINTS
        ms += steps * STEP_MS
        return Plan(points, streak, ms, coin, bob, bobs_ms, coins - {coin}, first or coin)


def _board(state):
    shape = Shape(state["pegs"], state["colors"], state["repeats"])
    return shape, tuple(Turn(shape.parse(guess), Answer(*pegs)) for guess, *pegs in state["turns"])


def short_memory(state):
    """Guess a code that fits the last two answers."""
    shape, turns = _board(state)
    fitting = finish(solver_for(shape).narrowing(turns[-2:]))
    dice = Random(repr(turns))
    return f"guess {spell(fitting[dice.randrange(len(fitting))])}"


def solver(state):
    return f"guess {spell(best_guess(*_board(state)))}"


def skeletons_player(game):
    names = {"__name__": game}
    exec(skeleton(game, "python"), names)
    return names["choose"]


# For each game, these make its greedy player and its planner.
PLAYERS = {
    "snake": {"Greedy": lambda: greedy_snake.choose, "Planner": SnakePlanner},
    "berg": {"Greedy": lambda: greedy_berg.choose, "Planner": BergPlanner},
    "mastermind": {"Greedy": lambda: short_memory, "Planner": lambda: solver},
}


def score(game, player, seed):
    """The score of a round as an arena plays it, by the Skeleton or by one of PLAYERS."""
    choose = skeletons_player(game) if player == "Skeleton" else PLAYERS[game][player]()
    run = new_run(next(spec for spec in GAMES if spec.name == game), seed)
    Driver(run, [Bot(choose, HOMEWORK[game].max_turns)]).run()
    return run.game.score
