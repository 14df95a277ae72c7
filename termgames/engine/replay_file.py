"""A record as one JSON file that stands alone."""

import json
import os
from typing import Any, get_args

from termgames.engine.game import Outcome, Result
from termgames.engine.options import SEED
from termgames.engine.record import MAX_HOURS, MAX_MS, LogEntry, Record, is_action
from termgames.errors import BadInput
from termgames.files import decode, read_bytes, write_file
from termgames.i18n import _

FORMAT = 3  # Format 2 has no referee's actions, and format 1 has no seats either.
MAX_MIB = 16
MAX_ACTIONS = 900_000  # The longest log has fewer.
_FIELDS = {"game": str, "rules": int, "options": dict, "seed": int, "actions": list, "end": int}


def as_text(record: Record) -> str:
    first, *others = record.results
    fields = {
        "format": FORMAT,
        "game": record.game,
        "rules": record.rules,
        "options": record.options,
        "seed": record.seed,
        "actions": [action if action.seat else action[:2] for action in record.actions()],
        "end": record.end,
        **first._asdict(),
        "others": [result._asdict() for result in others],
    }
    return json.dumps(fields) + "\n"


def write(record: Record, path: str) -> None:
    """Write a replay. Only another replay is ever overwritten."""
    write_file(path, as_text(record), overwrite=_is_a_replay(path))


def read(path: str) -> Record:
    text = decode(read_bytes(path, path, MAX_MIB))
    try:
        return from_fields(_json(text))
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


def _json(text: str) -> Any:
    # Each value takes far more memory than its few characters, so they are counted first.
    if text.count("[") + 3 * text.count("{") > MAX_ACTIONS or text.count(",") > 3 * MAX_ACTIONS:
        raise BadInput(_("it holds too many values to be a replay"))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(_("not JSON, or cut short (line {line})", line=error.lineno)) from None
    except RecursionError:
        raise BadInput(_("nested too deeply to be a replay")) from None
    except ValueError:
        raise BadInput(_("it holds a number that is too long")) from None


def from_fields(data: Any) -> Record:
    """The record in a replay's JSON. Raises BadInput for anything else."""
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise BadInput(_("not a termgames replay"))
    if not 1 <= data["format"] <= FORMAT:
        raise BadInput(_("its format needs a newer termgames"))
    for name, kind in _FIELDS.items():
        _require(type(data.get(name)) is kind, name)
    _require(SEED.is_choice(data["seed"]), "seed")
    _require(data["end"] >= 0, "end")
    if data["end"] > MAX_MS:
        raise BadInput(_("longer than the limit of {hours} hours", hours=MAX_HOURS))
    others = data.get("others", [])
    _require(type(others) is list and all(type(seat) is dict for seat in others), "others")
    results = tuple(map(_result, (data, *others)))
    log = _log(data["actions"], len(results))
    return Record(
        data["game"], data["rules"], data["options"], data["seed"], log, data["end"], results
    )


def _result(seat: dict[str, Any]) -> Result:
    _require(seat.get("outcome") in get_args(Outcome), "outcome")
    _require(type(seat.get("score")) is int, "score")
    return Result(seat["outcome"], seat["score"])


def _log(actions: list[Any], seats: int) -> str:
    lines, latest = [], 0
    for fields in actions:
        _require(type(fields) is list and len(fields) in (2, 3), "actions")
        ms, text, seat = action = LogEntry(*fields)
        _require(type(ms) is int and latest <= ms <= MAX_MS, "actions")
        _require(is_action(text), "actions")
        _require(type(seat) is int and 0 <= seat < seats, "actions")
        lines.append(action.line)
        latest = ms
    return "".join(lines)


def _require(condition: bool, field: str) -> None:
    if not condition:
        raise BadInput(_("the field '{name}' is missing or invalid", name=field))
