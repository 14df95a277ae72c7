"""The kinds of level that players make: their files, their codes, and rounds on them."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol, cast
from zlib import crc32

from termgames.engine import keys
from termgames.engine.keys import SAVE, SHARE
from termgames.engine.levels import MAX_MIB, Level
from termgames.engine.maker import Sketch
from termgames.engine.options import Options
from termgames.engine.simulation import Simulation
from termgames.engine.spec import GameSpec, Mode
from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import BadLine, Library, Lines, decode, numbered_lines, read_bytes, write_file
from termgames.i18n import N_, _
from termgames.play.round import Kind, Round, new_round
from termgames.session import Session
from termgames.sharing import codes
from termgames.sharing.codes import SharedLevel
from termgames.text import to_ascii
from termgames.ui.screen import Controls, Navigation, Pop, Tell

# The setting holds a checksum of each level that was sent.
MADE = "levels made"
MOST_MADE = 500


class Editor(Protocol):
    """What a round that tries a level out needs from the editor."""

    tries: list[Simulation]

    def share(self) -> Navigation: ...


def level_of(simulation: Simulation) -> Level | None:
    """The drawn level that a round is on, if any."""
    making = simulation.mode.making
    level = simulation.options[making.option.name] if making else None
    return cast(Level, level) if isinstance(level, dict) else None


def checksum(level: Level) -> int:
    return crc32(repr((level["rows"], level.get("d", ""))).encode())


def has_made(session: Session, level: Level) -> bool:
    return checksum(level) in _made(session)


def note_as_made(session: Session, level: Level) -> None:
    if not has_made(session, level):
        session.settings.set(MADE, [*_made(session), checksum(level)][-MOST_MADE:])


def _made(session: Session) -> list[object]:
    made = session.settings.get(MADE)
    return made if isinstance(made, list) else []


class LevelKind:
    """One kind of level, such as a game's maps."""

    def __init__(self, spec: GameSpec, mode: Mode) -> None:
        assert mode.making
        self.spec = spec
        self.mode = mode
        self.maker = mode.making.new_maker()
        self.noun = _(mode.making.noun)
        self.option = mode.making.option

    def options_for(self, level: Level) -> Options:
        defaults = self.spec.load(self.spec.choice_of(self.mode), Library(""))
        return defaults.but({self.option.name: level})

    def new_round(
        self, session: Session, level: Level, author: str = "", editor: Editor | None = None
    ) -> Work[Round]:
        kind = Kind.TEST if editor else Kind.SHARED
        round = yield from new_round(session, self.spec, self.options_for(level), kind=kind)
        assert isinstance(round, LevelRound)
        round.author = author
        round.editor = editor
        round.briefing = round.title if author else ""
        return round

    def encoding(self, level: Level, author: str) -> Work[str]:
        """A level's code. Raises BadInput unless it is known that it can be played to its end."""
        yield from Simulation.starting(self.spec, self.options_for(level), 0)
        if self.maker.needs_solution:
            verdict = yield from self.maker.judging(self.maker.from_level(level))
            if not verdict.is_good:
                message = _("only a puzzle with a known solution can be shared: {why}")
                raise BadInput(message.format(why=verdict.text))
        return codes.encode_level(SharedLevel(self.spec.name, self.mode.name, level, author))

    def text_of(self, level: Level) -> str:
        return self.maker.write(self.maker.from_level(level))

    def read(self, path: str) -> Sketch:
        """The sketch in a file; a blank one if it is missing or empty. Raises BadInput."""
        try:
            if lines := _lines_in(path):
                return self.maker.read(lines)
            return self.maker.blank()
        except BadLine as error:
            raise error.in_file(path) from None

    def free_path(self, folder: str, name: str) -> str:
        """A path in that folder that no file has yet."""
        suffix = self.option.format.suffix
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
        stem = "-".join(re.findall("[a-z0-9]+", to_ascii(name).lower())) or "untitled"
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        paths = (os.path.join(folder, each + suffix) for each in stems)
        return next(path for path in paths if not os.path.lexists(path))

    def keep(self, library: Library, level: Level) -> str:
        """Put a level among the player's own, unless it is there already. Returns its path."""
        text = self.text_of(level)
        folder = self.option.own_folder(library)
        for path in (os.path.join(folder, name) for name in self.option.own_files(library)):
            with suppress(BadInput):
                if read_bytes(path, path, MAX_MIB) == text.encode():
                    return path
        path = self.free_path(folder, level["name"])
        write_file(path, text, overwrite=False)
        return path


