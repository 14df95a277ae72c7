"""Print how often a simple player wins Corre Berg: python -m scripts.balance [MAP ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor

from termgames.games.berg.rules import PACES
from tests.players.berg_race import wins

SEEDS = 200


def row(map_name):
    rates = [f"{wins(map_name, difficulty, seeds=SEEDS) / SEEDS:.0%}" for difficulty in PACES]
    still = sum(wins(map_name, difficulty, moves=False, seeds=SEEDS) for difficulty in PACES)
    return f"| {map_name} | {' | '.join(rates)} | {still} |"


if __name__ == "__main__":
    print("| Map | Easy | Normal | Hard | Wins standing still |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        print(*pool.map(row, sys.argv[1:] or ["meadow", "random"]), sep="\n")
