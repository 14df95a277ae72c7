"""A record as one JSON file that stands alone."""

import json
import os
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert, field

from termgames.engine.game import Outcome, Result
from termgames.engine.options import SEED
from termgames.engine.record import FAULT, MAX_HOURS, MAX_MS, LogEntry, Record, is_action
from termgames.errors import BadInput
from termgames.files import decode, read_bytes, write_file
from termgames.i18n import _

FORMAT = 4  # Format 3 has no faults or remarks, 2 no referee's actions, and 1 no seats either.
MAX_MIB = 16
MAX_ACTIONS = 900_000  # The longest log has fewer.
_Time = Annotated[int, Meta(ge=0)]


class Remark(NamedTuple):
    """What a bot wrote to its standard error while it chose a move."""

    ms: int
    seat: int
    text: str


class _Format(Struct):
    format: int


class _Result(Struct):
    outcome: Outcome
    score: int


class Replay(_Result):
    """The fields of a replay file. docs/reference.md describes them."""

    game: str
    rules: int
    options: dict[str, object]
    seed: Annotated[int, Meta(ge=SEED.low, le=SEED.high)]
    actions: list[LogEntry]
    end: _Time
    others: list[_Result] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def record(self) -> Record:
        """Raises BadInput for what the types above cannot rule out."""
        if self.end > MAX_MS:
            raise BadInput(_("longer than the limit of {hours} hours", hours=MAX_HOURS))
        results = tuple(Result(seat.outcome, seat.score) for seat in (self, *self.others))
        for before, (ms, text, seat) in pairwise([LogEntry(0, ""), *self.actions]):
            if not (before.ms <= ms <= MAX_MS and is_action(text) and 0 <= seat < len(results)):
                raise _invalid("actions")
        log = "".join(action.line for action in self.actions)
        return Record(self.game, self.rules, self.options, self.seed, log, self.end, results)


def as_text(record: Record, remarks: Sequence[Remark] = ()) -> str:
    first, *others = record.results
    fields = {
        "format": FORMAT if remarks or FAULT in record.log else 3,  # Older releases can open that.
        "game": record.game,
        "rules": record.rules,
        "options": record.options,
        "seed": record.seed,
        "actions": [action if action.seat else action[:2] for action in record.actions()],
        "end": record.end,
        **first._asdict(),
        "others": [result._asdict() for result in others],
    }
    return json.dumps(fields | {"remarks": remarks} if remarks else fields) + "\n"


def write(record: Record, path: str) -> None:
    """Write a replay. Only another replay is ever overwritten."""
    write_file(path, as_text(record), overwrite=_is_a_replay(path))


def read(path: str) -> Record:
    return read_with_remarks(path)[0]


def read_with_remarks(path: str) -> tuple[Record, list[Remark]]:
    text = decode(read_bytes(path, path, MAX_MIB))
    try:
        replay = _replay_in(text)
        return replay.record(), sorted(replay.remarks)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _is_a_replay(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        read(path)
    except BadInput:
        return False
    return True


def _replay_in(text: str) -> Replay:
    # Each value takes far more memory than its few characters, so they are counted first.
    if text.count("[") + 3 * text.count("{") > MAX_ACTIONS or text.count(",") > 3 * MAX_ACTIONS:
        raise BadInput(_("it holds too many values to be a replay"))
    try:
        fields = json.loads(text)  # Unlike msgspec, it names the line of an error.
        if not 1 <= convert(fields, _Format).format <= FORMAT:
            raise BadInput(_("its format needs a newer termgames"))
        return convert(fields, Replay)
    except ValidationError as error:
        found = re.search(r"(?:`\$\.|required field `)(\w+)", str(error))
        if found and found[1] != "format":
            raise _invalid(found[1]) from None
        raise BadInput(_("not a termgames replay")) from None
    except json.JSONDecodeError as error:
        raise BadInput(_("not JSON, or cut short (line {line})", line=error.lineno)) from None
    except RecursionError:
        raise BadInput(_("nested too deeply to be a replay")) from None
    except ValueError:
        raise BadInput(_("it holds a number that is too long")) from None


def _invalid(name: str) -> BadInput:
    return BadInput(_("the field '{name}' is missing or invalid", name=name))
