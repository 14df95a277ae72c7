"""Levels and maps: the option that holds one, and the course that puts them in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypedDict, cast
from zlib import crc32

from termgames.engine.options import Choice, Option
from termgames.errors import BadInput
from termgames.files import BadLine, Library, Lines, decode, numbered_lines, read_bytes
from termgames.i18n import N_, _
from termgames.text import fit

MAX_MIB = 1
MATCH_SIZE = 80, 50  # Every terminal must keep up with the referee.
LONGEST_STORED_NAME = 150  # A name of 24 columns may have many combining marks.


class _Drawn(TypedDict):
    name: str
    note: str
    rows: list[str]


class Level(_Drawn, total=False):
    """A level, a map or a puzzle. The fields below are those that only a puzzle has."""

    d: str
    id: str  # A built-in puzzle has an ID and a par.
    par: int
    file: str  # A player's puzzle has a file and a line, for messages.
    line: int


class LevelReader(NamedTuple):
    parse: Callable[[Lines], Level]
    # A level from a record is checked too. The check may raise BadLine.
    is_sound: Callable[[Level], bool]


class LevelFormat(NamedTuple):
    folder: str  # The folder has this name both in the game's package and in the data folder.
    suffix: str
    package: str  # The built-in levels lie under this folder.
    reader: Callable[[], LevelReader]  # The reader's code loads only when a file is read.


def check_match_size(level: Level) -> None:
    columns, rows = MATCH_SIZE
    if len(level["rows"][0]) > columns or len(level["rows"]) > rows:
        raise BadInput(_("a match has at most {columns}x{rows} cells", columns=columns, rows=rows))


class LevelOption(Option[str]):
    """An option that picks a level: by a built-in name, by the name of an own file, or by path."""

    metavar = N_("NAME|FILE")

    def __init__(
        self,
        name: str,
        label: str,
        help: str,
        original: str,
        format: LevelFormat,
        fileless: Mapping[str, tuple[str, str]],
    ) -> None:
        super().__init__(name, label, help, original)
        self.format = format
        # The rules make these choices themselves. Each has a label and a note.
        self.fileless = fileless

    if TYPE_CHECKING:  # Only a type checker needs to know what `Options` gives for this option.

        def __get__(self, options: object, owner: object) -> Level | str: ...

    def for_matches(self, original: str) -> LevelOption:
        """The same choice for a match, which has a default and a memory of its own."""
        # Records have always stored it under this name.
        twin = LevelOption("arena", self.label, self.help, original, self.format, self.fileless)
        twin.flag = self.flag
        twin.has_own_flag = False
        return twin

    def choices(self, library: Library) -> list[str]:
        return [*self.fileless, *self.built_in(), *self.own_files(library)]

    def another(self, seed: int, par: int | None) -> str:
        """The choice for a rematch after a drawn level, which the players now know."""
        return next(iter(self.fileless))

    def own_files(self, library: Library) -> list[str]:
        return self._files(library.home)

    def own_folder(self, library: Library) -> str:
        return os.path.join(library.home, self.format.folder)

    def convert(self, text: str) -> str:
        return text

    def is_choice(self, choice: object) -> bool:
        return type(choice) is str and choice != "" and "\0" not in choice

    def expected(self) -> str:
        return _("a name or a file")

    def as_typed(self, choice: str, library: Library) -> str:
        """What a typed name means: the player's own file of that name, if they have one."""
        if choice.lower() in self.fileless or (library.allow_paths and os.path.isfile(choice)):
            return choice
        return self.own_name(choice, library) or choice

    def load(self, choice: str, library: Library) -> Level | str:
        if choice.lower() in self.fileless:
            return choice.lower()
        data = read_bytes(self.path(choice, library), choice, MAX_MIB)
        try:
            level = _parsed(self.format, data, choice.lower() in self.built_in()).copy()
        except BadLine as error:
            raise error.in_file(choice) from None
        level["name"] = fit(level["name"] or self._title(choice), 24)
        level["note"] = fit(level["note"], 120)
        return level

    def is_value(self, value: object) -> bool:
        match value:
            case str():
                return value in self.fileless
            case {"name": str(name), "rows": [_, *_] as rows} if len(name) <= LONGEST_STORED_NAME:
                if (
                    all(type(row) is str for row in rows)
                    and type(cast(Level, value).get("note", "")) is str
                ):
                    with suppress(BadLine):
                        return self.format.reader().is_sound(cast(Level, value))
        return False

    def table_value(self, value: object) -> object:
        if not isinstance(value, dict):
            return value
        return [value["name"], crc32("\n".join(value["rows"]).encode())]

    def show(self, choice: str) -> str:
        if choice in self.fileless:
            label, _note = self.fileless[choice]
            return _(label)
        return _(self._title(choice))

    def describe(self, value: str | Sequence[str]) -> str:
        return self.show(value) if isinstance(value, str) else _(value[0])

    def _title(self, choice: str) -> str:
        return os.path.splitext(os.path.basename(choice))[0].capitalize()

    def path(self, choice: str, library: Library) -> str:
        format = self.format
        built_in = self.built_in()
        if choice.lower() in built_in:
            return os.path.join(format.package, format.folder, choice.lower() + format.suffix)
        if library.allow_paths and os.path.isfile(choice):
            return choice
        if own := self.own_name(choice, library):
            return os.path.join(self.own_folder(library), own)
        if library.allow_paths and (os.path.dirname(choice) or os.path.exists(choice)):
            return choice  # Reading it names the cause.
        if library.allow_paths:
            message = _("{flag} {choice}: no such file, and not one of {choices}")
        else:
            message = _("{flag} {choice}: not one of {choices}")
        names = ", ".join([*self.fileless, *built_in])
        raise BadInput(message.format(flag=self.flag, choice=fit(choice, 200), choices=names))

    def own_name(self, choice: str, library: Library) -> str | None:
        """The player's file of that name: as it is spelt, or else in any case."""
        names = choice, choice + self.format.suffix
        # Not listing the folder keeps a picker of many files quick. A path must not pass as a name.
        if choice.lower().endswith(self.format.suffix) and not set(choice) & set("/\\:"):
            with suppress(OSError, ValueError):
                if os.path.isfile(os.path.join(self.own_folder(library), choice)):
                    return choice
        files = self._files(library.home)
        folded = [name.casefold() for name in names]
        found = [file for file in files if file.casefold() in folded]
        return max(found, key=names.__contains__, default=None)

    def built_in(self) -> list[str]:
        return [name.removesuffix(self.format.suffix) for name in self._files(self.format.package)]

    def _files(self, parent: str) -> list[str]:
        try:
            with os.scandir(os.path.join(parent, self.format.folder)) as entries:
                names = [entry.name for entry in entries if entry.is_file()]
        except OSError:
            return []
        return sorted(name for name in names if name.lower().endswith(self.format.suffix))


@lru_cache(maxsize=4)
def _parsed(format: LevelFormat, data: bytes, is_built_in: bool) -> Level:
    """Parse a file's content. The result is cached, as the options screen loads it at every key."""
    return format.reader().parse(numbered_lines(data.decode() if is_built_in else decode(data)))


MOST_STARS = 3


class Chapter(NamedTuple):
    title: str
    idea: str
    levels: Sequence[str]


class Course(NamedTuple):
    """The chapters that a mode adds to its game's course. A round's score is the stars it earns."""

    option: Option[str]  # The option's choice is the level's name.
    chapters: Sequence[Chapter]

    @property
    def levels(self) -> list[str]:
        return [level for chapter in self.chapters for level in chapter.levels]


def entry_option(titles: Mapping[str, str]) -> Choice:
    """The option for levels that exist only in a course. It has no flag: `course` picks them."""
    option = Choice("entry", N_("Entry"), "", "none", titles).hidden()
    option.default = next(iter(titles))
    return option


def stars_for(reached: int, goals: Sequence[int]) -> int:
    return sum(reached >= goal for goal in goals)
