"""Which names may be had, and which look alike."""

import unicodedata
from functools import cache

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import width

MAX_NAME = 16
MAX_NAME_LETTERS = 2 * MAX_NAME  # Vowel marks take no column.
# These include the dots of Catalan and Japanese names, and the joiners of Persian and Indian ones.
_SIGNS = " .-_'·・་׳\u200c\u200d"


def clean_name(text: str) -> str:
    """A name in its normal form. Raises BadInput unless it is fit for other people's screens."""
    name = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if not 0 < width(name) <= MAX_NAME or len(name) > MAX_NAME_LETTERS:
        raise BadInput(_("a name has 1 to {most} characters", most=MAX_NAME))
    if _is_mark(name[0]) or not all(c.isalnum() or _is_mark(c) or c in _SIGNS for c in name):
        raise BadInput(_("a name has only letters, digits, spaces and . - _ '"))
    return name


def folded(name: str) -> str:
    """A name without case or accents, which is how it would look on an ASCII screen."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c.isprintable())


def looks(name: str) -> set[str]:
    """The ways in which a name can be read. Two names look alike if they have one in common."""
    letters = unicodedata.normalize("NFKD", name)
    readings = (
        letters,
        "".join(map(_latin_twin, letters)),
        "".join(map(_latin_twin, letters.casefold())),
        "".join(char if char == "I" else _latin_twin(char) for char in letters),
    )
    return {reading.strip(_SIGNS) or reading for reading in map(folded, readings)}


@cache
def _latin_twin(char: str) -> str:
    """The Latin letter that Unicode says a character can pass for, or else the character."""
    from confusable_homoglyphs.confusables import is_confusable  # Its tables are slow to load.

    found = [] if "a" <= char <= "z" else is_confusable(char, greedy=True) or []
    twins = (twin["c"] for each in found for twin in each["homoglyphs"])
    return next((twin for twin in twins if twin.isascii() and twin.isalpha()), char)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")