class LevelRound(Round):
    """A round on a level that is in the editor, or has come in a code."""

    author = ""
    editor: Editor | None = None

    @property
    def title(self) -> str:
        name = (level_of(self.simulation) or {"name": ""})["name"]
        if self.author:
            return _("{level}, by {name}", level=name, name=self.author)
        return name

    def controls(self) -> Controls:
        if self.editor:
            share = []
            if self.simulation.over:
                share = [SHARE.does(partial(Pop, self.editor.share))]
            return [keys.NEXT.does(Pop, N_("editor")), *share]
        if not self.session.venue.owns_files:
            return []
        return [SAVE.does(self._keep_level, N_("keep"))]

    def again(self) -> Work[Round]:
        round = yield from new_round(
            self.session, self.spec, self.simulation.options, kind=self.kind
        )
        assert isinstance(round, LevelRound)
        round.author = self.author
        round.editor = self.editor
        round.briefing = self.briefing
        return round

    def note_end(self) -> None:
        if self.editor:
            self.editor.tries.append(self.simulation)

    def _keep_level(self) -> Navigation:
        kind = LevelKind(self.spec, self.mode)
        level = cast(Level, self.simulation.options[kind.option.name])
        return Tell(_("Saved as {file}", file=kind.keep(self.session.library, level)))


def level_kinds(games: Mapping[str, GameSpec]) -> list[LevelKind]:
    return [LevelKind(spec, mode) for spec in games.values() for mode in spec.modes if mode.making]


def kind_of_file(games: Mapping[str, GameSpec], path: str, mode: str = "") -> LevelKind:
    """The kind that a file's name and content say, unless `mode` names one. Raises BadInput."""
    every = level_kinds(games)
    kinds = [kind for kind in every if path.lower().endswith(kind.option.format.suffix)]
    if not kinds:
        suffixes = ", ".join(dict.fromkeys(kind.option.format.suffix for kind in every))
        raise BadInput(
            _("{file}: its name must end in one of {suffixes}", file=path, suffixes=suffixes)
        )
    if mode and not (kinds := [kind for kind in kinds if kind.mode.name == mode]):
        raise BadInput(
            _(
                "{flag} has no effect: {reason}",
                flag=f"--{mode}",
                reason=_("it is for another kind of file"),
            )
        )
    try:
        lines = _lines_in(path)
    except BadLine as error:
        raise error.in_file(path) from None
    return next((kind for kind in kinds if kind.maker.claims(lines)), kinds[0])


def kind_of_code(games: Mapping[str, GameSpec], shared: SharedLevel) -> LevelKind:
    """The kind of a level from a code. Raises BadInput unless the level is sound."""
    for kind in level_kinds(games):
        if (kind.spec.name, kind.mode.name) == shared[:2]:
            if not kind.option.is_value(shared.level):
                raise BadInput(_("that code is damaged: it has been cut short or changed"))
            return kind
    raise BadInput(_("that code needs a newer termgames"))


def _lines_in(path: str) -> Lines:
    """A file's lines; none if it is missing or blank."""
    if not os.path.lexists(path):
        return []
    data = read_bytes(path, path, MAX_MIB)
    if not data.strip():
        return []
    return numbered_lines(decode(data))
