"""Measure the installed termgames beside another version: python -m scripts.compare COMMAND

The two run side by side, each with a data folder of its own. Needs Linux, and takes four minutes.
Exits 1 if a figure is over a tenth worse.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from harness.helpers import ENTER, SCRIPT
from scripts.benchmark import PAUSES, ROUNDS, press_down
from scripts.probe import Probe, memory_mib
from scripts.scale import TINY, parser_for, size

MOST_RATIO = 1.1


class Version:
    def __init__(self, command, home):
        self._command = command
        self._env = {"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        with self.start("mastermind", "--seed", "1") as probe:  # It then has a database.
            probe.watch(1).send(f"1652{ENTER}").watch(1).send("q").wait_exit()

    def start(self, *words):
        return Probe([self._command, *words], self._env)

    def first_frame_ms(self, words, last_word):
        with self.start(*words) as probe:
            return 1000 * probe.seconds_until(last_word)

    def play(self, game):
        """The CPU in percent, and the memory."""
        with self.start(game, "--seed", "1", "--no-smooth") as probe:
            _wakes, _bytes, cpu = probe.watch(1).rates(*ROUNDS[game])
            return 100 * cpu, memory_mib(probe.process.pid)


def figures(versions):
    """Each figure's name, and its value for each version in each turn."""
    for words, last_word in ([], "Quit"), *(([game], "leave") for game in ROUNDS):
        turns = [[v.first_frame_ms(words, last_word) for v in versions] for _ in range(size(41))]
        yield f"First frame of {' '.join(['termgames', *words])}, ms", turns
    with ExitStack() as stack:
        menus = [stack.enter_context(each.start()).watch(1) for each in versions]
        turns = [[1000 * press_down(menu, pause) for menu in menus] for pause in PAUSES]
        yield "Menu key to first byte, ms", turns
    for game in ROUNDS:
        with ThreadPoolExecutor() as pool:  # They play at once, as both mostly sleep.
            turns = [list(pool.map(Version.play, versions, [game] * 2)) for _ in range(size(7))]
        yield f"CPU in {game}, %", [[cpu for cpu, _mib in turn] for turn in turns]
        yield f"Memory in {game}, MiB", [[mib for _cpu, mib in turn] for turn in turns]


def main(other):
    worst = 0
    print("| Figure | This version | The other | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        for name, turns in figures([Version(SCRIPT, ours), Version(other, theirs)]):
            here, there = map(median, zip(*turns, strict=True))
            worst = max(worst, here / there)
            print(f"| {name} | {here:.3g} | {there:.3g} | {here / there:.2f} |", flush=True)
    return worst > MOST_RATIO and not TINY


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("command", nargs="?", default=SCRIPT, help="the other version's termgames")
    sys.exit(main(parser.parse_args().command))
