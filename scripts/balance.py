"""Print how often a simple player wins Corre Berg: python -m scripts.balance [MAP ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor

from scripts.berg_player import play
from termgames.engine.simulation import Simulation
from termgames.files import Library
from termgames.games.berg import SPEC
from termgames.games.berg.rules import PACES

SEEDS = 200


def wins(map_name, difficulty, moves=True, seeds=SEEDS):
    options = SPEC.prepare({"map": map_name, "difficulty": difficulty}, Library("", True))
    return sum(play(Simulation(SPEC, options, seed), moves) == "win" for seed in range(seeds))


def row(map_name):
    rates = [f"{wins(map_name, difficulty) / SEEDS:.0%}" for difficulty in PACES]
    still = sum(wins(map_name, difficulty, moves=False) for difficulty in PACES)
    return f"| {map_name} | {' | '.join(rates)} | {still} |"


if __name__ == "__main__":
    print("| Map | Easy | Normal | Hard | Wins standing still |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        print(*pool.map(row, sys.argv[1:] or ["meadow", "random"]), sep="\n")
