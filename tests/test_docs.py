"""The manual and the generated files keep up with the program."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from harness.helpers import ROOT
from termgames.cli.commands import build_parser
from termgames.games import GAMES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PARSER = build_parser({spec.name: spec for spec in GAMES})


def read(path):
    return path.read_text(encoding="utf-8")


def flags(parser):
    for action in parser._actions:
        yield from (flag for flag in action.option_strings if flag.startswith("--"))
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from flags(command)


def test_every_command_shown_parses():
    commands = re.findall(
        r"^termgames (.*?)(?: +[#>].*)?$", "".join(map(read, PAGES)), re.MULTILINE
    )
    assert len(commands) > 15
    for command in commands:
        PARSER.parse_args(shlex.split(command))


def test_every_flag_is_in_the_manual():
    manual = "".join(map(read, PAGES))
    assert {flag for flag in flags(PARSER) if flag not in manual} == set()


@pytest.mark.parametrize("name", ["termgames.6", "termgames", "_termgames", "termgames.fish"])
def test_every_flag_is_in_the_man_page_and_completions(name):
    text = read(ROOT / "share" / name).replace("\\-", "-").replace("-l ", "--")
    missing = {flag for flag in flags(PARSER) if flag not in text} - {"--help"}
    assert missing == set(), "run python -m scripts.shell_files"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(target).lower())
            assert anchor in [re.sub(r"[^\w ]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_prose_is_wrapped_at_one_width(page):
    prose = re.sub(r"(?s)```.*?```|(?m:^\|[^\n]*)", "", read(page))
    assert [line for line in prose.splitlines() if len(line) > 100] == []


def test_a_mode_that_is_added_as_the_manual_says_plays(tmp_path):
    rules, options, mode = re.findall(
        r"(?s)```python\n(.*?)```", read(ROOT / "docs/contributors.md")
    )
    snake = shutil.copytree(ROOT / "termgames", tmp_path / "termgames") / "games/snake"
    modes = read(snake / "modes.py").replace(
        "    BoardOptions,", "    BoardOptions, CountdownOptions,", 1
    )
    (snake / "countdown.py").write_text(rules)
    (snake / "options.py").write_text(read(snake / "options.py") + options, encoding="utf-8")
    (snake / "modes.py").write_text(f"{modes}{mode}MODES += (COUNTDOWN,)", encoding="utf-8")
    argv = sys.executable, "-m", "termgames", "bot", "snake", "--mode", "countdown", "--taps", "2"
    played = subprocess.run(argv, cwd=tmp_path, input=b"tap\ntap\n", capture_output=True)
    assert b'"outcome": "win", "score": 10' in played.stdout, played.stderr


def test_the_transcript_is_what_the_line_mode_prints(piped):
    transcript = read(ROOT / "tests/games/snake/transcript.txt")
    answers = re.findall(r": (\d\n)", transcript)
    printed = piped("snake", "--plain", input="".join(answers)).stdout
    assert printed.split() == re.sub(r": \d\n", ": ", transcript).split()


@pytest.mark.parametrize(
    ("page", "start", "argv"),
    [
        ("reference.md", "name = Corner", "snake solve"),
        ("reference.md", "; The first", "bot berg --map"),
        ("reference.md", '{"format"', "replay --verify"),
    ],
)
def test_the_files_shown_open(piped, tmp_path, page, start, argv):
    text = read(ROOT / "docs" / page)
    (tmp_path / "file").write_text(text[text.index(start) :].partition("```")[0])
    assert piped(*argv.split(), tmp_path / "file").returncode == 0
