"""The option whose value is a level or a map: built in, in the data folder, or any file."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence

from termgames.errors import BadInput
from termgames.files import BadLine, Library, Lines, read_bytes, text_lines
from termgames.i18n import _
from termgames.light import TYPE_CHECKING, Any, NamedTuple, suppress
from termgames.options import MAX_SIDE, Option
from termgames.style import Style
from termgames.text import fit

if TYPE_CHECKING:
    from typing import TypedDict

    class Board(TypedDict):
        name: str
        note: str
        rows: list[str]


MAX_MIB = 1


class BoardFormat(NamedTuple):
    folder: str  # its name, in the game's package and in the data folder
    suffix: str
    package: str  # the game's own folder
    parse: Callable[[Lines], Board]  # a whole file
    parse_grid: Callable[[Lines], list[str]]  # the rows alone
    inks: Callable[[], Mapping[str, Style]]  # for previews: by character, the most important last


def check_size(grid: Lines) -> None:
    for index, (number, row) in enumerate(grid):
        if index == MAX_SIDE or len(row) > MAX_SIDE:
            raise BadLine(number, _("larger than the limit of {side}x{side} cells", side=MAX_SIDE))


class BoardOption(Option):
    metavar = "NAME|FILE"

    def __init__(
        self, name: str, label: str, help: str, default: str, format: BoardFormat,
        fileless: Mapping[str, tuple[str, str]],
    ) -> None:  # fmt: skip
        super().__init__(name, label, help, default)
        self.format = format
        self.fileless = fileless  # choices that the rules make themselves: (label, note)

    def choices(self, library: Library) -> list[str]:
        return [*self.fileless, *self._built_in(), *self._own(library)]

    def convert(self, text: str) -> str:
        return text

    def allows(self, choice: Any) -> bool:
        return type(choice) is str and choice != "" and "\0" not in choice

    def expected(self) -> str:
        return _("a name or a file")

    def load(self, choice: str, library: Library) -> Board | str:
        if choice.lower() in self.fileless:
            return choice.lower()
        data = read_bytes(self._path(choice, library), choice, MAX_MIB)
        try:
            board = self.format.parse(text_lines(data))
        except BadLine as error:
            raise error.in_file(choice) from None
        name = board["name"] or self._title(choice)
        return {"name": fit(name, 24), "note": fit(board["note"], 120), "rows": board["rows"]}

    def accepts(self, value: Any) -> bool:
        match value:
            case str():
                return value in self.fileless
            case {"name": str(name), "rows": [_, *_] as rows} if len(name) <= 100:
                if all(type(row) is str for row in rows):
                    with suppress(BadLine):
                        return bool(self.format.parse_grid(list(enumerate(rows, 1))) == rows)
        return False

    def brief(self, value: Board | str) -> Any:
        if isinstance(value, str):
            return super().brief(value)
        from zlib import crc32

        return [value["name"], crc32("\n".join(value["rows"]).encode())]

    def show(self, choice: str) -> str:
        return _(self.fileless[choice][0] if choice in self.fileless else self._title(choice))

    def describe(self, brief: str | Sequence[Any]) -> str:
        return self.show(brief) if isinstance(brief, str) else _(brief[0])

    def _title(self, choice: str) -> str:
        return os.path.splitext(os.path.basename(choice))[0].capitalize()

    def _path(self, choice: str, library: Library) -> str:
        built_in, own = self._built_in(), self._own(library)
        if choice.lower() in built_in:
            return built_in[choice.lower()]
        if library.allow_paths and os.path.isfile(choice):
            return choice
        for name in choice, choice + self.format.suffix:
            if name in own:
                return own[name]
        if library.allow_paths and (os.path.dirname(choice) or os.path.exists(choice)):
            return choice  # reading it names the cause
        if library.allow_paths:
            message = _("{flag} {choice}: no such file, and not one of {choices}")
        else:
            message = _("{flag} {choice}: not one of {choices}")
        names = ", ".join([*self.fileless, *built_in])
        raise BadInput(message.format(flag=self.flag, choice=fit(choice, 200), choices=names))

    def _built_in(self) -> dict[str, str]:
        files = self._files(self.format.package)
        return {name.removesuffix(self.format.suffix): path for name, path in files.items()}

    def _own(self, library: Library) -> dict[str, str]:
        return self._files(library.home)

    def _files(self, parent: str) -> dict[str, str]:
        folder = os.path.join(parent, self.format.folder)
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            return {}
        paths = {name: os.path.join(folder, name) for name in names}
        return {
            name: path
            for name, path in paths.items()
            if name.lower().endswith(self.format.suffix) and os.path.isfile(path)
        }
