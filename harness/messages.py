"""Every message that a player can see."""

import ast
import re
from pathlib import Path

import termgames
from termgames.engine.levels import LevelOption
from termgames.files import Library
from termgames.games import GAMES

MARKERS = {"_", "N_", "gettext", "ngettext"}


def in_source():
    """Each is (message, notes for translators); one with a plural is a pair.

    Before Python 3.12, gettext's own tools miss what stands inside an f-string.
    """
    for path in sorted(Path(termgames.__file__).parent.rglob("*.py"), key=Path.as_posix):
        source = path.read_text(encoding="utf-8")
        calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno):
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
            if name in MARKERS and texts:
                above = source.splitlines()[call.lineno - 2]
                yield (
                    texts if name == "ngettext" else texts[0],
                    re.findall("# (Translators:.*)", above),
                )


def in_built_in_levels():
    library = Library("no such folder")
    for option in (o for spec in GAMES for o in spec.options if isinstance(o, LevelOption)):
        for choice in option.choices(library):
            if isinstance(level := option.load(choice, library), dict):
                yield from ((text, []) for text in (level["name"], level["note"]) if text)


def all_messages():
    return dict([*in_source(), *in_built_in_levels()])
