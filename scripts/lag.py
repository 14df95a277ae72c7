"""How many turns land on their cell over a slow link: python -m scripts.lag

A player of perfect timing drives a snake in squares, through a real sshd and a relay on loopback.
It presses each turn at some moment while the corner's frame is on show. The stored record then
tells where each turn was taken. Needs root and OpenSSH. Exits 1 if a target is missed.
"""

import os
import random
import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import product

from harness import sshd
from harness.helpers import DOWN, ENTER, LEFT, RIGHT, UP
from harness.pty_terminal import PtyTerminal
from harness.referees import until
from harness.relay import start_relay
from scripts.scale import TINY, parser_for, size
from termgames.engine.grid import DIRECTIONS
from termgames.engine.playback import Playback
from termgames.games import GAMES
from termgames.games.snake.field import DIGITS
from termgames.games.snake.realtime import FIRST_STEP_MS
from termgames.store import rounds as records
from termgames.store.database import Database
from termgames.store.rounds import select

LINKS = size([(0, 0), (50, 0), (100, 0), (200, 0), (200, 30)], [(100, 30)])
ROUNDS = {"Alone, speed 5": 5, "Alone, speed 9": 9, "In a match": None}
TURNS = size(40, 2)
SIDE = 6
MAX_SECONDS = 120
KEYS = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN}
CLOCKWISE = {"right": "down", "down": "left", "left": "up", "up": "right"}


def on_show(terminal):
    """The head's cell and heading, as the inspector has them."""
    if found := re.search(r"x=(\d+) y=(\d+) d=\d*(\d)", terminal.screen):
        heading = next(way for way, digit in DIGITS.items() if digit == int(found[3]))
        return (int(found[1]), int(found[2])), heading
    return None, None


def ahead(cell, heading, steps):
    return tuple(at + steps * by for at, by in zip(cell, DIRECTIONS[heading], strict=True))


def drive(terminal, step_ms):
    """Press the turns, and return each with the cell that it was meant for."""
    pressed = []
    corner = None
    deadline = time.monotonic() + MAX_SECONDS
    while len(pressed) < TURNS and not re.search("rematch|play again", terminal.screen):
        assert time.monotonic() < deadline, f"the round never ended:\n{terminal.screen}"
        head, shown_heading = on_show(terminal)
        if head and re.search("Starting in|arrow key", terminal.screen):
            corner = ahead(head, shown_heading, 3)
            heading = shown_heading
        elif head and head == corner:
            terminal.watch(random.uniform(0.005, (step_ms - 35) / 1000))
            heading = CLOCKWISE[heading]
            terminal.send(KEYS[heading])
            pressed.append((corner, heading))
            corner = ahead(corner, heading, SIDE)
        terminal.pump(0.002)
    assert corner, "the inspector never showed the snake"
    terminal.watch(0.7)
    return pressed


def taken(home, name):
    """Each turn in that player's record, with the cell where the head was."""
    database = Database(home)
    until(lambda: select(database, "WHERE name = ?", [name]))
    record = records.record_of(database, select(database, "WHERE name = ?", [name])[0])
    playback = Playback(record, {spec.name: spec for spec in GAMES})
    for entry in (entry for entry in record.actions() if entry.seat == 0):
        playback.play_to(entry.ms)
        game = playback.simulation.game
        yield (game.snakes[0].head if hasattr(game, "snakes") else game.snake.head), entry.text


def measure(home, port, ssh, name, link, speed):
    ssh = [str(start_relay(port, *link)) if word == str(port) else word for word in ssh]
    solo = ["snake", "--mode", "classic", "--length", "3", "--speed", str(speed)]
    command = [*ssh, *(solo if speed else ["match", "snake", "--room", name])]
    with closing(PtyTerminal(command, os.environ | {"TERM": "xterm-256color"})) as terminal:
        terminal.wait_for("Choose a name").send(name + ENTER).wait_for("leave").watch(1.5)
        if speed:
            terminal.send("i").wait_for("d=").send(RIGHT)
        else:
            terminal.send(ENTER).wait_for("Starting in").send("i")
        pressed = drive(terminal, FIRST_STEP_MS[speed or 5])
        terminal.send("q").watch(0.8).send("" if speed else DOWN + ENTER).watch(0.8)
    return (Counter(pressed) & Counter(taken(home, name))).total(), len(pressed)


def main():
    print(f"| Round trip | {' | '.join(ROUNDS)} |\n{'|---' * (1 + len(ROUNDS))}|")
    with closing(sshd.Arcade(lifetime=900)) as arcade, ProcessPoolExecutor(5) as pool:
        jobs = {}
        for number, (link, speed) in enumerate(product(LINKS, ROUNDS.values())):
            name = f"p{number}"
            ssh = arcade.ssh(name, "-tt")
            jobs[link, speed] = pool.submit(
                measure, arcade.home, arcade.port, ssh, name, link, speed
            )
        for link in LINKS:
            cells = ("{} of {}".format(*jobs[link, speed].result()) for speed in ROUNDS.values())
            jitter = f" ± {link[1]}" if link[1] else ""
            print(f"| {link[0]}{jitter} ms | {' | '.join(cells)} |", flush=True)
    results = [job.result() for job in jobs.values()]
    return not TINY and any(landed < 0.95 * max(1, pressed) for landed, pressed in results)


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    sys.exit(sshd.why_not() or main())
