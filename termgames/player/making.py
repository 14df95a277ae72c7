"""The kinds of level that players make: their files, their codes, and rounds on them."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from termgames.engine import codes
from termgames.engine.codes import SharedLevel
from termgames.engine.levels import MAX_MIB, Level, LevelFormat
from termgames.engine.maker import Maker, Verdict
from termgames.engine.mode import Mode
from termgames.engine.options import Values
from termgames.engine.rng import fresh_seed
from termgames.engine.simulation import Simulation
from termgames.engine.sketch import Sketch
from termgames.engine.spec import GameSpec
from termgames.engine.work import Work, shared_task
from termgames.errors import BadInput
from termgames.files import BadLine, Library, Lines, decode, numbered_lines, read_bytes, write_file
from termgames.i18n import _
from termgames.player.kinds import Kind
from termgames.player.round import Round
from termgames.player.session import Session
from termgames.text import to_ascii


class LevelKind:
    """One kind of level, such as a game's maps."""

    def __init__(self, spec: GameSpec, mode: Mode) -> None:
        assert mode.making
        self.spec, self.mode, self.maker = spec, mode, mode.making.new_maker()
        self.noun, self.option = _(mode.making.noun), mode.making.option

    def options_for(self, level: Level) -> Values:
        """The options of a round on a level. Raises BadInput if none can be played."""
        defaults = self.spec.load(self.spec.choice_of(self.mode), Library(""))
        self.spec.check(options := {**defaults, self.option.name: level})
        return options

    def new_round(self, session: Session, level: Level, kind: Kind) -> Round:
        return Round(session, Simulation(self.spec, self.options_for(level), fresh_seed()), kind)

    def code_for(self, level: Level) -> str:
        """A level's code. Raises BadInput unless it is known that it can be played to its end."""
        self.options_for(level)
        if self.maker.needs_solution and not (verdict := _judged(self, level)).is_good:
            raise BadInput(
                _("only a puzzle with a known solution can be shared: {why}", why=verdict.text)
            )
        return codes.encode_level(SharedLevel(self.spec.name, self.mode.name, level))

    def text_of(self, level: Level) -> str:
        return self.maker.write(self.maker.from_level(level))

    def read(self, path: str) -> Sketch:
        """The sketch in a file; a blank one if it is missing or empty. Raises BadInput."""
        try:
            return self.maker.read(lines) if (lines := _lines_in(path)) else self.maker.blank()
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
        text, folder = self.text_of(level), self.option.own_folder(library)
        for path in (os.path.join(folder, name) for name in self.option.own_files(library)):
            with suppress(BadInput):
                if read_bytes(path, path, MAX_MIB) == text.encode():
                    return path
        write_file(path := self.free_path(folder, level["name"]), text, overwrite=False)
        return path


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
    if not os.path.lexists(path) or not (data := read_bytes(path, path, MAX_MIB)).strip():
        return []
    return numbered_lines(decode(data))


def _judged(kind: LevelKind, level: Level) -> Verdict:
    return _judging(type(kind.maker), kind.option.format, kind.maker.from_level(level)).result()


@shared_task(1)
def _judging(maker: type[Maker], format: LevelFormat, sketch: Sketch) -> Work[Verdict]:
    return maker(format).judging(sketch)
