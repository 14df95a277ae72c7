"""Messages are written in English. Each gettext catalogue in this folder is another language."""

from __future__ import annotations

import os
import time
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import GNUTranslations

ENGLISH = "en"
FOLDER = os.path.dirname(__file__)
DOMAIN = "termgames"


class _English:
    """The catalogue that changes nothing. With it, English starts without gettext."""

    def gettext(self, message: str) -> str:
        return message

    def ngettext(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many


_current: _English | GNUTranslations = _English()


def languages() -> list[str]:
    found = (name for name in os.listdir(FOLDER) if os.path.exists(compiled_file(name)))
    return [ENGLISH, *sorted(found)]


def compiled_file(language: str) -> str:
    return os.path.join(FOLDER, language, "LC_MESSAGES", f"{DOMAIN}.mo")


def set_language(language: str) -> None:
    global _current
    _current = _catalogue(language)


def own_name(language: str) -> str:
    # Translators: the name of your own language, as its speakers write it.
    return _catalogue(language).gettext("English")


def in_every_language(message: str) -> list[str]:
    return [_catalogue(language).gettext(message) for language in languages()]


def _(message: str, /, **values: object) -> str:
    # An empty message would find the catalogue's header.
    translated = message and _current.gettext(message)
    return translated.format(**values) if values else translated


def N_(message: str) -> str:
    """Mark a message that is declared now and looked up when it is shown."""
    return message


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that goes with `count`, which fills in {count}."""
    return _current.ngettext(one, many, count).format(count=count, **values)


def decimal(number: float, places: int = 1) -> str:
    whole, _point, fraction = f"{number:.{places}f}".partition(".")
    # Translators: a number with decimals, such as 3.5.
    if fraction:
        return _("{whole}.{fraction}", whole=whole, fraction=fraction)
    return whole


def place_among(place: int, size: int) -> str:
    """A place in words, such as "23rd of 40"."""
    forms = {
        1: N_("{place}st of {size}"),
        2: N_("{place}nd of {size}"),
        3: N_("{place}rd of {size}"),
    }
    form = forms.get(0 if place % 100 in (11, 12, 13) else place % 10, N_("{place}th of {size}"))
    return _(form, place=place, size=size)


def date(day: str) -> str:
    """A day such as 2027-03-01, as this language writes it."""
    year, month, day = day.split("-")
    return _("{year}-{month}-{day}", year=year, month=month, day=day)


def local_day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


@cache
def _catalogue(language: str) -> _English | GNUTranslations:
    if language == ENGLISH:
        return _English()
    from gettext import GNUTranslations

    with open(compiled_file(language), "rb") as file:
        return GNUTranslations(file)
