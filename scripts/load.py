"""Many players at once, through a real sshd on loopback: python -m scripts.load [PLAYERS]

Each plays real-time Snake for a minute, and finishes a round every four seconds.
Needs root and OpenSSH, like the arcade's tests. Exits 1 if a target is missed.
"""

import os
import random
import select
import sys
import time
from contextlib import ExitStack, closing
from statistics import quantiles

import psutil

from harness import sshd
from harness.helpers import ENTER, RIGHT
from scripts.probe import Probe, memory_mib
from scripts.scale import TINY, parser_for, size
from termgames.store.database import Database

SECONDS = size(60, 6)
STEP = 0.14
MAX_PLAYERS = 200


class Player(Probe):
    """Runs straight across the default board and into the wall, again and again."""

    def __init__(self, arcade, number):
        command = [*arcade.ssh(f"p{number}", "-tt"), "snake", "--length", "2"]
        super().__init__([*command, "--mode", "classic"], os.environ)
        self.wait_until(lambda: b"Choose a name" in self.output).send(f"p{number}{ENTER}")
        self.wait_until(lambda: b"Press an arrow" in self.output)
        self.lateness = []
        self.finished = 0
        self.start_at = None

    def start_round(self):
        self.output.clear()
        self.reads.clear()
        self.start_at = None
        self.began = time.perf_counter()
        self.send(ENTER * bool(self.finished) + RIGHT)

    def take_output(self):
        self.pump(0)
        assert b"locked" not in self.output, "a round could not be stored"
        assert b"Paused" not in self.output, "a link stalled, which paused its round"
        if self.start_at is None and b"play again" in self.output:
            self.finished += 1
            self._measure_round()
            self.start_at = time.perf_counter() + random.uniform(0.8, 1.5)

    def _measure_round(self):
        # Step n is due n beats after the key was sent. The first frame only removes the banner.
        due = self.began + STEP
        for when, _size in self.reads:
            if when >= due - 0.002:
                self.lateness.append(when - due)
                due += STEP


def play(players):
    by_descriptor = {player.master: player for player in players}
    poll = select.poll()
    for player in players:
        poll.register(player.master, select.POLLIN)
        player.start_at = time.perf_counter() + random.uniform(0, 5)
    end = time.perf_counter() + SECONDS
    while (now := time.perf_counter()) < end or any(p.start_at is None for p in players):
        assert now < end + 30, "a round never ended"
        for descriptor, _event in poll.poll(5):
            by_descriptor[descriptor].take_output()
        for player in players:
            if player.start_at is not None and player.start_at <= now < end:
                player.start_round()


def main(count):
    arcade = sshd.Served(
        "--open", "--max-new-players", "9999", "--max-players", str(count), lifetime=600
    )
    with closing(arcade), ExitStack() as stack:
        players = [stack.enter_context(Player(arcade, number)) for number in range(count)]
        server = psutil.Process(arcade.pid).children(recursive=True)
        cpu_before = sum(sum(p.cpu_times()[:2]) for p in server)
        began = time.monotonic()
        play(players)
        cpu = (sum(sum(p.cpu_times()[:2]) for p in server) - cpu_before) / (
            time.monotonic() - began
        )
        memory = sum(memory_mib(process.pid, "Pss") for process in server)
        [(stored,)] = Database(arcade.home).read("SELECT count(*) FROM rounds WHERE ranked")
    late = [1000 * seconds for player in players for seconds in player.lateness]
    finished = sum(p.finished for p in players)
    percentiles = quantiles(late, n=100)
    print(f"{count} players, {finished} rounds finished, {stored} scores stored")
    print(
        f"{len(late)} steps late by: median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms"
    )
    print(
        f"per player, sshd included: {memory / count:.1f} MiB, {100 * cpu / count:.2f}% of a core"
    )
    return stored != finished or (percentiles[98] >= 25 and not TINY)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("players", nargs="?", type=int, default=size(100, 2))
    players = parser.parse_args().players
    if reason := sshd.why_not():
        sys.exit(reason)
    sys.exit(main(min(MAX_PLAYERS, players)))
