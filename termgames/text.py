"""Making any text safe to show, and measuring it in terminal cells."""

import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache

# Every character that the program draws with has a stand-in in ASCII.
LOOK_ALIKES = dict(
    zip(
        "─│┌┐└┘├┤┬┴═║╔╗╚╝←→↑↓◄►▲▼·■░▒▓█▀▄●○♦♥•┼▌▐▖▘▗▝▂▆",
        "-|++++++++=|++++<>^v<>^v.#:+*#~_ooO**+******_*",
        strict=True,
    )
)
# The fonts of Windows' old console have only whole and half blocks. These are the nearest.
COARSE_BLOCKS = str.maketrans("▂▆▖▗▘▝", " █▄▄▀▀")
# Nearly all that is shown is made of these, and each takes one column.
_USUAL = {char: char for char in (*LOOK_ALIKES, *map(chr, range(ord(" "), ord("~") + 1)))}
_FIRST_UNUSUAL = "\u0300"  # Every letter before the combining marks is one column wide.
_MAX_MARKS = 4  # curses keeps no more than this many marks on one letter.


def printable(text: str) -> str:
    """Replace control characters, so that text cannot act on the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else "?" for c in text)


def to_ascii(text: str) -> str:
    """Fold accents and drawing characters, one for one."""
    return "".join(map(_ascii_char, text))


def _ascii_char(char: str) -> str:
    plain = LOOK_ALIKES.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"


@lru_cache(maxsize=256)
def cells(text: str) -> tuple[str, ...]:
    """One printable item per terminal column; a wide character is followed by an empty one."""
    with suppress(KeyError):
        return tuple(map(_USUAL.__getitem__, text))
    columns: list[str] = []
    letter = None  # A combining mark belongs to this column.
    for char in unicodedata.normalize("NFC", text):
        if char in _USUAL:
            letter = len(columns)
            columns.append(_USUAL[char])
            continue
        category = unicodedata.category(char)
        if category == "Cf":  # Joiners and direction marks could rearrange the screen.
            continue
        char = " " if category == "Zs" else printable(char)
        if taken := _columns(char, category):
            letter = len(columns)
            columns += [sys.intern(char), ""][:taken]
        elif letter is not None and len(columns[letter]) <= _MAX_MARKS:
            columns[letter] += char
    return tuple(columns)


def _columns(char: str, category: str) -> int:
    # curses gives a spacing vowel mark (Mc) a column of its own, and wcwidth does not.
    if char < _FIRST_UNUSUAL or category == "Mc":
        return 1
    from wcwidth import wcwidth  # wcwidth's tables take longer to load than the whole menu.

    return max(0, wcwidth(char))


def width(text: str) -> int:
    return len(cells(text))


@lru_cache(maxsize=32)
def fit(text: str, columns: int) -> str:
    """Cut text that may be of any length, such as a name from a file."""
    shown = cells(text[: 6 * max(0, columns) + 6])
    if len(shown) <= columns:
        return "".join(shown)
    return _first(shown, max(0, columns - 3)) + "..."[: max(0, columns)]


def _first(shown: tuple[str, ...], columns: int) -> str:
    return "".join(shown[: columns if shown[columns] else columns - 1])


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


@lru_cache(maxsize=64)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    """Break text at spaces into lines that fit, counting columns where textwrap counts letters."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and width(line) + 1 + width(word) <= columns:
                line += " " + word
                continue
            if line:
                lines.append(line)
            while width(word) > max(2, columns):
                lines.append(_first(cells(word), max(2, columns)))
                word = "".join(cells(word)[width(lines[-1]) :])
            line = word
        if line:
            lines.append(line)
    return tuple(lines)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(ms: int) -> str:
    return "{}:{:02}".format(*divmod(ms // 1000, 60))


def seconds_until(time: int, now: int) -> int:
    """The seconds from `now` to `time`, rounded up. Both are in milliseconds."""
    return -((now - time) // 1000)


def spell_stars(earned: int, most: int = 3) -> str:
    return "*" * earned + "·" * (most - earned)
