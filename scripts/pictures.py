"""Make the manual's pictures from the installed command: python -m scripts.pictures

Needs the DejaVu Sans Mono font.
"""

import os
import tempfile
from contextlib import closing

from scripts.render import DARK, LIGHT, render
from tests.helpers import DOWN, ENTER, LEFT, RIGHT, ROOT, SCRIPT, UP, snake_run, way_to_food
from tests.pty_terminal import PtyTerminal

FOLDER = ROOT / "docs/pictures"
ARROWS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}


def start(home, *argv):
    env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", "LOGNAME": "player"}
    return closing(PtyTerminal([SCRIPT, *argv], env | {"TERMGAMES_HOME": home}).wait_for("? help"))


def save(terminal, name, theme=DARK):
    render(terminal.watch(0.05).emulator, theme).quantize(128).save(FOLDER / name, optimize=True)


def snake(home):
    """A twin of the round runs in here, one step ahead, to choose the keys."""
    twin, screens = snake_run(seed=3), []
    with start(home, "snake", "--seed", "3", "--inspect") as terminal:
        while twin.game.eaten < 6:
            way = way_to_food(twin.game)
            twin.act(way)
            twin.advance(twin.wake_at)
            terminal.send(ARROWS[way]).wait_for("x={} y={} d={}".format(*twin.game.snake))
            screens.append(Snapshot(terminal.watch(0.01).emulator))
    frames = [render(screen) for screen in screens]
    palette = frames[-1].quantize(64)
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(FOLDER / "snake.gif", save_all=True, append_images=rest, duration=130, loop=0)


class Snapshot:
    def __init__(self, screen):
        self.columns, self.lines = screen.columns, screen.lines
        self.buffer = [
            [screen.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)
        ]


def stills(home):
    with start(home) as terminal:
        save(terminal.send(DOWN * 2).wait_for("Outrun"), "menu.png")
    with start(home, "mastermind", "--seed", "2") as terminal:
        save(terminal.send("1234\r2356\r4612\r65").wait_for("│ 4 "), "mastermind.png", LIGHT)
    with start(home, "berg", "--seed", "4") as terminal:
        save(terminal.send(f"{ENTER * 2}c{UP}").watch(0.9), "berg.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stills(scratch)
        snake(scratch)
