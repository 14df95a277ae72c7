"""Every message that a player can see."""

import ast
from pathlib import Path

import termgames
from termgames.boards import BoardOption
from termgames.files import Library
from termgames.games import GAMES


def in_source():
    for path in sorted(Path(termgames.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message), *_]):
                    yield message


def in_built_in_boards():
    library = Library("no such folder")
    for option in (o for spec in GAMES for o in spec.options if isinstance(o, BoardOption)):
        for choice in option.choices(library):
            if isinstance(board := option.load(choice, library), dict):
                yield from (board["name"], board["note"])


def all_messages():
    return list(dict.fromkeys([*in_source(), *in_built_in_boards()]))
