"""Finding the codes in a chat: pasted, saved as text, or exported as a zip."""

import io
import re
import zipfile
import zlib
from lzma import LZMAError
from typing import BinaryIO, NamedTuple

from termgames.engine.work import Work
from termgames.errors import BadInput
from termgames.files import cause_of, too_large
from termgames.i18n import _, ngettext
from termgames.sharing import codes
from termgames.sharing.codes import Challenge, SharedLevel
from termgames.sharing.week import SharedDay
from termgames.text import fit

MAX_MIB = 64
_MAX_BYTES = MAX_MIB * 2**20
_ZIP_MARK = b"PK\x03\x04"
_TEXT_SUFFIXES = ".txt", ".json", ".html", ".htm", ".csv", ".md"
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError
# The letter after the prefix spells the top of a length, so most words cannot be taken for one.
_LIKE_A_CODE = re.compile(rf"\b{codes.PREFIX}[a-c][a-z2-7]{{0,10}}")
# A day's message opens with its date and its sender. JSON may put a backslash before a slash.
_HEADING = re.compile(r"(termgames [\d\\/-]{10,12}: [^,\n]{1,200}),")


class Export(NamedTuple):
    """A file's text, as far as it is ASCII, and a line for each part that was passed over."""

    text: str
    skipped: list[str]


class Chat(NamedTuple):
    """What a text gives to open, and a line for each thing in it that is passed over.

    If it has messages of the day, it gives them all. Otherwise it gives its first code.
    """

    content: list[SharedDay] | SharedLevel | Challenge
    skipped: list[str]


def read_file(path: str) -> Export:
    """Raises BadInput."""
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_BYTES + 1)
            if data.startswith(_ZIP_MARK) and file.seekable():
                return _read_zip(file, path)  # The pictures in a zip may be of any size.
    except OSError as error:
        raise BadInput(f"{path}: {cause_of(error)}") from None
    return read_data(data, path)


def read_data(data: bytes, name: str) -> Export:
    """Raises BadInput, in which the data has that name."""
    if len(data) > _MAX_BYTES:
        raise too_large(name, MAX_MIB)
    if data.startswith(_ZIP_MARK):
        return _read_zip(io.BytesIO(data), name)
    return Export(_ascii_in(data), [])


def _ascii_in(data: bytes) -> str:
    """A code is ASCII, so no encoding needs a guess: UTF-16 only puts zeros between its letters."""
    return data.replace(b"\0", b"").decode("ascii", "replace")


def _read_zip(file: BinaryIO, name: str) -> Export:
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_FAULTS:
        raise BadInput(_("{file}: this zip is damaged or cut short", file=name)) from None
    members = [each for each in archive.infolist() if not each.is_dir()]
    texts = [each for each in members if each.filename.lower().endswith(_TEXT_SUFFIXES)]
    if sum(each.file_size for each in texts) > _MAX_BYTES:
        raise too_large(name, MAX_MIB)
    parts = []
    skipped = []
    for member in sorted(texts, key=lambda each: each.filename):
        try:
            with archive.open(member) as text:
                parts.append(_ascii_in(text.read(member.file_size)))
        except (*_ZIP_FAULTS, OSError):
            where = f"{name}: {fit(member.filename, 80)}"
            skipped.append(_("{file}: it is damaged, or needs a password", file=where))
    if not parts:
        raise BadInput(skipped[0] if skipped else _("{file}: it has no text in it", file=name))
    if others := len(members) - len(texts):
        count = ngettext(
            "{count} file in it is not text", "{count} files in it are not text", others
        )
        skipped.append(f"{name}: {count}")
    return Export("\n".join(parts), skipped)


def reading(text: str) -> Work[Chat]:
    """Read every code in a text. Raises BadInput if none can be read."""
    bodies: dict[bytes, None] = {}  # A code that is quoted again counts once.
    for body in codes.bodies_in(text):
        bodies[body] = None
        yield None
    days = []
    others = []
    refusals = []
    for number, body in enumerate(bodies):
        yield number / len(bodies)
        try:
            content = codes.decode_body(body)
        except BadInput as error:
            refusals.append(str(error))
            continue
        if isinstance(content, SharedDay):
            days.append(content)
        else:
            others.append(content)
    if not (days or others):
        codes.decode(text)  # Decoding raises the error that says why.
    skipped = [f"{why} ({refusals.count(why)})" for why in dict.fromkeys(refusals)]
    lowered = text.lower()
    if broken := _count_broken(lowered, list(bodies)):
        skipped.append(
            ngettext(
                "{count} code could not be read: it has been cut short or changed",
                "{count} codes could not be read: they have been cut short or changed",
                broken,
            )
        )
    if codeless := _count_codeless(lowered):
        skipped.append(
            ngettext(
                "{count} message has no code: it has been cut short, or is from an arcade",
                "{count} messages have no code: they have been cut short, or are from an arcade",
                codeless,
            )
        )
    if unopened := len(others) - (0 if days else 1):
        skipped.append(
            ngettext(
                "{count} challenge or level was not opened: paste it by itself",
                "{count} challenges or levels were not opened: paste each by itself",
                unopened,
            )
        )
    return Chat(days or others[0], skipped)


def _count_broken(lowered: str, bodies: list[bytes]) -> int:
    """How many codes start in a text, and are nowhere in it whole."""
    starts = set(_LIKE_A_CODE.findall(lowered))
    for body in bodies:
        whole = codes.start_of(body)
        starts.difference_update(whole[:length] for length in range(len(whole) + 1))
    return len(starts)


def _count_codeless(lowered: str) -> int:
    """How many messages of the day start in a text, and are nowhere followed by a code."""
    pieces = _HEADING.split(lowered)
    headings = pieces[1::2]
    rests = pieces[2::2]
    with_a_code = {
        heading for heading, rest in zip(headings, rests, strict=True) if _LIKE_A_CODE.search(rest)
    }
    return len(set(headings) - with_a_code)
