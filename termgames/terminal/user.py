"""What the platform says about the player: name, language and character set."""

import getpass
import locale
import os
import sys
from functools import cache
from itertools import takewhile

from termgames.drawing.style import Charset
from termgames.i18n import ENGLISH, languages

if sys.platform == "win32":
    import ctypes

    def _windows_locale() -> str:
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
else:

    def _windows_locale() -> str:
        return ""


# Python puts one of these in LC_CTYPE when it finds the locale to be C, or not installed.
_STAND_INS = ("C.UTF-8", "C.utf8", "UTF-8")


@cache
def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # An account in a container may have no name.
        return "player"


def language() -> str:
    """The first of the player's languages that there is a catalogue for."""
    name = _first_set("LC_ALL", "LC_MESSAGES", "LANG") or _windows_locale()
    # As in GNU gettext, the plain C locale overrules LANGUAGE: scripts rely on that.
    wishes = []
    if name not in ("C", "POSIX"):
        wishes = os.environ.get("LANGUAGE", "").split(":")
    known = {code.lower(): code for code in languages()}
    for wish in *wishes, name:
        full = wish.lower().partition(".")[0].partition("@")[0].replace("-", "_")
        if found := known.get(full) or known.get(full.partition("_")[0]):
            return found
    return ENGLISH


def is_over_ssh() -> bool:
    return bool(_first_set("SSH_CONNECTION", "SSH_TTY"))


def wants_color() -> bool:
    return not os.environ.get("NO_COLOR")


def charset() -> Charset:
    """What can be drawn here. It also has the C library speak UTF-8, where the terminal does."""
    if not _switch_to_utf8():
        return "ascii"
    if _first_word(os.environ.get("TERM", "")) == "linux":
        return "console"
    if _first_word(_character_locale()) in ("zh", "ja", "ko"):
        return "narrow"
    return "full"


def _first_word(name: str) -> str:
    return "".join(takewhile(str.isalnum, name))


def _character_locale() -> str:
    if _has_stand_in():
        name = _first_set("LC_ALL", "LANG")
    else:
        name = _first_set("LC_ALL", "LC_CTYPE", "LANG")
    return name or _windows_locale()


def _has_stand_in() -> bool:
    """Whether LC_CTYPE is Python's own stand-in, which comes together with its UTF-8 mode."""
    return os.environ.get("LC_CTYPE") in _STAND_INS and bool(sys.flags.utf8_mode)


def _switch_to_utf8() -> bool:
    if sys.platform == "win32":
        return True
    if (term := os.environ.get("TERM", "")).startswith("vt") and term[2:3].isdigit():
        return False
    asked = _character_locale()
    if asked and "utf" not in asked.lower():
        return not _has_stand_in() and _set_utf8_locale("")
    # Over SSH, the locale asked for is often not installed; any UTF-8 one will do.
    return any(map(_set_utf8_locale, ("", "C.UTF-8", "en_US.UTF-8")))


def _set_utf8_locale(name: str) -> bool:
    if sys.platform == "win32":
        return False
    try:
        locale.setlocale(locale.LC_CTYPE, name)
    except locale.Error:
        return False
    return locale.nl_langinfo(locale.CODESET) == "UTF-8"


def _first_set(*variables: str) -> str:
    return next(filter(None, map(os.environ.get, variables)), "")
