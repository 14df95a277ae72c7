"""Share codes: a level, a round or a day's results as one word. See docs/reference.md."""

import base64
import json
import math
import re
import zlib
from collections.abc import Iterator
from datetime import date
from itertools import accumulate, pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, convert, to_builtins

from termgames.engine.game import Outcome
from termgames.engine.levels import Level
from termgames.engine.options import SEED
from termgames.engine.record import LogEntry, Record
from termgames.engine.replay_file import Replay
from termgames.errors import BadInput
from termgames.i18n import _
from termgames.sharing import week
from termgames.sharing.week import DayResult, SharedDay
from termgames.text import fit

# A body's first byte is its version. A level needs no signature.
UNSIGNED = 1
SIGNED = 2
WEEK = 3  # A day's message is packed into bits, and not as JSON.
VERSION = WEEK
PREFIX = "tg1"  # Base32 has no "1", so this cannot occur inside a code. It is not the version.
MAX_UNPACKED = 2**20
MAX_LENGTH = 100_000  # A longer code would not fit in one word of a command line.
_KEY_BYTES = 32
_SIGNATURE_BYTES = 64
SHORT = 200  # A level's note is left out, if that brings its code under this length.
_HEADER_BYTES = 7  # Every version starts with three bytes of length, and four of checksum.
_FROM_BASE32 = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyz234567", b"0123456789abcdefghijklmnopqrstuv"
)
_NEITHER_LETTER_NOR_DIGIT = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
# The search looks ahead, as a code may end in "tg" and the words after it may start with "1".
_START = re.compile(rb"tg(?=1([a-z2-7]{13,}))")
# The compressor may refer to this text. It is part of the format, so it never changes.
_COMMON = (
    b'"mastermind","guess ","opponent":"ladder","berg","map":"start","stop","mode":"tour","win",'
    b'"name":"note":"rows":["round","snake",["left","right","up","down"],"loss",null,'
    b'["level","snake","puzzle","fixed","............","#          #","############"]'
)


class SharedLevel(NamedTuple):
    game: str
    mode: str
    level: Level  # The level's game has yet to check it.
    author: str = ""


class Challenge(NamedTuple):
    name: str
    record: Record
    day: str | None = None
    answers: int | None = None  # In a reply, this is the score of the round that it answers.
    sender: str = ""  # A sender is known by their public key. A code of version 1 has none.
    code: str = ""  # A challenge keeps the code that it came in.
    is_author: bool = False  # The sender has made the level that it was played on.


Content = SharedLevel | Challenge | SharedDay


class _LevelLine(Struct, array_like=True, tag="level"):
    game: str
    mode: str
    name: str
    d: str
    rows: list[str]
    note: str


class _RoundLine(Struct, array_like=True, tag="round"):
    game: str
    rules: int
    options: dict[str, object]
    seed: Annotated[int, Meta(ge=SEED.low, le=SEED.high)]
    words: list[str]  # The bytes after the line refer to these different actions.
    end: Annotated[int, Meta(ge=0)]
    outcome: Outcome
    score: int
    name: str
    day: Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")] | None
    answers: int | None
    is_author: bool = False


class _Moves(Struct, array_like=True):
    rules: int
    words: list[str]
    count: Annotated[int, Meta(ge=0)]  # The round takes this many of the actions after the line.
    end: Annotated[int, Meta(ge=0)]
    outcome: Outcome


class _DayLine(Struct, array_like=True, tag="day"):
    name: str
    day: date
    results: Annotated[
        list[tuple[str, Annotated[int, Meta(ge=0, le=10**9)], _Moves | None]], Meta(max_length=20)
    ]


def encode_round(challenge: Challenge, secret: bytes) -> str:
    """The code for a round, signed with a sender's secret of 32 bytes. Raises BadInput."""
    record = challenge.record
    words, times = _packed_actions(challenge.record)
    assert record.outcome
    start = record.game, record.rules, dict(record.options), record.seed
    ending = record.end, record.outcome, record.score
    name = challenge.name
    day = challenge.day
    answers = challenge.answers
    line = _RoundLine(*start, words, *ending, name, day, answers, challenge.is_author)
    return _signed(_packed(line, times), secret)


