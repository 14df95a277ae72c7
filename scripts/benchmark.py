"""Measure the installed termgames beside its peers: python -m scripts.benchmark

Needs Linux and Debian's nsnake, and takes about ten minutes. Exits 1 if a target is missed.
"""

import os
import re
import subprocess
import sys
import tempfile
from statistics import linear_regression, median

from harness.driver import store_history
from harness.helpers import ENTER, ROOT, SCRIPT
from scripts.probe import Probe, memory_mib

# The form that every peer understands.
UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
MENUS = {
    "termgames": [SCRIPT],
    "bare curses": [sys.executable, ROOT / "scripts/peers/curses_menu.py"],
    "nSnake": ["/usr/games/nsnake"],
    "Textual": [sys.executable, ROOT / "scripts/peers/textual_menu.py"],
}
SMALL, LARGE = (80, 24), (200, 50)
CIRCLE = [DOWN, LEFT, UP, RIGHT]
# The seconds to play each game for, and the keys to spread over them.
ROUNDS = {
    "snake": (16, CIRCLE * 7),
    "berg": (5, [ENTER * 2 + DOWN, *[RIGHT] * 9, *[UP] * 9, *[LEFT] * 1]),
    "mastermind": (
        8,
        [key for row in ["1234", "2345", "3456", "4561", "5612", "6123"] for key in row + ENTER],
    ),
}
STEP_SECONDS = 0.14
PAUSES = [0.03 + n / 5000 for n in range(144)]  # varied, so as not to fall in step with a timer


class Benchmark:
    def __init__(self, home):
        # No TERMGAMES_HOME: finding the platform's data folder is part of a real start.
        self.env = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.missed = False
        store_history(f"{home}/.local/share/termgames")

    def run(self):
        print(f"| Figure | {' | '.join(MENUS)} | Ratio | Target |\n{'|---' * 7}|")
        self.start_up()
        self.menus()
        self.play()
        self.large_window()
        self.drift()
        self.growth()

    def row(self, figure, values, peer=None, most=None):
        cells = [f"{float(f'{values[name]:.3g}'):,g}" if name in values else "" for name in MENUS]
        ours = values["termgames"] / (values[peer] if peer else 1)
        target = "" if most is None else f"≤ {most}x {peer}" if peer else f"≤ {most}"
        if most is not None and ours > most:
            self.missed, target = True, f"{target}: MISSED"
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
        for _ in range(101):
            for name, (command, last_word) in starts.items():
                with Probe(command, self.env) as probe:
                    times[name].append(1000 * probe.seconds_until(last_word))
        medians = {name: median(each) for name, each in times.items()}
        self.row("First frame of the menu, ms", medians, "bare curses", 5)
        snake = {"termgames": medians["snake"], "bare curses": medians["bare curses"]}
        self.row("First frame of `termgames snake`, ms", snake, "bare curses", 6)

    def menus(self):
        response, wakes, sent = {}, {}, {}
        for name in MENUS:
            with self.open(name) as probe:
                wakes[name], sent[name], _ = probe.rates(3)
                delays = [probe.watch(pause).response_time(DOWN) for pause in PAUSES]
                response[name] = 1000 * median(delays)
        self.row("Menu key to first byte, ms", response, "nSnake", 0.2)
        idle = [(wakes["termgames"], sent["termgames"])]
        for command, keys in ("snake", UP + "p"), ("mastermind", ""):
            with Probe([SCRIPT, command], self.env) as probe:
                idle.append(probe.watch(1).send(keys).watch(0.5).rates(3)[:2])
        wakes["termgames"], sent["termgames"] = map(max, zip(*idle, strict=True))
        self.row("Wake-ups a second, waiting", wakes, most=0)
        self.row("Bytes a second, waiting", sent, most=0)

    def play(self):
        with self.open("nSnake", ENTER) as probe:
            cpu = probe.watch(2).rates(16, CIRCLE * 2)[2]
            step = median(size for _, size in probe.frames())
            memory = {"nSnake": memory_mib(probe.process.pid)}
        for name in "bare curses", "Textual":
            with self.open(name) as probe:
                memory[name] = memory_mib(probe.process.pid)
        memory["termgames"] = 0
        for game, (seconds, keys) in ROUNDS.items():
            with Probe([SCRIPT, game, "--seed", "1"], self.env) as probe:
                _, sent, ours = probe.watch(1).rates(seconds, keys)
                assert not re.search(b"play again|Caught", probe.output), (
                    f"{game} ended before it was measured"
                )
                memory["termgames"] = max(memory["termgames"], memory_mib(probe.process.pid))
                if game == "snake":
                    steps = {"termgames": median(s for _, s in probe.frames()), "nSnake": step}
                    self.row("Bytes per Snake step, median", steps, "nSnake", 2.5)
            self.row(
                f"CPU in {game}, %", {"termgames": 100 * ours, "nSnake": 100 * cpu}, "nSnake", 2
            )
            self.row(f"Bytes a second in {game}", {"termgames": sent})
        self.row("Resident memory in play, MiB", memory, "bare curses", 2)

    def large_window(self):
        for game, toggle in ("snake", "i"), ("berg", "c"):
            runs = {SMALL: [], LARGE: []}
            for size in [*runs] * 3:
                with Probe([SCRIPT, game, "--seed", "1"], self.env, size) as probe:
                    delays = [
                        probe.watch(0.5 if n == 0 else 0.03).response_time(toggle)
                        for n in range(40)
                    ]
                    _, sent, cpu = probe.watch(0.2).rates(*ROUNDS[game])
                    runs[size].append((sent, cpu, median(delays)))
            (_, *small), (sent, *large) = (map(median, zip(*runs[s], strict=True)) for s in runs)
            self.row(f"Bytes a second in {game} at 200x50", {"termgames": sent}, most=4000)
            for what, here, there in zip(("CPU", "Key to first byte"), large, small, strict=True):
                self.row(
                    f"{what} in {game}, 200x50 over 80x24", {"termgames": here / there}, most=2
                )

    def drift(self):
        with Probe([SCRIPT, "snake", "--wrap", "--seed", "1"], self.env) as probe:
            probe.watch(1).send(RIGHT).watch(1).rates(60)
            times = [when for when, _ in probe.frames()]
        step = linear_regression(range(len(times)), times).slope
        drift = 100 * abs(step / STEP_SECONDS - 1)
        self.row("Clock drift over a minute, %", {"termgames": round(drift, 4)}, most=0.2)

    def growth(self):
        for rounds, minutes, most in ("5-minute rounds", "5", 1), ("endless rounds", "65", None):
            mib = subprocess.check_output([sys.executable, "-m", "scripts.long_play", minutes])
            self.row(f"Growth in an hour of {rounds}, MiB", {"termgames": float(mib)}, most=most)


if __name__ == "__main__":
    os.chdir(ROOT)
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(folder)
        benchmark.run()
    sys.exit(benchmark.missed)
