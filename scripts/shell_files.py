"""Write the man page and the completions from the parser: python -m scripts.shell_files"""

import os
from pathlib import Path

import shtab
from argparse_manpage.manpage import Manpage

from scripts.scale import parser_for
from termgames import __version__
from termgames.cli.commands import build_parser
from termgames.games import GAMES

SHARE = Path(__file__).parent.parent / "share"
COMPLETIONS = {"bash": "termgames", "zsh": "_termgames", "fish": "termgames.fish"}
SECTIONS = {
    "environment": (
        ".TP\n.B TERMGAMES_HOME\nThe folder for all stored data.\n"
        ".TP\n.B NO_COLOR\nTurns colour off.\n"
        ".TP\n.B LC_ALL, LC_MESSAGES, LANG\nA value that starts with pt selects Portuguese."
    ),
    "exit status": "0 normal, 1 failure, 2 bad usage or a bad file, 130 Ctrl-C.",
}


def parser():
    return build_parser({spec.name: spec for spec in GAMES})


def arguments(parser):
    for action in parser._actions:
        yield action
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                yield from arguments(command) if hasattr(command, "_actions") else ()


def man_page():
    facts = {"version": __version__, "manual_section": "6", "manual_title": "Games", "date": " "}
    page = Manpage(parser(), _data=facts | {"description": "games for any terminal"})
    for heading, content in SECTIONS.items():
        page.add_section(heading, ">", content)
    return str(page)


def completions(shell):
    grammar = parser()
    for action in arguments(grammar):
        if "FILE" in (action.metavar or ""):
            action.complete = shtab.FILE
    return shtab.complete(grammar, shell)


if __name__ == "__main__":
    parser_for(__doc__, measures=False).parse_args()
    os.environ["COLUMNS"] = "500"  # man does the wrapping
    SHARE.mkdir(exist_ok=True)
    (SHARE / "termgames.6").write_text(man_page())
    for shell, name in COMPLETIONS.items():
        (SHARE / name).write_text(completions(shell))
