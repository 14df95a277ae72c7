"""Measure the installed termgames beside its peers: python -m scripts.benchmark [PART ...]
Needs Linux and Debian's nsnake, and takes about eight minutes. Exits 1 if a target is missed.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import pairwise
from statistics import linear_regression, median

from harness import group_chat
from harness.driver import store_history
from harness.helpers import ENTER, ROOT, SCRIPT
from scripts.probe import Probe, memory_mib
from scripts.scale import TINY, parser_for, size

# The form that every peer understands.
UP = "\x1bOA"
DOWN = "\x1bOB"
RIGHT = "\x1bOC"
LEFT = "\x1bOD"
MENUS = {
    "termgames": [SCRIPT],
    "bare curses": [sys.executable, ROOT / "scripts/peers/curses_menu.py"],
    "nSnake": ["/usr/games/nsnake"],
    "Textual": [sys.executable, ROOT / "scripts/peers/textual_menu.py"],
}
SMALL = (80, 24)
LARGE = (200, 50)
CIRCLE = [DOWN, LEFT, UP, RIGHT]
# The seconds to play each game for, and the keys to spread over them.
ROUNDS = {
    "snake": (size(9.2, 2.3), CIRCLE * size(4)),
    "berg": (5, [ENTER * 2 + DOWN, *[RIGHT] * 9, *[UP] * 9, *[LEFT] * 1]),
    "mastermind": (
        8,
        [key for row in ["1234", "2345", "3456", "4561", "5612", "6123"] for key in row + ENTER],
    ),
}
CPU_TARGETS = {"snake": 0.6, "berg": 1, "mastermind": 2}
PARTS = "start_up", "menus", "play", "smooth", "large_window", "drift", "growth", "chat"
STEP_SECONDS = 0.14
PAUSES = [
    0.03 + n / 5000 for n in range(size(144, 3))
]  # varied, so as not to fall in step with a timer


def press_down(probe, pause):
    """The seconds until a menu answers the key. What it sent before is read first."""
    while probe.pump(0):
        pass
    return probe.watch(pause).response_time(DOWN)


class Benchmark:
    def __init__(self, home):
        # No TERMGAMES_HOME: finding the platform's data folder is part of a real start.
        self.env = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.missed = False
        store_history(f"{home}/.local/share/termgames")

    def run(self, parts):
        print(f"| Figure | {' | '.join(MENUS)} | Ratio | Target |\n{'|---' * 7}|")
        for part in parts:
            getattr(self, part)()

    def row(self, figure, values, peer=None, most=None):
        cells = [f"{float(f'{values[name]:.3g}'):,g}" if name in values else "" for name in MENUS]
        ours = values["termgames"] / (values[peer] if peer else 1)
        target = "" if most is None else f"≤ {most}x {peer}" if peer else f"≤ {most}"
        if most is not None and ours > most:
            self.missed = True
            target = f"{target}: MISSED"
        ratio = f"{ours:.2f}" if peer else ""
        print(f"| {figure} | {' | '.join(cells)} | {ratio} | {target} |", flush=True)

    def open(self, name, *keys):
        probe = Probe(MENUS[name], self.env)
        probe.seconds_until("Quit")
        for key in ("", *keys):
            probe.send(key).watch(0.5)
        return probe

    def start_up(self):
        starts = {name: (command, "Quit") for name, command in MENUS.items()}
        starts["snake"] = [SCRIPT, "snake"], "leave"
        times = {name: [] for name in starts}
        for _ in range(size(101)):
            for name, (command, last_word) in starts.items():
                with Probe(command, self.env) as probe:
                    times[name].append(1000 * probe.seconds_until(last_word))
        medians = {name: median(each) for name, each in times.items()}
        self.row("First frame of the menu, ms", medians, "bare curses", 4.5)
        snake = {"termgames": medians["snake"], "bare curses": medians["bare curses"]}
        self.row("First frame of `termgames snake`, ms", snake, "bare curses", 5.5)

    def menus(self):
        wakes = {}
        sent = {}
        for name in MENUS:
            with self.open(name) as probe:
                wakes[name], sent[name], _ = probe.rates(size(3, 0.2))
        with ExitStack() as stack:
            probes = {name: stack.enter_context(self.open(name)) for name in MENUS}
            # They take turns, as the machine's speed drifts.
            turns = [{name: press_down(probes[name], pause) for name in probes} for pause in PAUSES]
            response = {name: 1000 * median(turn[name] for turn in turns) for name in MENUS}
        self.row("Menu key to first byte, ms", response, "nSnake", 0.2)
        idle = [(wakes["termgames"], sent["termgames"])]
        for command, keys in ("snake", UP + "p"), ("mastermind", ""):
            with Probe([SCRIPT, command], self.env) as probe:
                idle.append(probe.watch(1).send(keys).watch(0.5).rates(size(3, 0.2))[:2])
        wakes["termgames"], sent["termgames"] = map(max, zip(*idle, strict=True))
        self.row("Wake-ups a second, waiting", wakes, most=0)
        self.row("Bytes a second, waiting", sent, most=0)

    def play(self):
        # The programs take turns, as the machine's speed drifts.
        turns = [
            {name: self.one_round(name) for name in ("nSnake", *ROUNDS)} for _ in range(size(5))
        ]
        cpu, sent, step, memory = (
            {name: median(turn[name][figure] for turn in turns) for name in turns[0]}
            for figure in range(4)
        )
        steps = {"termgames": step["snake"], "nSnake": step["nSnake"]}
        self.row("Bytes per Snake step, median", steps, "nSnake", 2.5)
        for game, most in CPU_TARGETS.items():
            self.row(
                f"CPU in {game}, %",
                {"termgames": cpu[game], "nSnake": cpu["nSnake"]},
                "nSnake",
                most,
            )
            self.row(f"Bytes a second in {game}", {"termgames": sent[game]})
        memory["termgames"] = max(map(memory.get, ROUNDS))
        for name in "bare curses", "Textual":
            with self.open(name) as probe:
                memory[name] = memory_mib(probe.process.pid)
        self.row("Resident memory in play, MiB", memory, "bare curses", 2)

    def smooth(self):
        turns = [
            {name: self.one_round(name, "--smooth")[0] for name in ("nSnake", "snake", "berg")}
            for _ in range(size(5))
        ]
        cpu = {name: median(turn[name] for turn in turns) for name in turns[0]}
        for game, most in ("snake", 2.5), ("berg", None):
            values = {"termgames": cpu[game], "nSnake": cpu["nSnake"]}
            self.row(f"CPU in {game}, smooth, %", values, "nSnake", most)
        with Probe([SCRIPT, "snake", "--wrap", "--seed", "1", "--smooth"], self.env) as probe:
            probe.watch(1).send(RIGHT).watch(1).rates(size(20))
            times = [when for when, _ in probe.frames()]
        errors = sorted(abs(b - a - STEP_SECONDS / 4) for a, b in pairwise(times))
        p99 = 1000 * errors[len(errors) * 99 // 100]
        self.row("Unevenness of smooth frames, 99th percentile, ms", {"termgames": p99}, most=5)

    def one_round(self, name, flag="--no-smooth"):
        """The CPU in percent, the bytes a second and a frame, and the memory."""
        if name == "nSnake":
            probe = self.open(name, ENTER)
            seconds = 8
            keys = CIRCLE
        else:
            probe = Probe([SCRIPT, name, "--seed", "1", flag], self.env)
            seconds, keys = ROUNDS[name]
        with probe:
            _, sent, cpu = probe.watch(1).rates(seconds, keys)
            assert not re.search(b"play again|Caught", probe.output), f"{name} ended too soon"
            frame = median(length for _, length in probe.frames())
            return 100 * cpu, sent, frame, memory_mib(probe.process.pid)

    def chat(self):
        """A year of ten friends' messages, beside some as 4.0.0 wrote them, with moves."""
        chats = {
            "termgames": group_chat.with_weeks(friends=10, days=size(365, 3)),
            "with moves": group_chat.with_moves(friends=10, days=size(14)),
        }
        each_ms = {}
        for name, messages in chats.items():
            seconds = [self.seconds_to_open(some) for some in (messages[:1], messages)]
            each_ms[name] = 1000 * (seconds[1] - seconds[0]) / (len(messages) - 1)
        self.row("Opening a chat, ms for each message", each_ms, "with moves", 0.33)

    def seconds_to_open(self, messages):
        with tempfile.TemporaryDirectory() as home:
            started = time.perf_counter()
            subprocess.run(
                [SCRIPT, "open", "-"],
                input="\n".join(messages).encode(),
                env={**self.env, "TERMGAMES_HOME": home},
                stdout=subprocess.DEVNULL,
                start_new_session=True,
                check=True,
            )
            return time.perf_counter() - started

    def large_window(self):
        for game, toggle in ("snake", "i"), ("berg", "c"):
            runs = {SMALL: [], LARGE: []}
            for window in [*runs] * size(3):
                with Probe([SCRIPT, game, "--seed", "1", "--no-smooth"], self.env, window) as probe:
                    delays = [
                        probe.watch(0.5 if n == 0 else 0.03).response_time(toggle)
                        for n in range(size(40, 2))
                    ]
                    _, sent, cpu = probe.watch(0.2).rates(*ROUNDS[game])
                    runs[window].append((sent, cpu, median(delays)))
            (_, *small), (sent, *large) = (map(median, zip(*runs[s], strict=True)) for s in runs)
            self.row(f"Bytes a second in {game} at 200x50", {"termgames": sent}, most=4000)
            for what, here, there in zip(("CPU", "Key to first byte"), large, small, strict=True):
                self.row(
                    f"{what} in {game}, 200x50 over 80x24", {"termgames": here / there}, most=2
                )

    def drift(self):
        with Probe([SCRIPT, "snake", "--wrap", "--seed", "1", "--no-smooth"], self.env) as probe:
            probe.watch(1).send(RIGHT).watch(1).rates(size(60))
            times = [when for when, _ in probe.frames()]
        step = linear_regression(range(len(times)), times).slope
        drift = 100 * abs(step / STEP_SECONDS - 1)
        self.row("Clock drift over a minute, %", {"termgames": round(drift, 4)}, most=0.2)

    def growth(self):
        for rounds, minutes, most in ("5-minute rounds", "5", 1), ("endless rounds", "65", None):
            mib = subprocess.check_output(
                [sys.executable, "-m", "scripts.long_play", minutes, *["--tiny"] * TINY]
            )
            self.row(f"Growth in an hour of {rounds}, MiB", {"termgames": float(mib)}, most=most)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if not set(parts) <= set(PARTS):
        parser.error("there is no such part")
    os.chdir(ROOT)
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(folder)
        benchmark.run(parts)
    sys.exit(benchmark.missed and not TINY)
