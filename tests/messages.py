"""Every message that a player can see, as gettext's own tools would find them."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

import termgames
from termgames.engine.levels import LevelOption
from termgames.files import Library
from termgames.games import GAMES

KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def in_source():
    """Each is (message, notes for translators); one with a plural is a pair."""
    folder = Path(termgames.__file__).parent
    found = extract_from_dir(
        folder, keywords=KEYWORDS | {"gettext": None}, comment_tags=["Translators:"]
    )
    return [(message, notes) for _file, _line, message, notes, _context in found]


def in_built_in_levels():
    library = Library("no such folder")
    for option in (o for spec in GAMES for o in spec.options if isinstance(o, LevelOption)):
        for choice in option.choices(library):
            if isinstance(level := option.load(choice, library), dict):
                yield from ((text, []) for text in (level["name"], level["note"]) if text)


def all_messages():
    return dict([*in_source(), *in_built_in_levels()])
