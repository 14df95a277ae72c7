"""The manual and the generated files keep up with the program."""

import argparse
import re
import shlex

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
    targets = re.findall(r"\]\((?!http)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_transcript_is_what_the_line_mode_prints(piped):
    transcript = read(ROOT / "docs/snake-lines.md").split("```\n")[2]
    answers = re.findall(r": (\d\n)", transcript)
    printed = piped("snake", "--plain", input="".join(answers)).stdout
    assert printed.split() == re.sub(r": \d\n", ": ", transcript).split()


@pytest.mark.parametrize(
    ("page", "start", "argv"),
    [
        ("snake.md", "; A comment", "bot snake --level"),
        ("snake-puzzles.md", "name =", "snake solve"),
        ("berg.md", "; The first", "bot berg --map"),
        ("formats.md", '{"format"', "replay --verify"),
    ],
)
def test_the_files_shown_open(piped, tmp_path, page, start, argv):
    text = read(ROOT / "docs" / page)
    (tmp_path / "file").write_text(text[text.index(start) :].partition("```")[0])
    assert piped(*argv.split(), tmp_path / "file").returncode == 0
