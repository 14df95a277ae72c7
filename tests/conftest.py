import gc
import io
import itertools
import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from harness.driver import Driver
from harness.evening import Evening
from harness.helpers import COMMAND
from harness.referees import end_referees
from termgames.cli.main import main
from termgames.i18n import set_language
from termgames.store import connection

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and under nohup a hang-up too.
# So would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage looks through all of pytest
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, and an environment that is the same everywhere."""
    for name in list(os.environ):
        if name.startswith(("LC_", "SSH_")) or name in ("NO_COLOR", "LANGUAGE", "LINES", "COLUMNS"):
            monkeypatch.delenv(name)
    for name in "DISPLAY", "WAYLAND_DISPLAY", "TMUX":  # No test may touch the real clipboard.
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each command compiles anew
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    folder = tmp_path / "data"
    for name, value in {
        "TERMGAMES_HOME": str(folder),
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "LOGNAME": "tester",
        "PYTHONIOENCODING": "utf-8",
    }.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("termgames.days.today", lambda: "2027-03-01")  # a Monday
    monkeypatch.setattr("sys.stdin", io.StringIO())  # A line mode finds no input, and ends.
    set_language("en")
    yield folder
    end_referees(folder)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """What the program leaves to chance is the same in every run of a test."""
    for module in "play.round", "rooms.referee.match", "arena.bot_command":
        monkeypatch.setattr(f"termgames.{module}.fresh_seed", itertools.count(1).__next__)
    dice = Random(1)
    monkeypatch.setattr("secrets.randbelow", dice.randrange)  # An arena's seed.
    monkeypatch.setattr("secrets.randbits", dice.getrandbits)  # A duel's secret.
    connect = connection.connect

    def connect_seeded(target):
        """A database's salt gives its signatures, and an arcade's daily boards."""
        sql = connect(target)
        sql.create_function("randomblob", 1, dice.randbytes)
        return sql

    monkeypatch.setattr(connection, "connect", connect_seeded)


@pytest.fixture
def play(home):
    """Start the app on a fake terminal."""
    drivers = []

    def start(*argv, **settings):
        drivers.append(Driver(home, *argv, **settings))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def evening(home, monkeypatch):
    """Rooms and their people, on a fake clock."""
    with closing(Evening(home, monkeypatch)) as evening:
        yield evening


@pytest.fixture
def cli(capsys):
    """Run a command that needs no terminal, in this process: (status, output, errors)."""

    def run(*argv):
        capsys.readouterr()
        status = main([str(word) for word in argv])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def scores(cli):
    return lambda: json.loads(cli("scores", "--json")[1])


@pytest.fixture
def piped():
    """Run the installed command on pipes."""

    def run(*argv, input=""):
        return subprocess.run(
            [*COMMAND, *argv], input=input, capture_output=True, encoding="utf-8", timeout=60
        )

    return run


@pytest.fixture
def spawn(tmp_path):
    """Start the installed command, or another, in a real pty. None removes a variable."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pty")
    from harness.pty_terminal import PtyTerminal

    terminals = []

    def start(*argv, env=(), command=COMMAND, **settings):
        merged = {**os.environ, "PYTHONIOENCODING": None, **dict(env)}
        merged = {name: value for name, value in merged.items() if value is not None}
        terminals.append(PtyTerminal([*command, *argv], merged, cwd=tmp_path, **settings))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()
