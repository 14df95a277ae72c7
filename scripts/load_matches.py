"""Snake matches through a real sshd on loopback: python -m scripts.load_matches [MATCHES]

Each match has four players, and there are four watchers for every five matches. Needs root and
OpenSSH, like the arcade's tests. Exits 1 if a target is missed.
"""

import os
import re
import select
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from statistics import quantiles

import psutil

from harness import sshd
from harness.emulator import Screen, Stream
from harness.helpers import ENTER
from scripts.benchmark import DOWN, LEFT, RIGHT, UP
from scripts.probe import Probe
from scripts.scale import TINY, parser_for, size
from termgames.store.database import Database

MAX_MATCHES = 75
MAX_SECONDS = 600
STEP = 0.14
ESC = "\x1b"
HEAT_IS_OVER = re.compile(rb"Heat to|No winner|Shared heat|rematch")
RESULT_WORD = b"rematch"
MOST_SPARKS = 12  # A run of frames that is no longer than this is not a heat.
STATUS_BYTES = 20  # A burst this short is a status request, and not a step.
CIRCLE = [DOWN, LEFT, "", UP, RIGHT, ""]  # two steps for each


class Client(Probe):
    def __init__(self, arcade, name, *words):
        super().__init__([*arcade.ssh(name, "-tt"), *words], os.environ)
        self.wait_until(lambda: re.search(b"Choose a name|Waiting", self.output))
        if b"Choose a name" in self.output:
            self.send(name + ENTER).wait_until(lambda: b"Waiting" in self.output)
        self.match_frames = []
        self._searched = 0

    def has_seen_the_result(self):
        start = self._searched
        self._searched = len(self.output) - len(RESULT_WORD)
        return self.output.find(RESULT_WORD, start) >= 0

    def picture(self):
        Stream(screen := Screen(80, 24)).feed(bytes(self.output))
        return "\n".join(screen.display)

    def ending(self):
        """Each player's wins, as the room shows them."""
        return tuple(re.findall(r"(\w+) +(\d) wins? ", self.picture()))

    def keep_frames(self):
        """Note when each frame of the match came, and whether it ended a heat."""
        frames = self.frames()
        start = len(self.output) - sum(length for _when, length in frames)
        for when, length in frames:
            if length > STATUS_BYTES:
                is_last = HEAT_IS_OVER.search(self.output, start, start + length)
                self.match_frames.append((when, bool(is_last)))
            start += length

    def lateness(self):
        """Of each step of a heat, in ms, against the beat that fits the heat's frames best."""
        heats = [[]]
        for when, is_last in self.match_frames:
            if heats[-1] and when - heats[-1][-1] > 5 * STEP:
                heats.append([])
            heats[-1].append(when)
            if is_last:  # The crash that ends a heat is its last step. Only sparks follow.
                heats.append([])
        for heat in (heat for heat in heats if len(heat) > MOST_SPARKS):
            beat = min(heat, key=lambda first: sum((when - first) % STEP for when in heat))
            # The first frame after a beat has the step. A further one shows sparks or a late turn.
            delays = dict(divmod(when - beat, STEP) for when in reversed(heat))
            # A step that came only with the next is a whole step late.
            for number in range(int(min(delays)), int(max(delays)) + 1):
                yield 1000 * delays.get(number, STEP)


def play(rooms, watchers):
    """Everybody drives in circles, and all but the first of a room let go now and then."""
    players = [player for room in rooms for player in room]
    clients = {client.master: client for client in (*players, *watchers)}
    poll = select.poll()
    began = time.perf_counter()
    turns = dict.fromkeys(players, 0)
    for descriptor, client in clients.items():
        poll.register(descriptor, select.POLLIN)
        client.reads.clear()  # The room's frames, before and after the match, are not steps.
    while turns:
        now = time.perf_counter() - began
        assert now < MAX_SECONDS, f"a match never ended:\n{next(iter(turns)).picture()}"
        for descriptor, _event in poll.poll(5):
            clients[descriptor].pump(0)
        for number, player in enumerate(players):
            if player in turns and now > (turns[player] + number / len(players)) * 2 * STEP:
                turns[player] += 1
                if player.has_seen_the_result():
                    del turns[player]
                    player.keep_frames()
                elif number % 4 == 0 or turns[player] % 36 < 24:
                    player.send(CIRCLE[turns[player] % len(CIRCLE)])


def cpu_seconds(arcade):
    """The CPU time so far of the games, the referees, sshd, the ssh clients and this script."""
    used = Counter()
    for process in psutil.process_iter(["name", "cmdline", "cpu_times", "uids", "ppid"]):
        name = process.info["name"]
        is_served = process.info["uids"].real == arcade.UID
        if is_served or os.getpid() in (process.pid, process.info["ppid"]):
            ours = "referees" if "termgames.rooms.referee" in process.info["cmdline"] else "games"
            who = ("sshd" if "sshd" in name else ours) if is_served else name.partition("3")[0]
            used[who] += sum(process.info["cpu_times"][:2])
    return used


def main(matches):
    arcade = sshd.Served(
        "--open", "--max-new-players", "9999", "--max-players", str(5 * matches), lifetime=1200
    )
    with closing(arcade), ExitStack() as stack:
        everybody = []

        def keep_alive():
            """A room drops a terminal that does not answer."""
            for client in everybody:
                client.pump(0)

        def connect(name, *words):
            keep_alive()
            everybody.append(stack.enter_context(Client(arcade, name, *words)))
            return everybody[-1]

        def seat(room, letter):
            return connect(f"{letter}{room}", "match", "snake", "--room", str(room))

        numbers = range(200, 200 + matches)
        rooms = [[seat(room, letter) for letter in "abcd"] for room in numbers]
        watchers = [connect(f"fan{n}", "watch", f"a{n}") for n in numbers[: 4 * matches // 5]]
        for room in rooms:
            time.sleep(0.03)
            keep_alive()
            for player in room:
                player.send(ENTER)
        before = cpu_seconds(arcade)
        psutil.cpu_percent()
        play(rooms, watchers)
        busy = psutil.cpu_percent()
        used = cpu_seconds(arcade) - before
        for room in rooms:
            for player in room:
                player.send(ESC)  # This goes from the result to the room.
        for _moment in range(20):
            time.sleep(0.1)
            keep_alive()
        [(stored,)] = Database(arcade.home).read("SELECT count(*) FROM rounds WHERE kind = 'match'")
    endings = [{client.ending() for client in room} for room in rooms]
    agreed = sum(len(each) == 1 and each != {()} for each in endings)
    shown = sum(b" wins" in each.output or b"Draw" in each.output for each in watchers)
    late = [ms for room in rooms for player in room for ms in player.lateness()]
    median, p99 = (quantiles(late, n=100)[n] for n in (49, 98))
    print(f"{4 * matches} players, {len(watchers)} watchers; the cores were {busy:.0f}% busy")
    print("CPU:", ", ".join(f"{who} {each / used.total():.0%}" for who, each in used.most_common()))
    print(f"{agreed} matches ended alike, {shown} watchers saw the end, {stored} records stored")
    print(f"{len(late)} steps late by: median {median:.1f} ms, p99 {p99:.1f} ms")
    return (agreed, shown, stored) != (matches, len(watchers), 4 * matches) or (
        p99 >= 25 and not TINY
    )


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("matches", nargs="?", type=int, default=size(16, 2))
    matches = parser.parse_args().matches
    if reason := sshd.why_not():
        sys.exit(reason)
    sys.exit(main(min(MAX_MATCHES, matches)))
