"""Share codes: a level or a round as one word. docs/formats.md describes them."""

import base64
import json
import re
import zlib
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
from termgames.text import fit

UNSIGNED, SIGNED = 1, 2  # These are the versions. A level needs no signature.
VERSION = SIGNED
PREFIX = "tg1"  # Base32 has no "1", so this cannot occur inside a code. It is not the version.
MAX_UNPACKED = 2**20
MAX_LENGTH = 100_000  # A longer code would not fit in one word of a command line.
_KEY_BYTES, _SIGNATURE_BYTES = 32, 64
SHORT = 200  # A level's note is left out, if that brings its code under this length.
_HEADER_BYTES = 7  # Every version starts with three bytes of length, and four of checksum.
_MOST_TRIES = 20
# The compressor may refer to this text. It is part of the format, so it never changes.
_COMMON = (
    b'"mastermind","guess ","opponent":"ladder","berg","map":"start","stop","mode":"tour","win",'
    b'"name":"note":"rows":["round","snake",["left","right","up","down"],"loss",null,'
    b'["level","snake","puzzle","fixed","............","#          #","############"]'
)


class SharedLevel(NamedTuple):
    game: str
    mode: str
    level: Level  # It has yet to be checked by its game.


class Challenge(NamedTuple):
    name: str
    record: Record
    day: str | None = None
    answers: int | None = None  # In a reply, this is the score of the round that it answers.
    sender: str = ""  # This is the public key that signed it. A code of version 1 has none.
    code: str = ""  # This is the code that it came in.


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
    words: list[str]  # These are the different actions, to which the bytes after the line refer.
    end: Annotated[int, Meta(ge=0)]
    outcome: Outcome
    score: int
    name: str
    day: Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")] | None
    answers: int | None


def encode_round(challenge: Challenge, secret: bytes) -> str:
    """The code for a round, signed with a sender's secret of 32 bytes. Raises BadInput."""
    # It is slow to import, and a level needs none of it.
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key = Ed25519PrivateKey.from_private_bytes(secret)
    body = (
        bytes([SIGNED]) + _packed(*_round_fields(challenge)) + key.public_key().public_bytes_raw()
    )
    if len(code := spelt(body + key.sign(body))) > MAX_LENGTH:
        raise BadInput(_("that round is too long for a code: use replay --export"))
    return code


def encode_level(content: SharedLevel) -> str:
    level = content.level
    fields = content.game, content.mode, level["name"], level.get("d", ""), level["rows"]
    whole, bare = (
        spelt(bytes([UNSIGNED]) + _packed(_LevelLine(*fields, note)))
        for note in (level.get("note", ""), "")
    )
    return bare if len(bare) < SHORT <= len(whole) else whole


def has_whole_code(text: str) -> bool:
    return _body_in(text) is not None


def decode(text: str) -> SharedLevel | Challenge:
    """What the code in some text holds, however a chat has wrapped it. Raises BadInput."""
    if PREFIX not in _letters(text):
        raise BadInput(_("there is no code in that: a code starts with {prefix}", prefix=PREFIX))
    damaged = BadInput(_("that code is damaged: it has been cut short or changed"))
    if (body := _body_in(text)) is None:
        raise damaged
    if body[0] > VERSION:
        raise BadInput(_("that code needs a newer termgames"))
    try:
        unpacker = zlib.decompressobj(-15, _COMMON)
        header, _break, times = unpacker.decompress(body[1:], MAX_UNPACKED).partition(b"\n")
        if not unpacker.eof:
            raise BadInput(_("that code unpacks to more than the limit of 1 MiB"))
        if isinstance(content := _content(header, times), SharedLevel):
            return content
        return content._replace(sender=_signer(body) if body[0] == SIGNED else "", code=spelt(body))
    except (zlib.error, LookupError, TypeError, ValueError, RecursionError):
        raise damaged from None


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _body_in(text: str) -> bytes | None:
    """The body of the first whole code in a text."""
    _before, *starts = _letters(text).split(PREFIX, _MOST_TRIES)
    # A code may end in "tg", and the words after it may start with "1".
    return next(filter(None, (_read(each + "tg") for each in starts)), None)


def _signer(body: bytes) -> str:
    """The public key that a body ends with. Raises ValueError unless that key has signed it."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    signed, signature = body[:-_SIGNATURE_BYTES], body[-_SIGNATURE_BYTES:]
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
    data = len(body).to_bytes(3, "big") + zlib.crc32(body).to_bytes(4, "big") + body
    return PREFIX + base64.b32encode(data).decode().rstrip("=").lower()


def _read(letters: str) -> bytes | None:
    """The body of the code that these letters start with; None unless it is whole and unchanged."""
    try:
        length = int.from_bytes(base64.b32decode(letters[:8], casefold=True)[:3], "big")
        word = letters[: -(-8 * (_HEADER_BYTES + length) // 5)]
        body = base64.b32decode(word + "=" * (-len(word) % 8), casefold=True)[_HEADER_BYTES:]
    except ValueError:
        return None
    return body if spelt(body) == PREFIX + word else None


def _round_fields(challenge: Challenge) -> tuple[_RoundLine, bytes]:
    """Each action is six bytes, and like bytes are kept together so that they compress well."""
    name, record, day, answers, *_rest = challenge
    actions = list(record.actions())
    words = {text: index for index, text in enumerate(dict.fromkeys(each.text for each in actions))}
    waits = [after - before for before, after in pairwise([0, *(each.ms for each in actions)])]
    numbers = [
        (wait << 16 | words[each.text] % 2**16).to_bytes(6, "big")
        for wait, each in zip(waits, actions, strict=True)
    ]
    if len(words) > 2**16:
        raise BadInput(_("that round is too long for a code: use replay --export"))
    assert record.outcome
    start = record.game, record.rules, dict(record.options), record.seed
    ending = record.end, record.outcome, record.score
    flat = b"".join(numbers)
    line = _RoundLine(*start, list(words), *ending, name, day, answers)
    return line, b"".join(flat[column::6] for column in range(6))


def _content(header: bytes, times: bytes) -> SharedLevel | Challenge:
    line: _LevelLine | _RoundLine = convert(json.loads(header), _LevelLine | _RoundLine)
    if isinstance(line, _LevelLine):
        level: Level = {"name": fit(line.name, 24), "note": fit(line.note, 120), "rows": line.rows}
        if line.d:
            level["d"] = line.d
        return SharedLevel(line.game, line.mode, level)
    count, rest = divmod(len(times), 6)
    if rest:
        raise ValueError("actions")
    numbers = [int.from_bytes(times[index::count], "big") for index in range(count)]
    moments = accumulate(number >> 16 for number in numbers)
    actions = [LogEntry(ms, line.words[n % 2**16]) for ms, n in zip(moments, numbers, strict=True)]
    start = line.game, line.rules, line.options, line.seed
    record = Replay(line.outcome, line.score, *start, actions, line.end).record()
    return Challenge(fit(line.name, 16)[:32] or "?", record, line.day, line.answers)
