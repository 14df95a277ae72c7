"""Which names may be had, and which look alike."""

import unicodedata

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import width

MAX_NAME = 16  # columns
MAX_NAME_LETTERS = 2 * MAX_NAME  # vowel marks take no column
# With the dots that Catalan and Japanese names have, and the joiners of Persian and Indian ones.
_SIGNS = " .-_'·・་׳\u200c\u200d"
# Each Latin letter, with the Cyrillic, Greek, Armenian and other characters that pass for it.
_PASS_FOR = {
    "a": "АаΑαɑᴀ", "b": "ВвЬьΒβʙ", "c": "СсϹϲᴄ", "d": "ԁᎠ", "e": "ЕеΕᴇ", "g": "ɡցԌ", "h": "НнһΗհ",
    "i": "ІіΙιıɪӀ", "j": "Јјϳ", "k": "КкΚκ", "l": "1ӏǀ", "m": "МмΜ", "n": "Νηпո", "o": "0ОоΟοօՕᴏ",
    "p": "РрΡρ", "q": "ԛԚ", "r": "гʀ", "s": "ЅѕꜱՏ", "t": "ТтΤτ", "u": "υսՍ", "v": "νѵѴᴠ",
    "w": "ԝԜѡᴡ", "x": "ХхΧχ", "y": "УуҮүΥγ", "z": "Ζᴢ",
}  # fmt: skip
_TO_LATIN = {ord(twin): letter for letter, twins in _PASS_FOR.items() for twin in twins}
_TO_LATIN_WITH_BARS = _TO_LATIN | dict.fromkeys(map(ord, "IІΙӀ"), "l")


def clean_name(text: str) -> str:
    """Raises BadInput unless the name is fit for other people's screens."""
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not 0 < width(name) <= MAX_NAME or len(name) > MAX_NAME_LETTERS:
        raise BadInput(_("a name has 1 to {most} characters", most=MAX_NAME))
    if _is_mark(name[0]) or not all(c.isalnum() or _is_mark(c) or c in _SIGNS for c in name):
        raise BadInput(_("a name has only letters, digits, spaces and . - _ '"))
    return name


def folded(name: str) -> str:
    """Names that differ only in case or accents would look alike on an ASCII screen."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c.isprintable())


def looks(name: str) -> set[str]:
    """Two names look alike if these have one in common."""
    letters = unicodedata.normalize("NFKD", name)
    readings = (folded(letters.translate(table)) for table in ({}, _TO_LATIN, _TO_LATIN_WITH_BARS))
    return {reading.strip(_SIGNS) or reading for reading in readings}


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")
