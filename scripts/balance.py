"""Print how simulated players fare: python -m scripts.balance [depth | ladder | race [MAP ...]]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median

from termgames.games import berg, snake
from termgames.games.berg.rules.single import PACES
from termgames.games.mastermind.rules import RUNGS
from termgames.text import clock
from tests.players import berg_race, berg_tour, late, mastermind_ladder, snake_stages

DEEP_MODES = {
    "Snake's stages": (snake.SPEC, {}, snake_stages),
    "Corre Berg's tour": (berg.SPEC, {"mode": "tour"}, berg_tour),
}


def one_run(mode, player, seed):
    spec, choices, players = DEEP_MODES[mode]
    run = late.play(spec, choices, seed, getattr(players, player))
    return run.now, run.game.score, run.game.tally, run.over


def depth(pool, *names, seeds=100):
    print("| Mode | Player | Median run | Median score | Stage or heat | Commonest score | Ended |")
    print("|---|---|---|---|---|---|---|")
    for mode in names or DEEP_MODES:
        for player in "Greedy", "Planner":
            runs = pool.map(partial(one_run, mode, player), range(seeds))
            times, scores, reached, ended = zip(*runs, strict=True)
            figures = clock(int(median(times))), f"{median(scores):,.0f}", f"{median(reached):g}"
            repeats = max(Counter(scores).values())
            print(f"| {mode} | {player} | {' | '.join(figures)} | {repeats} | {sum(ended)} |")


def ladder(pool, seeds=100):
    print("| Remembers | Median rungs | Mean | Reaches the top |\n|---|---|---|---|")
    for name, memory in ("every answer", 999), ("the last two", 2):
        rungs = list(pool.map(partial(mastermind_ladder.climb, memory=memory), range(seeds)))
        print(f"| {name} | {median(rungs):g} | {mean(rungs):.1f} | {rungs.count(len(RUNGS))} |")


def race_row(map_name, seeds=200):
    wins = partial(berg_race.wins, map_name, seeds=seeds)
    rates = [f"{wins(difficulty) / seeds:.0%}" for difficulty in PACES]
    still = sum(wins(difficulty, moves=False) for difficulty in PACES)
    return f"| {map_name} | {' | '.join(rates)} | {still} |"


def race(pool, *maps):
    print("| Map | Easy | Normal | Hard | Wins standing still |\n|---|---|---|---|---|")
    print(*pool.map(race_row, maps or ["meadow", "random"]), sep="\n")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (depth, ladder, race)}
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[1:2] or tables:
            tables[name](pool, *sys.argv[2:])
