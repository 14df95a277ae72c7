"""A record as one JSON file that stands alone."""

import json
import os
from typing import Any, get_args

from termgames.errors import BadInput, Failure
from termgames.files import cause_of, decode, read_bytes
from termgames.i18n import _
from termgames.options import SEED
from termgames.record import MAX_HOURS, MAX_MS, Record, log_line
from termgames.rules import Outcome

FORMAT = 1
MAX_MIB = 16
MAX_ACTION_LENGTH = 64
_FIELDS = {
    "game": str, "rules": int, "options": dict, "seed": int,
    "actions": list, "end": int, "outcome": str, "score": int,
}  # fmt: skip


def write(record: Record, path: str) -> None:
    """Write a replay. Only another replay is ever overwritten."""
    fields = {"format": FORMAT, **record._asdict(), "actions": list(record.actions())}
    del fields["log"]
    try:
        with open(path, "w" if _replaceable(path) else "x", encoding="ascii") as file:
            file.write(json.dumps(fields) + "\n")
    except OSError as error:
        raise Failure(f"{path}: {cause_of(error)}") from None


def read(path: str) -> Record:
    text = decode(read_bytes(path, path, MAX_MIB))
    try:
        return _record(_json(text))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _replaceable(path: str) -> bool:
    if not os.path.isfile(path):
        return True  # nothing to lose: a new file, a pipe or a device
    with open(path, "rb") as file:
        start = file.read(10)
    return start in (b"", b'{"format":')


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(_("not JSON, or cut short (line {line})", line=error.lineno)) from None
    except RecursionError:
        raise BadInput(_("nested too deeply to be a replay")) from None
    except ValueError:
        raise BadInput(_("it holds a number that is too long")) from None


def _record(data: Any) -> Record:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise BadInput(_("not a termgames replay"))
    if data["format"] != FORMAT:
        raise BadInput(_("its format needs a newer termgames"))
    for name, kind in _FIELDS.items():
        _require(type(data.get(name)) is kind, name)
    _require(SEED.allows(data["seed"]), "seed")
    _require(data["outcome"] in get_args(Outcome), "outcome")
    _require(data["end"] >= 0, "end")
    if data["end"] > MAX_MS:
        raise BadInput(_("longer than the limit of {hours} hours", hours=MAX_HOURS))
    data["log"] = _log(data["actions"], data["end"])
    return Record(*(data[name] for name in Record._fields))


def _log(actions: list[Any], end: int) -> str:
    lines, latest = [], 0
    for pair in actions:
        _require(type(pair) is list and len(pair) == 2, "actions")
        ms, action = pair
        _require(type(ms) is int and latest <= ms <= end, "actions")
        _require(type(action) is str and len(action) <= MAX_ACTION_LENGTH, "actions")
        _require(action.isascii() and action.isprintable(), "actions")
        lines.append(log_line(ms, action))
        latest = ms
    return "".join(lines)


def _require(condition: bool, field: str) -> None:
    if not condition:
        raise BadInput(_("the field '{name}' is missing or invalid", name=field))
