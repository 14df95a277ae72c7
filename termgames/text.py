"""Making any text safe to show, and measuring it in terminal cells."""

import sys
import unicodedata
from functools import lru_cache

_ASCII_LOOK_ALIKES = dict(zip("─│┌┐└┘←→↑↓◄►▲▼·■░▒▓█", "-|++++<>^v<>^v.#:+*#", strict=True))


def printable(text: str) -> str:
    """Replace control characters, so that text cannot act on the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def to_ascii(text: str) -> str:
    """Fold accents and drawing characters, one for one."""
    return "".join(map(_ascii_char, text))


def _ascii_char(char: str) -> str:
    plain = _ASCII_LOOK_ALIKES.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"


@lru_cache(maxsize=128)
def cells(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """One printable item per terminal column; a wide character is followed by an empty one."""
    if text.isascii():
        return tuple(printable(text))
    columns: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        category = unicodedata.category(char)
        if category in ("Mn", "Me", "Cf"):  # marks and joiners take no column
            continue
        char = " " if category == "Zs" else printable(char)
        columns.append(_ascii_char(char) if ascii_only else sys.intern(char))
        if unicodedata.east_asian_width(char) in "WF":
            columns.append(" " if ascii_only else "")
    return tuple(columns)


def width(text: str) -> int:
    return len(cells(text))


def fit(text: str, columns: int) -> str:
    """Cut text that may be of any length, such as a name from a file."""
    shown = cells(text[: 4 * columns + 4])
    if len(shown) <= columns:
        return "".join(shown)
    keep = max(0, columns - 3)
    return "".join(shown[: keep if shown[keep] else keep - 1]) + "..."


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


@lru_cache(maxsize=64)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    import textwrap  # slow to import, and the first frame wraps nothing

    wrapper = textwrap.TextWrapper(columns, break_on_hyphens=False)
    return tuple(line for part in text.split("\n") for line in wrapper.wrap(part))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(ms: int) -> str:
    return "{}:{:02}".format(*divmod(ms // 1000, 60))