def encode_day(content: SharedDay, secret: bytes) -> str:
    return _signed(week.pack(content), secret, WEEK)


def _signed(packed: bytes, secret: bytes, version: int = SIGNED) -> str:
    # Loading cryptography is slow, and a level needs none of it.
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key = Ed25519PrivateKey.from_private_bytes(secret)
    body = bytes([version]) + packed + key.public_key().public_bytes_raw()
    code = spelt(body + key.sign(body))
    if len(code) > MAX_LENGTH:
        raise BadInput(_("that round is too long for a code: use replay --export"))
    return code


def public_key(secret: bytes) -> str:
    """The sender that codes signed with this secret have."""
    return _signer(next(bodies_in(_signed(b"", secret))))


def encode_level(content: SharedLevel) -> str:
    """The author's name follows the line, where a game that knows nothing of it does not look."""
    level = content.level
    fields = content.game, content.mode, level["name"], level.get("d", ""), level["rows"]

    def with_note(note: str) -> str:
        line = _LevelLine(*fields, note)
        return spelt(bytes([UNSIGNED]) + _packed(line, content.author.encode()))

    whole = with_note(level.get("note", ""))
    bare = with_note("")
    return bare if len(bare) < SHORT <= len(whole) else whole


def has_whole_code(text: str) -> bool:
    return any(bodies_in(text))


def decode(text: str) -> Content:
    """What the first code in some text holds, however a chat has wrapped it. Raises BadInput."""
    if PREFIX.encode() not in _letters(text):
        raise BadInput(_("there is no code in that: a code starts with {prefix}", prefix=PREFIX))
    return decode_body(next(bodies_in(text), b"\0"))


def decode_body(body: bytes) -> Content:
    if body[0] > VERSION:
        raise BadInput(_("that code needs a newer termgames"))
    try:
        if body[0] == WEEK:
            message = week.unpack(body[1 : -_KEY_BYTES - _SIGNATURE_BYTES])
            return message._replace(name=_name(message.name) or "?", sender=_signer(body))
        unpacker = zlib.decompressobj(-15, _COMMON)
        header, _break, times = unpacker.decompress(body[1:], MAX_UNPACKED).partition(b"\n")
        if unpacker.unconsumed_tail:
            raise BadInput(_("that code unpacks to more than the limit of 1 MiB"))
        if not unpacker.eof:
            raise ValueError("end")
        content = _content(header, times)
        if isinstance(content, SharedLevel):
            return content
        if isinstance(content, SharedDay):
            return content._replace(sender=_signer(body))
        sender = _signer(body) if body[0] == SIGNED else ""
        return content._replace(sender=sender, code=spelt(body))
    except (zlib.error, LookupError, TypeError, ValueError, RecursionError):
        raise BadInput(_("that code is damaged: it has been cut short or changed")) from None


def bodies_in(text: str) -> Iterator[bytes]:
    """The body of each whole code in a text."""
    return filter(None, (_read(start[1]) for start in _START.finditer(_letters(text))))


def _letters(text: str) -> bytes:
    """The letters and digits that a code could be made of. All of them are ASCII."""
    return text.encode("ascii", "ignore").lower().translate(None, _NEITHER_LETTER_NOR_DIGIT)


def _signer(body: bytes) -> str:
    """The public key that a body ends with. Raises ValueError unless that key has signed it."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    signed = body[:-_SIGNATURE_BYTES]
    signature = body[-_SIGNATURE_BYTES:]
    try:
        Ed25519PublicKey.from_public_bytes(signed[-_KEY_BYTES:]).verify(signature, signed)
    except InvalidSignature:
        raise ValueError("signature") from None
    return signed[-_KEY_BYTES:].hex()


def _packed(line: Struct, times: bytes = b"") -> bytes:
    data = json.dumps(to_builtins(line), separators=(",", ":")).encode() + b"\n" + times
    if len(data) >= MAX_UNPACKED:
        raise BadInput(_("that round is too long for a code: use replay --export"))
    packer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    return packer.compress(data) + packer.flush()


def spelt(body: bytes) -> str:
    return _word(_header(body) + body)


def start_of(body: bytes) -> str:
    """The first letters of a body's code, which tell it from any other."""
    return _word(_header(body) + body[:3])


