"""What the arena itself costs: python -m scripts.arena_cost

It compares a move in the arena with a bare loop that pipes the same lines to the same bot, two jobs
with one, the memory for ten times the rounds, and confined bots with unconfined ones.
Exits 1 if a target is missed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from harness.helpers import COMMAND, ROOT, new_run
from scripts.scale import TINY, parser_for, size
from termgames.arena.entrants import read_field
from termgames.arena.processes import Limits
from termgames.arena.rounds import Terms, play
from termgames.engine.bot import Bot
from termgames.engine.driver import Driver
from termgames.games import snake

STARTERS = ROOT / "harness/bots"
MOVES = size(10_000, 50)
RUNS = size(5, 1)
# This bot drives in circles for ever, and does nothing but read its state.
CIRCLER = """import json, sys
for number, line in enumerate(sys.stdin):
    json.loads(line)
    print(["down", "left", "up", "right"][number // 5 % 4], flush=True)
"""


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def per_move(path):
    run = new_run(snake.SPEC)
    lines = []

    def circle(state):
        lines.append(json.dumps(state).encode() + b"\n")
        return ["down", "left", "up", "right"][(len(lines) - 1) // 5 % 4]

    Driver(run, [Bot(circle, MOVES)]).run()
    job = Terms.of(snake.SPEC, run.options, Limits(), MOVES), 1, *read_field([path]).entrants

    def bare():
        with subprocess.Popen([sys.executable, "-u", path], stdin=-1, stdout=-1) as bot:
            for line in lines:
                bot.stdin.write(line)
                bot.stdin.flush()
                bot.stdout.readline()

    pairs = [(seconds(lambda: play(*job)), seconds(bare)) for _run in range(RUNS)]
    return [1e6 * median(times) / len(lines) for times in zip(*pairs, strict=True)]


def per_round(path):
    """The milliseconds of a round of one move, confined and unconfined in turn."""
    options = new_run(snake.SPEC).options
    entrants = read_field([path]).entrants

    def one(is_confined):
        terms = Terms.of(snake.SPEC, options, Limits(is_confined=is_confined), 1)
        return seconds(lambda: play(terms, 1, *entrants))

    pairs = [(one(is_confined=True), one(is_confined=False)) for _run in range(size(51, 1))]
    return [1000 * median(times) for times in zip(*pairs, strict=True)]


def per_class(folder):
    """The seconds for a class that has all handed in the starter, confined and unconfined."""
    folder.mkdir()
    for number in range(size(100, 2)):
        shutil.copy(STARTERS / "mastermind.py", folder / f"student{number}.py")
    argv = "mastermind", folder, "--rounds", size(20, 1), "--seed", 1
    return arena(*argv)[0], arena(*argv, "--unconfined")[0]


def arena(*argv):
    """The seconds that an arena takes, and the most MiB that any of its own processes has."""
    began = time.perf_counter()
    peak = 0
    with psutil.Popen(
        [*COMMAND, "arena", *map(str, argv)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            try:
                peak = max(
                    peak, *(each.memory_info().rss for each in (process, *process.children()))
                )
            except psutil.Error:
                continue
            time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - began, peak / 2**20


def main():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "circler.py")).write_text(CIRCLER)
        ours, bare = per_move(str(path))
        confined, free = per_round(str(path))
        slow, fast = per_class(Path(folder, "class"))
        few, many = (
            arena("snake", path, "--max-turns", 20, "--rounds", size(40, 1) * times)[1]
            for times in (1, 10)
        )
    berg = "berg", STARTERS / "berg.py", "--rounds", size(200, 2)
    one, two = (arena(*berg, "--jobs", jobs)[0] for jobs in (1, 2))
    print(f"A move: {ours:.0f} us, beside {bare:.0f} us in a bare loop: {ours / bare:.2f}x")
    print(f"One job: {one:.1f} s; two jobs: {two:.1f} s: {one / two:.2f}x")
    print(f"Memory: {few:.1f} MiB, and {many:.1f} MiB with ten times the rounds")
    print(f"A round: {confined:.0f} ms confined, beside {free:.0f} ms")
    print(f"A class: {slow:.1f} s confined, beside {fast:.1f} s: {slow / fast:.2f}x")
    is_costly = confined > free + 50 or slow > 1.3 * fast
    return not TINY and (is_costly or ours > 2 * bare or one < 1.7 * two or many > 1.1 * few)


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    sys.exit(main())
