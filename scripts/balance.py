"""Print how simulated players fare.

python -m scripts.balance [depth | ladder | medals | versus | seats | distance | race] [NAME ...]
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, quantiles

from harness.players import (
    berg_race,
    berg_tour,
    daily,
    far_rivals,
    late,
    mastermind_ladder,
    rivals,
    snake_stages,
)
from scripts.scale import WORDS, size
from termgames.games import GAMES, berg, snake
from termgames.games.berg.race import PACES
from termgames.games.mastermind.rules import RUNGS
from termgames.text import clock

RUNS = size(100)
MATCHES = size(200)
DAYS = size(31, 2)
DEEP_MODES = {
    "Snake's stages": (snake.SPEC, {}, snake_stages),
    "Corre Berg's tour": (berg.SPEC, {"mode": "tour"}, berg_tour),
}


def one_run(mode, player, seed):
    spec, choices, players = DEEP_MODES[mode]
    run = late.play(spec, choices, seed, getattr(players, player))
    return run.now, run.game.score, run.game.tally, run.over


def depth(pool, *names, seeds=RUNS):
    print("| Mode | Player | Median run | Median score | Stage or heat | Commonest score | Ended |")
    print("|---|---|---|---|---|---|---|")
    for mode in names or DEEP_MODES:
        for player in "Greedy", "Planner":
            runs = pool.map(partial(one_run, mode, player), range(seeds))
            times, scores, reached, ended = zip(*runs, strict=True)
            figures = clock(int(median(times))), f"{median(scores):,.0f}", f"{median(reached):g}"
            repeats = max(Counter(scores).values())
            print(f"| {mode} | {player} | {' | '.join(figures)} | {repeats} | {sum(ended)} |")


def ladder(pool, seeds=RUNS):
    print("| Guesses | Median rungs | Mean | Reaches the top |\n|---|---|---|---|")
    for name, memory in ("the solver", 0), ("any fit", 999), ("fits the last two", 2):
        rungs = list(pool.map(partial(mastermind_ladder.climb, memory=memory), range(seeds)))
        print(f"| {name} | {median(rungs):g} | {mean(rungs):.1f} | {rungs.count(RUNGS)} |")


def one_daily(game, weekday, is_planner, seed):
    spec = next(spec for spec in GAMES if spec.name == game)
    return daily.score(spec, spec.daily[weekday], is_planner, seed)


def medals(pool, *games, seeds=DAYS):
    """How often each player reaches the daily targets, and the quartiles of their scores."""
    print(
        "| Round | Targets | Greedy's quartiles | Bronze or better, % | Silver or better, % |",
        end="",
    )
    print(f" Planner's quartiles | Gold, % |\n{'|---' * 7}|")
    for spec in (spec for spec in GAMES if spec.name in games or not games):
        for twist in {
            each.text: each for each in spec.daily if daily.can_be_simulated(each)
        }.values():
            play = partial(one_daily, spec.name, spec.daily.index(twist))
            greedy, planner = (list(pool.map(partial(play, each), range(seeds))) for each in (0, 1))
            bronze, silver, gold = (
                f"{100 * sum(score >= target for score in scores) / seeds:.0f}"
                for scores, target in zip((greedy, greedy, planner), twist.targets, strict=True)
            )
            low, high = (
                ", ".join(f"{q:.0f}" for q in quantiles(each)) for each in (greedy, planner)
            )
            cells = ", ".join(map(str, twist.targets)), low, bronze, silver, high, gold
            print(f"| {spec.title}: {twist.text} | {' | '.join(cells)} |", flush=True)


def one_match(game, skills, seed):
    return rivals.winner(next(spec for spec in GAMES if spec.name == game), skills, seed)


def versus(pool, *games, seeds=3 * RUNS):
    print("| Game | Seats | Matches won by each, % | Median length |\n|---|---|---|---|")
    for spec in (spec for spec in GAMES if spec.name in games or not games):
        equals = (["normal"] * seats for seats in sorted({2, spec.versus.seats.most}))
        for skills in ["hard", "normal"], ["normal", "easy"], *equals:
            winners, times = zip(
                *pool.map(partial(one_match, spec.name, skills), range(seeds)), strict=True
            )
            shares = ", ".join(
                f"{100 * winners.count(seat) / seeds:.0f}" for seat in range(len(skills))
            )
            print(
                f"| {spec.title} | {', '.join(skills)} | {shares} | {clock(int(median(times)))} |"
            )


def seats(pool, *games, seeds=50 * RUNS):
    """Chi-squared is over 7.8 one time in twenty if no seat has an edge."""
    print("| Game | Matches won by each seat, % | Chi-squared |\n|---|---|---|")
    for spec in (spec for spec in (snake.SPEC, berg.SPEC) if spec.name in games or not games):
        matches = pool.map(
            partial(one_match, spec.name, ["normal"] * 4), range(seeds), chunksize=20
        )
        winners = Counter(winner for winner, _ms in matches)
        wins = [winners[seat] for seat in range(4)]
        shares = ", ".join(f"{100 * each / seeds:.1f}" for each in wins)
        chi = sum((each - mean(wins)) ** 2 for each in wins) / mean(wins)
        print(f"| {spec.title} | {shares} | {chi:.1f} |", flush=True)


def one_far_match(game, seed):
    """Whether the far player won. The seats change places from one seed to the next."""
    spec = next(spec for spec in GAMES if spec.name == game)
    far = seed % 2
    run = far_rivals.play(spec, (0, 150) if far else (150, 0), seed)
    return run.game.results()[far].outcome == "win"


def distance(pool, seeds=MATCHES):
    print("| Game | Won at 0 ms, % | Won at 150 ms, % |\n|---|---|---|")
    for spec in snake.SPEC, berg.SPEC:
        far = 100 * sum(pool.map(partial(one_far_match, spec.name), range(seeds))) / seeds
        print(f"| {spec.title} | {100 - far:.0f} | {far:.0f} |")


def race_row(map_name, seeds=MATCHES):
    wins = partial(berg_race.wins, map_name, seeds=seeds)
    rates = [f"{wins(difficulty) / seeds:.0%}" for difficulty in PACES]
    still = sum(wins(difficulty, moves=False) for difficulty in PACES)
    return f"| {map_name} | {' | '.join(rates)} | {still} |"


def race(pool, *maps):
    print("| Map | Easy | Normal | Hard | Wins standing still |\n|---|---|---|---|---|")
    print(*pool.map(race_row, maps or ["meadow", "random"]), sep="\n")


if __name__ == "__main__":
    tables = {
        table.__name__: table for table in (depth, ladder, medals, versus, seats, distance, race)
    }
    with ProcessPoolExecutor() as pool:
        for name in WORDS[:1] or tables:
            tables[name](pool, *WORDS[1:])
