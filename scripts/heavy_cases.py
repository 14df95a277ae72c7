"""Time the heaviest things that a player can ask for: python -m scripts.heavy_cases"""

import itertools
import os
import resource
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from harness.driver import Driver
from harness.helpers import (
    DOWN,
    ENTER,
    LEFT,
    RIGHT,
    SCRIPT,
    add_players,
    copy_first_round,
    new_run,
    solve,
)
from harness.players import mastermind_ladder
from scripts.probe import Probe
from scripts.scale import parser_for, size
from termgames.arcade.visit import Visit, VisitLimits
from termgames.engine import replay_file
from termgames.engine.game import Rng
from termgames.games import berg, snake
from termgames.games.berg import terrain as generator

END = "\x1b[F"
LARGEST = "--pegs", "6", "--colors", "10", "--repeats"


def report(case, result):
    print(f"| {case} | {result} |", flush=True)


def seconds_for(*argv):
    start = time.perf_counter()
    subprocess.run([SCRIPT, *argv], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def solver():
    runs = itertools.product(("knuth", "most-parts"), ([], ["--repeats"]))
    slowest = max(seconds_for("mastermind", "solve", "--all", "--strategy", s, *r) for s, r in runs)
    report("`solve --all`, slowest of the four 4x6 runs", f"{slowest:.2f} s")


def perfect_play():
    solve_all = partial(seconds_for, "mastermind", "solve", "--all", "--strategy")
    for flags, most in ([], 2), (["--repeats"], 20):
        case = f"`--strategy optimal {' '.join(flags)}`, against `knuth --repeats`".replace(
            " `,", "`,"
        )
        ratio_row(
            case,
            partial(solve_all, "optimal", *flags),
            partial(solve_all, "knuth", "--repeats"),
            most,
        )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    report("Their memory", f"{peak:.0f} MiB at most (target 100)")


def longest_silence(folder, argv, keys, until):
    """The longest that the screen stands still, from the last key until a text shows."""
    with Probe([SCRIPT, *argv], {**os.environ, "TERMGAMES_HOME": str(folder)}) as probe:
        probe.seconds_until("help")
        for each in keys[:-1]:
            probe.send(each).watch(0.8)
        probe.reads.clear()
        probe.output.clear()
        sent = time.perf_counter()
        probe.send(keys[-1]).wait_until(lambda: probe.reads)
        first = probe.reads[0][0] - sent
        answers = []
        while until.encode() not in probe.output:
            answers.append(probe.watch(0.05).response_time("\x0c"))  # This key redraws.
        took = time.perf_counter() - sent
    return f"{1000 * max([first, *answers]):.0f} ms; all done in {took:.1f} s"


def waits(folder):
    """How long a key waits for the screen while the slowest work is done."""
    room = ["#" * 12, "#  @" + " " * 7 + "#", *["#o" + " " * 8 + "o#"] * 4, "#" * 12]
    (puzzle := folder / "large.nsnake").write_text("\n".join(["d = 22", "start", *room, "end"]))
    own_puzzle = ["snake", "--mode", "puzzle", "--level", puzzle]
    optimal = ["mastermind", "--computer", "--strategy", "optimal", "--pegs", "5"]
    ladder = mastermind_ladder.guess_through(1, memory=99, opponent="ladder")
    replay_file.write(ladder.record(), climb := folder / "ladder.json")
    duel = ["mastermind", "--skill", "hard", *LARGEST]
    cases = {
        "The optimal strategy's second guess, 5 pegs": (optimal, ["13" + ENTER], "answer my"),
        "The ladder's coach": (["replay", climb], [END + "c"], "possible"),
        "A hint on the largest board": (["mastermind", *LARGEST], ["112233\r", "tt"], "Hint"),
        "A hard rival on the largest board": (duel, [ENTER, *[""] * 4, "112233\r"], "42"),
        "A hint in a large puzzle of your own": (own_puzzle, [DOWN, "t"], "Hint"),
        "Resuming that puzzle": ([], [ENTER, ENTER], "Moves"),
    }
    for case, (argv, keys, until) in cases.items():
        report(f"{case}: longest wait for a key", longest_silence(folder, argv, keys, until))


def long_table(folder):
    def opening(count):
        app = solve(
            Driver(
                folder / f"table{count}", "mastermind", venue=Visit(["key"], VisitLimits())
            ).press("x", "enter")
        )
        add_players(app.session.database, count, like_round=1)

        def once():
            start = time.perf_counter()
            app.press("t", "end", "esc")
            return time.perf_counter() - start

        return once

    ratio_row(
        "Opening a shared table and going to its end, 10,000 players against 40",
        opening(10_000),
        opening(40),
        3,
    )


def large_map(folder):
    """A hundred random maps side by side, with Berg running about on them."""
    rng = Rng(1)
    nobody = str.maketrans("@X&", "...")
    bands = [zip(*(generator.generate(rng) for _ in range(10)), strict=True) for _ in range(10)]
    rows = ["".join(parts).translate(nobody) for band in bands for parts in band]
    rows[0] = "@" + "." * 199
    rows[-1] = "." * 198 + "X&"
    path = folder / "large.berg"
    path.write_text("\n".join(rows))
    run = new_run(berg.SPEC, map=str(path), coins=1000, difficulty="easy")
    run.act("start")
    times = []
    while run.now < size(300_000, 2000):
        run.act(rng.choice(["left", "right", "up", "down"]))
        start = time.perf_counter()
        run.advance(run.wake_at)
        times.append(time.perf_counter() - start)
    result = f"{sum(times) / 300:.1%} of real time; slowest step {1000 * max(times):.0f} ms"
    report("Corre Berg's rules, 200x200 with 1,000 coins, five minutes", result)


def ratio_row(case, heavy, light, most):
    """`heavy` and `light` each time one run; they take turns."""
    times = [(heavy(), light()) for _ in range(size(7))]
    ratio = median(slow for slow, _ in times) / median(quick for _, quick in times)
    ms = 1000 * median(slow for slow, _ in times)
    report(case, f"{ratio:.2f}x, {ms:,.0f} ms (target {most}x){': MISSED' * (ratio > most)}")


def key_time(home, argv, before, key):
    """From a key to the end of the frame that answers it."""
    with Probe([SCRIPT, *argv], {**os.environ, "TERMGAMES_HOME": str(home)}) as probe:
        probe.watch(0.4)
        for keys in before:
            probe.send(keys).watch(0.1)
            while probe.pump(0.3):
                pass
        return probe.response_time(key)


def many_levels(folder):
    level = (Path(snake.__file__).parent / "levels/castle.nsnake").read_text()
    for count in 10, 1000:
        (folder / f"levels{count}/levels").mkdir(parents=True, exist_ok=True)
        for number in range(count):
            (folder / f"levels{count}/levels/{number}.nsnake").write_text(f"{level}\nname={number}")
    heavy, light = (
        partial(key_time, folder / f"levels{count}", [], ["o" + DOWN * 2], ENTER)
        for count in (1000, 10)
    )
    ratio_row("Opening the picker, 1,000 levels against 10", heavy, light, 3)


def option_with_a_large_map(folder):
    (folder / "map/maps").mkdir(parents=True, exist_ok=True)
    (folder / "map/maps/large.berg").write_text((folder / "large.berg").read_text())
    for home, choices in ("map", {"map": "large.berg"}), ("no map", {}):
        app = Driver(folder / home)
        app.session.choose(berg.SPEC, {"mode": "race", **choices})
        app.session.close()
    heavy, light = (
        partial(key_time, folder / home, [], [DOWN * 2, "o" + DOWN * 4, RIGHT], RIGHT)
        for home in ("map", "no map")
    )
    ratio_row("Changing an option, 200x200 map against the default", heavy, light, 3)


def opening_large_boards(folder):
    app = Driver(folder / "board")
    app.session.settings.set("snake.size", "200x200")
    app.session.close()
    cases = {
        "Starting Snake on 200x200": ("board", [], ENTER),
        "Coming to a 200x200 map in the menu, the first time": ("map", [DOWN], DOWN),
        "Starting Corre Berg on it": ("map", [DOWN * 2], ENTER),
    }
    for case, (home, before, key) in cases.items():
        waits = []
        for _run in range(size(7)):
            copy = shutil.copytree(folder / home, tempfile.mkdtemp(dir=folder), dirs_exist_ok=True)
            waits.append(key_time(copy, [], before, key))
        report(f"{case}: wait for the key", f"{1000 * median(waits):.0f} ms")


def circling(folder, length, minutes):
    """A replay of a snake that goes round and round a board that wraps."""
    run = new_run(snake.SPEC, mode="classic", size="200x20", wrap=True, length=length)
    run.act("right")
    run.advance(minutes * 60_000)
    run.act("resign")
    assert run.now == minutes * 60_000
    replay_file.write(run.record(), path := folder / f"{length}-{minutes}.json")
    return path


def long_replays(folder):
    heavy, light = (
        partial(seconds_for, "replay", circling(folder, n, size(60)), "--verify") for n in (199, 12)
    )
    ratio_row("`--verify` of an hour, a snake of 199 against one of 12", heavy, light, 2)
    heavy, light = (
        partial(key_time, folder, ["replay", circling(folder, 12, minutes)], [" ", END], LEFT)
        for minutes in (size(600, 2), 1)
    )
    ratio_row("Seeking back at the end, ten hours against a minute", heavy, light, 2)


def long_history(folder):
    homes = {count: folder / str(count) for count in (10, 100_000)}
    for count, home in homes.items():
        database = solve(Driver(home, "mastermind")).session.database
        copy_first_round(database, count - 1)
        database.close()
    times = {count: [] for count in homes}
    for _, (count, home) in itertools.product(range(size(11)), homes.items()):
        with Probe([SCRIPT], {**os.environ, "TERMGAMES_HOME": str(home)}) as probe:
            menu = probe.seconds_until("Quit")
            probe.send(DOWN * 7).watch(0.1)
            times[count].append(menu + probe.response_time(ENTER + "\t"))
    ratio = median(times[100_000]) / median(times[10])
    report("Opening the menu and scores, 100,000 rounds against 10", f"{ratio:.2f}x")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"TERMGAMES_HOME": scratch, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        print("| Case | Result |\n|---|---|")
        perfect_play()
        solver()
        waits(Path(scratch))
        long_table(Path(scratch))
        large_map(Path(scratch))
        many_levels(Path(scratch))
        option_with_a_large_map(Path(scratch))
        opening_large_boards(Path(scratch))
        long_replays(Path(scratch))
        long_history(Path(scratch))
