"""What a day's message carries: its sender's last seven days, packed into bits.

docs/reference.md gives the layout.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from termgames import days
from termgames.engine.record import Record

DAYS = 7
GAMES = "snake", "mastermind", "berg"  # The order is part of the format.
MOST_BYTES = 94  # With its header and its signature, a code then has 320 characters at most.
_FIRST_DAY = date(2000, 1, 1)
_DAY_BITS = 16
_EDITION_BITS = 8
_STATE_BITS = 2
_LENGTH_BITS = 5
_MINUTE_BITS = (days.DIAL_MINUTES - 1).bit_length()
_UNPLAYED, _UNRANKED, _LOST, _WON = range(4)


class DayResult(NamedTuple):
    game: str
    score: int | None  # A try with a hint has no score.
    # Only a code of version 2 carries moves. The day gives their options and their seed.
    record: Record | None = None
    edition: int = 1
    days_ago: int = 0
    has_won: bool = True
    minute: int | None = None  # The day's run began then.


class SharedDay(NamedTuple):
    name: str
    day: str
    results: Sequence[DayResult]
    sender: str = ""


def pack(message: SharedDay) -> bytes:
    """The results, and then as much of the sender's name as there is room for."""
    edition = max(each.edition for each in message.results)
    bits = _bits((date.fromisoformat(message.day) - _FIRST_DAY).days, _DAY_BITS)
    bits += _bits(edition, _EDITION_BITS)
    for days_ago in range(DAYS):
        results = {each.game: each for each in message.results if each.days_ago == days_ago}
        played = [results[game] for game in GAMES if game in results]
        bits += "".join(_result_bits(results.get(game), edition) for game in GAMES)
        if played:
            bits += _bits(played[0].minute or 0, _MINUTE_BITS)
    bits += "0" * (-len(bits) % 8)
    data = int(bits, 2).to_bytes(len(bits) // 8, "big")
    name = message.name.encode()[: MOST_BYTES - len(data)]
    return data + name.decode(errors="ignore").encode()


def _bits(number: int, count: int) -> str:
    return f"{number:0{count}b}"


def _result_bits(result: DayResult | None, edition: int) -> str:
    if result is None:
        return _bits(_UNPLAYED, _STATE_BITS)
    is_of_the_edition_before = _bits(result.edition != edition, 1)
    if result.score is None:
        return _bits(_UNRANKED, _STATE_BITS) + is_of_the_edition_before
    state = _bits(_WON if result.has_won else _LOST, _STATE_BITS)
    length = _bits(result.score.bit_length(), _LENGTH_BITS)
    after_the_first_one = f"{result.score:b}"[1:]
    return state + is_of_the_edition_before + length + after_the_first_one


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._number = int.from_bytes(data, "big")
        self._left = 8 * len(data)

    def take(self, count: int) -> int:
        """The next bits. Raises ValueError, for a negative shift, if there are too few."""
        self._left -= count
        return self._number >> self._left & (1 << count) - 1

    def rest(self) -> bytes:
        return self._data[len(self._data) - self._left // 8 :]


def unpack(data: bytes) -> SharedDay:
    """Raises ValueError if the data is damaged."""
    if len(data) > MOST_BYTES:
        raise ValueError("length")
    reader = _Reader(data)
    day = _FIRST_DAY + timedelta(reader.take(_DAY_BITS))
    edition = reader.take(_EDITION_BITS)
    results: list[DayResult] = []
    for days_ago in range(DAYS):
        played = [each for game in GAMES if (each := _read_result(reader, game, edition))]
        if played:
            minute = reader.take(_MINUTE_BITS)
            results += (each._replace(days_ago=days_ago, minute=minute) for each in played)
    return SharedDay(reader.rest().decode(), str(day), results)


def _read_result(reader: _Reader, game: str, edition: int) -> DayResult | None:
    state = reader.take(_STATE_BITS)
    if state == _UNPLAYED:
        return None
    edition -= reader.take(1)
    if state == _UNRANKED:
        return DayResult(game, None, edition=edition, has_won=False)
    score = 0
    if length := reader.take(_LENGTH_BITS):
        score = 1 << length - 1 | reader.take(length - 1)
    return DayResult(game, score, edition=edition, has_won=state == _WON)
