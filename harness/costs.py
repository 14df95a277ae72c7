"""What the start and a stretch of play cost, counted without a clock."""

import json
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from harness.helpers import ROOT
from harness.pty_terminal import PtyTerminal

BUDGETS = ROOT / "tests/budgets.json"
STARTS = {"menu": [], "snake": ["snake"], "mastermind": ["mastermind"], "berg": ["berg"]}
_LIST_MODULES = """
import os, sys
from termgames.terminal.posix import PosixTerminal
def show(*arguments):
    open(sys.argv[1], "w").write(" ".join(sys.modules))
    os._exit(0)
PosixTerminal.show = show
from termgames.cli.main import main
main(sys.argv[2:])
"""


def _run(arguments):
    """Run Python in a pty. Returns what it drew, and what it wrote to its report."""
    with tempfile.TemporaryDirectory() as home:
        report = Path(home) / "report"
        env = {**os.environ, "TERMGAMES_HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        with closing(PtyTerminal([sys.executable, *arguments(report)], env, cwd=ROOT)) as terminal:
            assert terminal.wait_exit() == 0, terminal.screen
        return terminal.output, report.read_text()


def modules_before_first_frame(start):
    return sorted(_run(lambda report: ["-c", _LIST_MODULES, report, *STARTS[start]])[1].split())


def of_a_stretch(game):
    output, report = _run(lambda report: ["-m", "harness.stretch", game, report])
    return {"bytes": len(output.split(b"\a")[1]), "calls": json.loads(report)}


def own(modules):
    return [name for name in modules if name.startswith("termgames")]
