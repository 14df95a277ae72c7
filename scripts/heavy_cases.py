"""Time the heaviest things that a player can ask for: python -m scripts.heavy_cases"""

import itertools
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from scripts.probe import Probe
from termgames.engine import replay_file
from termgames.engine.rng import Rng
from termgames.games import berg, snake
from termgames.games.berg import generator
from tests.driver import Driver
from tests.helpers import DOWN, ENTER, SCRIPT, copy_first_round, new_run, solve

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
    for name, flags in ("default", ()), ("largest", LARGEST):
        delays, memory = [], 0
        for seed in range(5):
            with Probe([SCRIPT, "mastermind", "--seed", str(seed), *flags], os.environ) as probe:
                probe.watch(0.5)
                while b"Solved" not in probe.output:
                    delays.append(probe.response_time("h"))
                    probe.send(ENTER).watch(0.6 if flags else 0.1)
                status = Path(f"/proc/{probe.process.pid}/status").read_text()
                memory = max(memory, int(status.split("VmHWM:")[1].split()[0]) / 1024)
        report(
            f"Slowest hint, {name} board", f"{1000 * max(delays):.0f} ms, {memory:.0f} MiB at most"
        )


def large_map(folder):
    """A hundred random maps side by side, with Berg running about on them."""
    rng, nobody = Rng(1), str.maketrans("@X&", "...")
    bands = [zip(*(generator.generate(rng) for _ in range(10)), strict=True) for _ in range(10)]
    rows = ["".join(parts).translate(nobody) for band in bands for parts in band]
    rows[0], rows[-1] = "@" + "." * 199, "." * 198 + "X&"
    path = folder / "large.berg"
    path.write_text("\n".join(rows))
    run = new_run(berg.SPEC, map=str(path), coins=1000, difficulty="easy")
    run.act("start")
    times = []
    while run.now < 300_000:
        run.act(rng.choice(["left", "right", "up", "down"]))
        start = time.perf_counter()
        run.advance(run.wake_at)
        times.append(time.perf_counter() - start)
    result = f"{sum(times) / 300:.1%} of real time; slowest step {1000 * max(times):.0f} ms"
    report("Corre Berg's rules, 200x200 with 1,000 coins, five minutes", result)


def long_replay(folder):
    """Classic Snake along a path that covers the board, so the snake grows very long."""
    run = new_run(snake.SPEC, mode="classic")
    run.act("down")
    run.advance(run.wake_at)
    while run.now < 600_000:
        x, y, _ = run.game.snake
        if x == 0:
            run.act("up" if y else "right")
        elif y % 2:
            run.act("left" if x > 1 or y == 17 else "down")
        else:
            run.act("right" if x < 27 else "down")
        run.advance(run.wake_at)
    run.act("resign")
    replay_file.write(run.record(), folder / "long.json")
    seconds = seconds_for("replay", folder / "long.json", "--verify")
    report("`replay --verify`, ten minutes of Snake", f"{seconds:.2f} s")


def long_history(folder):
    homes = {count: folder / str(count) for count in (10, 100_000)}
    for count, home in homes.items():
        database = solve(Driver(home, "mastermind")).session.database
        copy_first_round(database, count - 1)
        database.close()
    times = {count: [] for count in homes}
    for _, (count, home) in itertools.product(range(11), homes.items()):
        with Probe([SCRIPT], {**os.environ, "TERMGAMES_HOME": str(home)}) as probe:
            menu = probe.seconds_until("Quit")
            probe.send(DOWN * 4).watch(0.1)
            times[count].append(menu + probe.response_time(ENTER + "\t"))
    ratio = median(times[100_000]) / median(times[10])
    report("Opening the menu and scores, 100,000 rounds against 10", f"{ratio:.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"TERMGAMES_HOME": scratch, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        print("| Case | Result |\n|---|---|")
        solver()
        large_map(Path(scratch))
        long_replay(Path(scratch))
        long_history(Path(scratch))
