"""Make the manual's pictures from the installed command: python -m scripts.pictures

Needs the DejaVu Sans Mono font.
"""

import os
import tempfile
from contextlib import closing

from harness.helpers import ENTER, ROOT, SCRIPT, feed, snake_run
from harness.players import rivals
from harness.pty_terminal import PtyTerminal
from scripts.benchmark import DOWN, LEFT, UP
from scripts.render import DARK, LIGHT, render
from termgames.engine import replay_file
from termgames.games import snake

FOLDER = ROOT / "docs/pictures"
WIDE = 120, 40


def start(home, *argv, size=(80, 24)):
    env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", "LOGNAME": "player"}
    terminal = PtyTerminal([SCRIPT, *argv], env | {"TERMGAMES_HOME": home}, size)
    return closing(terminal.wait_for("? help"))


def save(terminal, name, theme=DARK):
    render(terminal.watch(0.1).emulator, theme).quantize(128).save(FOLDER / name, optimize=True)


class Snapshot:
    def __init__(self, screen):
        self.columns, self.lines = screen.columns, screen.lines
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
        screens = [Snapshot(terminal.watch(0.14).emulator) for _step in range(90)]
    frames = [render(screen) for screen in screens]
    palette = frames[45].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(FOLDER / "snake.gif", save_all=True, append_images=rest, duration=140, loop=0)


def stills(home):
    with start(home) as terminal:
        save(terminal.send(DOWN * 2).wait_for("quick race"), "menu.png")
    with start(home, "mastermind", "--seed", "2") as terminal:
        save(terminal.send("1234\r2356\r1256\r6512\r").watch(2), "mastermind.png", LIGHT)
    with start(home, "berg", "--seed", "4") as terminal:
        save(terminal.send(f"{ENTER * 2}c{UP}").watch(0.9), "berg.png")
    with start(home, "snake", "--mode", "puzzle", "--level", "postman") as terminal:
        save(terminal, "puzzle.png")
    with start(
        home, "edit", str(ROOT / "termgames/games/snake/puzzles/postman.nsnake")
    ) as terminal:
        save(terminal.wait_for("Par").send(DOWN * 2), "editor.png")
    with start(home, "course", "berg", "13") as terminal:
        save(terminal.send("x\x1b[F").wait_for("Expanded"), "xray.png")
    with replayed(home, feed(snake_run(seed=4), 26)) as terminal:
        save(terminal.send(f"\x1b[F{LEFT}").watch(3), "snake.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stills(scratch)
        match(scratch)
