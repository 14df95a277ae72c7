"""Play in real terminals, and take their pictures: python -m scripts.terminals FOLDER

On Debian it needs xvfb, xterm, pterm, xfce4-terminal, alacritty, libgl1-mesa-dri, xfonts-base,
fonts-liberation, xdotool and imagemagick.
"""

import argparse
import io
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from harness.helpers import SCRIPT

BACKGROUNDS = {"dark": ("#d8d8d8", "#16181d"), "white": ("#000000", "#ffffff")}
PATIENCE_SECONDS = 20
BLANK_COLORS = 3  # A window with no more colours than this shows no game yet.


class Scene(NamedTuple):
    """A command, and then xdotool's names of keys, with the seconds to wait between them."""

    command: str
    keys: str = ""


SCENES = {
    "menu": Scene(""),
    "snake": Scene("snake --seed 4", "Up 0.25 Right 0.2 Down 0.1"),
    "puzzle": Scene("course snake 13"),
    "mastermind": Scene("mastermind --seed 2", "1 2 3 4 Return 2 3 5 6 Return 1 2 1.2"),
    "berg": Scene("berg --seed 4", "Return Return Up 0.8"),
    "race": Scene("berg --seed 11", "Return Return Up 0.5 Right 0.6"),
    "daily-race": Scene("daily berg", "Return Return Up 0.5 Right 0.9"),
    "daily-pause": Scene("daily mastermind", "1 2 3 4 Return p"),
    "pause": Scene("snake --seed 4", "Up 0.3 p"),
    "notice": Scene("mastermind --attempts 1", "1 2 3 4 Return 1.2 y"),
    "course": Scene("course snake"),
    "daily": Scene("daily"),
    "today": Scene("", "Down Down Down Right"),
    "friends": Scene("", "Down Down Down Right Down Down Down Return"),
    "calendar": Scene("", "Down Down Down Right End Return"),
    "year": Scene("", "Down Down Down Right End Return Tab"),
    "scores": Scene("", "End Up Up Up Return"),
    "replays": Scene("", "End Up Up Return"),
    "options": Scene("", "o"),
}


def xterm(size, ink, paper, _folder):
    font = "-fa", "DejaVu Sans Mono", "-fs", "11"
    return ["xterm", *font, "-fg", ink, "-bg", paper, "-geometry", size, "-e"]


def putty(size, ink, paper, _folder):
    colors = "-fg", ink, "-bfg", ink, "-bg", paper, "-bbg", paper
    return ["pterm", "+sb", "-fn", "client:Liberation Mono 11", *colors, "-geometry", size, "-e"]


def vte(size, ink, paper, folder):
    settings = folder / "xfce4/terminal/terminalrc"
    settings.parent.mkdir(parents=True)
    settings.write_text(f"[Configuration]\nColorForeground={ink}\nColorBackground={paper}\n")
    flags = "--disable-server", "--hide-menubar", "--hide-scrollbar", "--font=DejaVu Sans Mono 11"
    return ["xfce4-terminal", *flags, f"--geometry={size}", "-x"]


def alacritty(size, ink, paper, _folder):
    columns, rows = size.split("x")
    settings = (
        f"window.dimensions.columns={columns}",
        f"window.dimensions.lines={rows}",
        f"colors.primary.foreground='{ink}'",
        f"colors.primary.background='{paper}'",
    )
    return ["alacritty", *(word for each in settings for word in ("-o", each)), "-e"]


TERMINALS = {each.__name__: each for each in (xterm, putty, vte, alacritty)}


@contextmanager
def running(command, **settings):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen():
    """Start an X server, and give its name."""
    command = (
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "2200x1200x24",
    )
    with running(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


def ask(env, *command):
    return subprocess.run(command, env=env, capture_output=True, timeout=PATIENCE_SECONDS).stdout


def picture_of(window, env):
    return Image.open(io.BytesIO(ask(env, "import", "-window", window, "ppm:-"))).convert("RGB")


def wait_for_game(env):
    """The terminal's window, once it shows a first frame."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up:
        found = ask(env, "xdotool", "search", "--onlyvisible", "--maxdepth", "1", "--class", ".")
        for window in found.decode().split():
            if picture_of(window, env).getcolors(BLANK_COLORS) is None:
                return window
        time.sleep(0.1)
    raise TimeoutError("no terminal has shown the game")


def press(keys, env):
    steps = []
    for word in keys.split():
        steps += ["sleep", word] if "." in word else ["key", word]
    ask(env, "xdotool", "sleep", "0.3", *steps, "sleep", "0.15")


def play(display, terminal, scene, size, background, language, home=None):
    """Play a scene, and return its picture. Without a data folder, the player is new."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if home:
            shutil.copytree(home, f"{scratch}/data")
        env = {
            "PATH": os.environ["PATH"],
            "HOME": scratch,
            "XDG_CONFIG_HOME": scratch,
            "TERMGAMES_HOME": f"{scratch}/data",
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "LOGNAME": "player",
            "LIBGL_ALWAYS_SOFTWARE": "1",
        }
        launcher = TERMINALS[terminal](size, *BACKGROUNDS[background], Path(scratch))
        with running([*launcher, SCRIPT, *scene.command.split(), "--lang", language], env=env):
            window = wait_for_game(env)
            ask(env, "xdotool", "windowfocus", window)
            press(scene.keys, env)
            return picture_of(window, env)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terminals", nargs="+", choices=TERMINALS, default=list(TERMINALS))
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--backgrounds", nargs="+", choices=BACKGROUNDS, default=list(BACKGROUNDS))
    parser.add_argument("--sizes", nargs="+", default=["80x24"])
    parser.add_argument("--lang", default="en")
    parser.add_argument("--home", help="a data folder to copy, for a player with a history")
    flags = parser.parse_args()
    flags.folder.mkdir(exist_ok=True)
    with virtual_screen() as display:
        for case in product(flags.scenes, flags.terminals, flags.sizes, flags.backgrounds):
            scene, terminal, size, background = case
            path = flags.folder / f"{'-'.join(case)}.png"
            play(display, terminal, SCENES[scene], size, background, flags.lang, flags.home).save(
                path
            )
            print(path)


if __name__ == "__main__":
    main()
