"""Make the manual's pictures from the installed command: python -m scripts.pictures

Needs the DejaVu Sans Mono font.
"""

import os
import sys
import tempfile
from contextlib import closing
from unittest.mock import patch

from harness.driver import Driver
from harness.evening import Login
from harness.helpers import ENTER, ROOT, SCRIPT, feed, snake_run, whole_day
from harness.players import rivals
from harness.pty_terminal import PtyTerminal
from scripts.benchmark import DOWN, LEFT, UP
from scripts.render import DARK, LIGHT, render
from scripts.scale import parser_for
from termgames import days
from termgames.engine import replay_file
from termgames.games import snake

FOLDER = ROOT / "docs/pictures"
WIDE = 120, 40
MONDAY = "2027-03-01"


def start(home, *argv, size=(80, 24), program=(SCRIPT,)):
    env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", "LOGNAME": "player"}
    terminal = PtyTerminal([*program, *argv], env | {"TERMGAMES_HOME": home}, size)
    return closing(terminal.wait_for("? help"))


def save(terminal, name, theme=DARK):
    render(terminal.watch(0.1).emulator, theme).quantize(128).save(FOLDER / name, optimize=True)


class Snapshot:
    def __init__(self, screen):
        self.columns = screen.columns
        self.lines = screen.lines
        self.buffer = [
            [screen.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)
        ]


def replayed(home, run, size=(80, 24)):
    run.act("resign")
    replay_file.write(run.record(), path := f"{home}/{run.seed}.json")
    return start(home, "replay", path, size=size)


def match(home):
    """The replay of a match between four of the computer's rivals."""
    with replayed(home, rivals.play(snake.SPEC, ["hard"] * 4, seed=2), WIDE) as terminal:
        terminal.watch(5)
        screens = [Snapshot(terminal.watch(0.04).emulator) for _picture in range(200)]
    frames = [render(screen) for screen in screens]
    palette = frames[45].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(FOLDER / "snake.gif", save_all=True, append_images=rest, duration=40, loop=0)


def play_day(home, name, **skill):
    with closing(Driver(f"{home}/{name}", "daily", venue=Login(name))) as app:
        return whole_day(app, **skill).press("y").terminal.clipboard


def day(home):
    """The end of a Monday, with the messages of two friends pasted in."""
    with patch.object(days, "today", lambda: MONDAY):
        chat = [play_day(home, "ana", misses=2), play_day(home, "bia", misses=5, gives_up=True)]
        play_day(home, "player", misses=4)
    on_monday = f"from termgames import days; days.today = lambda: {MONDAY!r}"
    program = sys.executable, "-c", f"{on_monday}; from termgames.__main__ import run; run()"
    with start(f"{home}/player", "daily", program=program) as terminal:
        save(terminal.send(f"\x1b[200~{' '.join(chat)}\x1b[201~").watch(4), "today.png")


def stills(home):
    with start(home, "mastermind", "--seed", "2") as terminal:
        save(terminal.send("1234\r2356\r1256\r6512\r").watch(2), "mastermind.png", LIGHT)
    with start(home, "berg", "--seed", "4") as terminal:
        save(terminal.send(f"{ENTER * 2}{UP}").watch(0.9), "berg.png")
    with start(
        home, "edit", str(ROOT / "termgames/games/snake/puzzles/postman.nsnake")
    ) as terminal:
        save(terminal.wait_for("Par").send(DOWN * 2), "editor.png")
    with start(home, "course", "berg", "13") as terminal:
        save(terminal.send("x\x1b[F").wait_for("Expanded"), "xray.png")
    with replayed(home, feed(snake_run(seed=4), 26)) as terminal:
        save(terminal.send(f"\x1b[F{LEFT}").watch(3), "snake.png")


if __name__ == "__main__":
    parser_for(__doc__, measures=False).parse_args()
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stills(scratch)
        day(scratch)
        match(scratch)
