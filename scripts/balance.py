"""Print how simulated players fare: python -m scripts.balance [TABLE [NAME ...]]"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from random import Random
from statistics import fmean, mean, median, quantiles

from harness.players import (
    berg_race,
    berg_tour,
    daily,
    far_rivals,
    homework,
    late,
    mastermind_ladder,
    rivals,
    snake_stages,
)
from scripts.scale import parser_for, size
from termgames.arena.scales import HOMEWORK, mark_for
from termgames.games import GAMES, berg, snake
from termgames.games.berg.waves import PACES
from termgames.games.mastermind.rules import RUNGS
from termgames.text import clock

RUNS = size(100, 2)
MATCHES = size(200)
DAYS = size(30, 2)
MORE_DAYS = {"mastermind": 10}  # Its rounds are quick to play, and luck has more say in them.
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
    """A round's medal, its score and its length."""
    spec = next(spec for spec in GAMES if spec.name == game)
    twist = spec.daily[weekday]
    run = daily.play(spec, twist, is_planner, seed)
    return twist.medal(run.game.score, run.game.outcome), run.game.score, run.now


def medals(pool, *games, seeds=DAYS):
    """How often each player earns each medal, and the quartiles of their scores."""
    print("| Round | Targets | Player | None, bronze, silver, gold, % | Quartiles | Length |")
    print(f"{'|---' * 6}|")
    for spec in (spec for spec in GAMES if spec.name in games or not games):
        twists = {each.text: each for each in spec.daily if daily.can_be_simulated(each)}
        for twist, is_planner in product(twists.values(), (False, True)):
            play = partial(one_daily, spec.name, spec.daily.index(twist), is_planner)
            days = seeds * MORE_DAYS.get(spec.name, 1)
            earned, scores, times = zip(*pool.map(play, range(days)), strict=True)
            cells = (
                f"{spec.title}: {twist.text}",
                ", ".join(map(str, twist.targets)),
                "Planner" if is_planner else "Greedy",
                ", ".join(f"{100 * earned.count(medal) / days:.0f}" for medal in range(4)),
                ", ".join(f"{each:.0f}" for each in quantiles(scores)),
                clock(int(median(times))),
            )
            print(f"| {' | '.join(cells)} |", flush=True)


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


def one_race(map_name, difficulty, player, seed):
    run = berg_race.race(player, seed, map=map_name, difficulty=difficulty)
    game = run.game
    return game.outcome == "win", run.now, berg_race.was_open(game), game.score


def race(pool, *maps, seeds=RUNS):
    print("| Map | Difficulty | Player | Wins | Median length | Open | Quartiles of the score |")
    print(f"{'|---' * 7}|")
    for row in product(maps or ["meadow"], PACES, berg_race.PLAYERS):
        races = pool.map(partial(one_race, *row), range(seeds))
        wins, times, were_open, scores = zip(*races, strict=True)
        figures = (
            f"{mean(wins):.0%}",
            clock(int(median(times))),
            f"{mean(were_open):.0%}",
            ", ".join(f"{each:.0f}" for each in quantiles(scores)),
        )
        print(f"| {' | '.join((*row, *figures))} |", flush=True)


def marks(pool, *games):
    """A homework's marks. Drawing from its rounds again shows what other seeds would give."""
    print("| Game | Player | Mean score | Mark | Two seeds differ by under 5 |")
    print(f"{'|---' * 5}|")
    dice = Random(1)
    for game in games or HOMEWORK:
        scale = HOMEWORK[game].scale
        rounds = HOMEWORK[game].rounds
        by_player = {
            player: list(pool.map(partial(homework.score, game, player), range(size(rounds))))
            for player in ("Skeleton", "Greedy", "Planner")
        }
        by_player["Halfway"] = by_player["Greedy"] + by_player["Planner"]
        for player, scores in by_player.items():
            means = [fmean(dice.choices(scores, k=rounds)) for _draw in range(size(2000, 2))]
            others = [mark_for(each, scale) for each in means]
            steady = mean(abs(one - other) < 5 for one, other in pairwise(others))
            mark = mark_for(mean(scores), scale)
            figures = f"{mean(scores):,.0f}", f"{mark:.0f}", f"{steady:.0%}"
            print(f"| {' | '.join((game, player, *figures))} |", flush=True)


TABLES = {
    each.__name__: each for each in (depth, ladder, medals, versus, seats, distance, race, marks)
}

if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("table", nargs="?", choices=TABLES, help="default: all of them")
    parser.add_argument("names", nargs="*", help="only these games, modes or maps")
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in [given.table] if given.table else TABLES:
            TABLES[name](pool, *given.names)
