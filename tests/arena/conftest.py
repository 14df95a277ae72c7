import io
import json
import sys
import textwrap
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

# Only Linux can confine a bot.
RIGHTS = [] if sys.platform == "linux" else ["--unconfined"]


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def bot(tmp_path):
    """Write a bot. Its code runs for each state, with `state` and its `number` from 0."""

    def write(name, body, after=""):
        path = tmp_path / "bots" / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        loop = "import json, os, subprocess, sys, time\nfor number, line in enumerate(sys.stdin):\n"
        loop += "    state = json.loads(line)\n    if state['type'] == 'state':\n"
        path.write_text(f"{loop}{textwrap.indent(body, ' ' * 8)}\n{after}\n")
        return path

    return write


@pytest.fixture
def arena(cli):
    def run(*argv):
        status, output, errors = cli("arena", *argv, *RIGHTS, "--json")
        assert status == 0, errors
        return {row["name"]: row for row in json.loads(output)}, errors

    return run
