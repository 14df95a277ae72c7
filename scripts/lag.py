"""How long a turn takes to show in a match, with 100 ms of round trip: python -m scripts.lag

A relay on loopback holds everything back for 50 ms each way. Needs root and OpenSSH.
"""

import asyncio
import os
import random
import sys
import threading
import time
from contextlib import closing
from statistics import median

from harness import sshd
from harness.helpers import ENTER
from harness.pty_terminal import PtyTerminal
from scripts.benchmark import UP
from scripts.scale import size

DELAY, TURNS = 0.05, size(15)
COUNTDOWN = "Starting in"


def start_relay(port):
    """Returns its own port."""

    async def forward(reader, writer):
        while data := await reader.read(65536):
            loop.call_later(DELAY, writer.write, data)
        loop.call_later(DELAY, writer.close)

    async def serve(reader, writer):
        back, onward = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(forward(reader, onward), forward(back, writer))

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(serve, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return server.sockets[0].getsockname()[1]


def heads_up(terminal):
    """The eyes of the first seat's head, which is green, once it goes up."""
    cells = (cell for row in terminal.emulator.buffer.values() for cell in row.values())
    return sum(cell.data == "'" and cell.bg == "00ff00" for cell in cells)


def time_turns(terminal):
    """One for each heat: the first turn, after which the snake runs into a wall."""
    while "rematch" not in terminal.screen:
        terminal.wait_for(COUNTDOWN).wait_gone(COUNTDOWN).watch(random.uniform(0.05, 0.19))
        sent = time.perf_counter()
        terminal.send(UP).wait_until(lambda: heads_up(terminal))
        yield 1000 * (time.perf_counter() - sent)
        terminal.wait_until(lambda: COUNTDOWN in terminal.screen or "rematch" in terminal.screen)


def main():
    with closing(sshd.Arcade()) as arcade:
        arcade.port = start_relay(arcade.port)
        command = [*arcade.ssh("one", "-tt"), "match", "snake"]
        with closing(PtyTerminal(command, os.environ | {"TERM": "xterm-256color"})) as terminal:
            terminal.wait_for("Choose a name").send("one" + ENTER).wait_for("Waiting").send(ENTER)
            times = []
            while len(times) < TURNS:
                times += time_turns(terminal)
                terminal.watch(1).send(ENTER).wait_gone("rematch")
    print(f"{len(times)} turns showed after {min(times):.0f} to {max(times):.0f} ms")
    print(f"median {median(times):.0f} ms")


if __name__ == "__main__":
    sys.exit(sshd.why_not() or main())
