"""Imports are most of the start, so the first frame may bring in no new standard module."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import termgames
from tests.driver import store_history

NEEDED = """import __future__, collections.abc, curses, enum, errno, functools, gc, io, os, \
    select, sqlite3, unicodedata, zlib"""
# Without site, whose hooks import modules of their own.
PYTHON = [sys.executable, "-S", "-X", "importtime", "-X", "utf8=0", "-c"]


def imported(report):
    return set(re.findall(r"import time: +\d+ \| +\d+ \| +(\w+)", report))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems import other modules")
@pytest.mark.parametrize(("language", "quit"), [("en", "Quit"), ("pt", "Sair")])
def test_the_first_frame_waits_only_for_the_modules_it_needs(spawn, play, home, language, quit):
    store_history(home)
    play().session.settings.set("snake.level", "castle")
    env = {"PYTHONPATH": str(Path(termgames.__file__).parent.parent), "LC_MESSAGES": language}
    terminal = spawn("from termgames.__main__ import run; run()", command=PYTHON, env=env)
    terminal.wait_until(lambda: quit.encode() in terminal.output)
    before_the_frame = terminal.output.decode(errors="replace").partition(quit)[0]
    needed = subprocess.run([*PYTHON, NEEDED], capture_output=True)
    assert imported(before_the_frame) - imported(needed.stderr.decode()) == {"termgames"}
