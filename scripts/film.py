"""Make the README's moving picture: python -m scripts.film

Simulated players play each game at 80x24, on the tests' fake clock, and curses draws it.
Needs the DejaVu Sans Mono font.
"""

import os
import sys
import tempfile
from contextlib import closing

from harness.driver import Driver
from harness.emulator import Screen, Stream
from harness.helpers import ROOT
from harness.players import berg_race, late, snake_stages
from harness.pty_terminal import PtyTerminal
from scripts.render import render
from scripts.scale import parser_for
from termgames.engine.record import LogEntry
from termgames.games import snake
from termgames.play.playing import Tips

FRAME_MS = 50
END_OF_FRAME = b"\a"
SEED = 4
COLORS = 128


def keys_of(simulation):
    """The keys of a finished round, each with its time."""
    entries = map(LogEntry.from_line, simulation.log.splitlines())
    names = {"start": "enter", "stop": " "}
    return [(each.ms, names.get(each.text, each.text)) for each in entries]


def scenes():
    """Each game's seed, its keys, and the times between which it is filmed."""
    stages = late.play(snake.SPEC, {}, SEED, snake_stages.Planner, limit_ms=90_000)
    yield "snake", SEED, keys_of(stages), 53_000, 58_000
    typed = [key for row in ("1234", "2356", "1256", "6512") for key in (*row, "enter")]
    yield "mastermind", 2, [(220 * number, key) for number, key in enumerate(typed)], 1500, 6000
    yield "berg", SEED, keys_of(berg_race.race("Planner", SEED)), 6000, 12_000


def perform(home):
    """Play every scene on this process's terminal."""
    from termgames.terminal.display import Display

    display = Display()
    Tips.update = lambda *arguments: None  # A first round's tips would cover the game's name.
    for game, seed, keys, start, end in scenes():
        app = Driver(home, game, "--seed", str(seed), motion="smooth")
        frames = [(ms, None) for ms in range(start, end, FRAME_MS)]
        for ms, key in sorted(keys + frames, key=lambda event: event[0]):
            if ms >= end:
                break
            app.advance(ms - app.terminal.time)
            if key:
                app.press(key)
            else:
                app.draw()
                display.show(app.terminal.canvas)
                os.write(1, END_OF_FRAME)


def film(home):
    env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", "LOGNAME": "player"}
    code = "import sys, scripts.film; scripts.film.perform(sys.argv[1])"
    with closing(PtyTerminal([sys.executable, "-c", code, home], env, cwd=ROOT)) as terminal:
        assert terminal.wait_exit() == 0, terminal.screen
    stream = Stream(screen := Screen(80, 24))
    pictures = []
    for frame in bytes(terminal.output).split(END_OF_FRAME)[:-1]:
        stream.feed(frame)
        pictures.append(render(screen).quantize(COLORS, dither=0))
    first, *rest = pictures
    path = ROOT / "docs/pictures/games.gif"
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)


if __name__ == "__main__":
    parser_for(__doc__, measures=False).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        film(scratch)
