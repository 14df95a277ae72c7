"""The bots of an arena, as the command line names them."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termgames.engine.options import SKILLS
from termgames.errors import BadInput
from termgames.files import read_bytes
from termgames.i18n import _
from termgames.text import fit

MAX_ENTRANTS, MAX_MIB = 200, 64
PYTHON = "\0python"  # This word stands for the Python that runs the round, wherever that is.


class Entrant(NamedTuple):
    name: str
    command: tuple[str, ...] = ()  # One of the computer's rivals has none, and its skill as a name.
    files: tuple[tuple[str, bytes], ...] = ()  # These are words of the command, with their content.

    def words(self, folder: str = "") -> list[str]:
        """The command. With a folder, its files are first written there, and used from there."""
        moved = {PYTHON: sys.executable}
        for word, content in self.files if folder else ():
            moved[word] = path = os.path.join(folder, os.path.basename(word))
            with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o700), "wb") as file:
                file.write(content)
        return [moved.get(word, word) for word in self.command]


def entrants_from(texts: Sequence[str]) -> list[Entrant]:
    """Read every BOT. Equal names get a number. Raises BadInput."""
    entrants: dict[str, Entrant] = {}
    for entrant in (each for text in texts for each in _read(text)):
        name, number = entrant.name, 1
        while name in entrants:
            name = f"{entrant.name} {(number := number + 1)}"
        entrants[name] = entrant._replace(name=name)
        if len(entrants) > MAX_ENTRANTS:
            raise BadInput(_("an arena has at most {most} bots", most=MAX_ENTRANTS))
    return list(entrants.values())


def _read(text: str) -> Iterator[Entrant]:
    if text in SKILLS:
        yield Entrant(text)
    elif os.path.isdir(text):
        paths = (
            os.path.join(text, name) for name in sorted(os.listdir(text)) if name[0] not in "._"
        )
        bots = [path for path in paths if os.path.isfile(path) and _is_a_program(path)]
        if not bots:
            raise BadInput(_("{folder}: it has no .py file and no program", folder=text))
        yield from map(_from_file, bots)
    elif not os.path.exists(text) and (named := re.fullmatch(r"(.[^=]*)=(.*)", text, re.DOTALL)):
        try:
            words = shlex.split(
                named[2].replace("\\", "\\\\") if sys.platform == "win32" else named[2]
            )
        except ValueError:
            raise BadInput(_("the command has an unclosed quote")) from None
        if not words:
            raise BadInput(_("{name} has no command", name=fit(named[1], 40)))
        # A program that is named by its full path is taken to be installed wherever it runs.
        own = [
            word
            for word in words
            if os.path.isfile(word) and not (word is words[0] and os.path.isabs(word))
        ]
        yield Entrant(fit(named[1], 40), tuple(words), tuple(map(_with_content, own)))
    else:
        yield _from_file(text)


def _is_a_program(path: str) -> bool:
    if sys.platform == "win32":
        return path.lower().endswith((".py", ".exe"))
    return path.endswith(".py") or os.access(path, os.X_OK)


def _from_file(path: str) -> Entrant:
    (name, suffix), word = os.path.splitext(os.path.basename(path)), os.path.join(os.curdir, path)
    command = (PYTHON, "-u", word) if suffix.lower() == ".py" else (word,)
    return Entrant(fit(name, 40), command, ((word, read_bytes(path, path, MAX_MIB)),))


def _with_content(path: str) -> tuple[str, bytes]:
    return path, read_bytes(path, path, MAX_MIB)