def _header(body: bytes) -> bytes:
    return len(body).to_bytes(3, "big") + zlib.crc32(body).to_bytes(4, "big")


def _word(data: bytes) -> str:
    return PREFIX + base64.b32encode(data).decode().rstrip("=").lower()


def _read(letters: bytes) -> bytes | None:
    """The body of the code that these letters start with; None unless it is whole and unchanged."""
    length = int.from_bytes(_unspelt(letters[:8])[:3], "big")
    word_length = math.ceil((_HEADER_BYTES + length) * 8 / 5)
    data = _unspelt(letters[:word_length])
    checksum = int.from_bytes(data[3:_HEADER_BYTES], "big")
    body = data[_HEADER_BYTES:]
    return body if len(body) == length and zlib.crc32(body) == checksum else None


def _unspelt(word: bytes) -> bytes:
    """The bytes that a word of base32 spells; none if its last letter has bits to spare set."""
    size, spare_bits = divmod(5 * len(word), 8)
    number = int(word.translate(_FROM_BASE32), 32)  # base64.b32decode is far slower.
    if number % 2**spare_bits:
        return b""
    return (number >> spare_bits).to_bytes(size, "big")


def _packed_actions(record: Record) -> tuple[list[str], bytes]:
    """The different actions, and six bytes for each one taken.

    Like bytes are kept together, so that they compress well.
    """
    actions = list(record.actions())
    words = {text: index for index, text in enumerate(dict.fromkeys(each.text for each in actions))}
    if len(words) > 2**16:
        raise BadInput(_("that round is too long for a code: use replay --export"))
    waits = [after - before for before, after in pairwise([0, *(each.ms for each in actions)])]
    flat = b"".join(
        (wait << 16 | words[each.text]).to_bytes(6, "big")
        for wait, each in zip(waits, actions, strict=True)
    )
    return list(words), b"".join(flat[column::6] for column in range(6))


def _actions(words: list[str], times: bytes) -> list[LogEntry]:
    count, rest = divmod(len(times), 6)
    if rest:
        raise ValueError("actions")
    numbers = [int.from_bytes(times[index::count], "big") for index in range(count)]
    moments = accumulate(number >> 16 for number in numbers)
    return [LogEntry(ms, words[n % 2**16]) for ms, n in zip(moments, numbers, strict=True)]


def _name(text: str) -> str:
    return fit(text, 16)[:32]


def _content(header: bytes, times: bytes) -> Content:
    line: _LevelLine | _RoundLine | _DayLine
    line = convert(json.loads(header), _LevelLine | _RoundLine | _DayLine)
    if isinstance(line, _LevelLine):
        level: Level = {"name": fit(line.name, 24), "note": fit(line.note, 120), "rows": line.rows}
        if line.d:
            level["d"] = line.d
        return SharedLevel(line.game, line.mode, level, _name(times.decode()))
    if isinstance(line, _DayLine):
        results = []
        for game, score, moves in line.results:
            record = None
            if moves:
                own = times[: 6 * moves.count]
                times = times[6 * moves.count :]
                start = (game, moves.rules, dict[str, object](), 0)
                actions = _actions(moves.words, own)
                record = Replay(moves.outcome, score, *start, actions, moves.end).record()
            has_won = moves is None or moves.outcome == "win"
            results.append(DayResult(game, score, record, has_won=has_won))
        return SharedDay(_name(line.name) or "?", str(line.day), results)
    start = (line.game, line.rules, line.options, line.seed)
    actions = _actions(line.words, times)
    record = Replay(line.outcome, line.score, *start, actions, line.end).record()
    name = _name(line.name) or "?"
    return Challenge(name, record, line.day, line.answers, is_author=line.is_author)
