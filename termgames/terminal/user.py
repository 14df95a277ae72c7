"""What the platform says about the player: name, language and character set."""

import locale
import os
import re
import sys
from contextlib import suppress
from functools import cache

from termgames.drawing.style import Charset
from termgames.i18n import ENGLISH, languages

if sys.platform == "win32":
    import ctypes

    def _windows_locale() -> str:
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
else:
    import pwd

    def _windows_locale() -> str:
        return ""


# What Python puts in LC_CTYPE when it finds the locale to be C, or not installed.
_STAND_INS = ("C.UTF-8", "C.utf8", "UTF-8")


@cache
def login_name() -> str:
    if name := _first_set("LOGNAME", "USER", "USERNAME"):
        return name
    if sys.platform != "win32":
        with suppress(KeyError):  # an account without a name
            return pwd.getpwuid(os.getuid()).pw_name
    return "player"


def language() -> str:
    """The first of the player's languages that there is a catalogue for."""
    name = _first_set("LC_ALL", "LC_MESSAGES", "LANG") or _windows_locale()
    # As in GNU gettext, the plain C locale overrules LANGUAGE: scripts rely on that.
    wishes = [] if name in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    known = {code.lower(): code for code in languages()}
    for wish in *wishes, name:
        full = wish.lower().partition(".")[0].partition("@")[0].replace("-", "_")
        if found := known.get(full) or known.get(full.partition("_")[0]):
            return found
    return ENGLISH


def wants_color() -> bool:
    return not os.environ.get("NO_COLOR")


def charset() -> Charset:
    """What can be drawn here. It also has the C library speak UTF-8, where the terminal does."""
    if not _switch_to_utf8():
        return "ascii"
    if re.match(r"linux\b", os.environ.get("TERM", "")):
        return "console"
    return "narrow" if re.match(r"(zh|ja|ko)\b", _character_locale().replace("_", " ")) else "full"


def _character_locale() -> str:
    name = (
        _first_set("LC_ALL", "LANG")
        if _has_stand_in()
        else _first_set("LC_ALL", "LC_CTYPE", "LANG")
    )
    return name or _windows_locale()


def _has_stand_in() -> bool:
    """In a C locale, or one that is not installed, Python sets LC_CTYPE and its own UTF-8 mode."""
    suspect = os.environ.get("LC_CTYPE") in _STAND_INS and sys.flags.utf8_mode
    return bool(suspect) and not _was_given("LC_CTYPE")  # Python 3.15 is always in that mode


def _switch_to_utf8() -> bool:
    if sys.platform == "win32":
        return True
    if re.match(r"vt\d", os.environ.get("TERM", "")):
        return False
    asked = _character_locale()
    if asked and "utf" not in asked.lower():
        return not _has_stand_in() and _set_utf8_locale("")
    # Over SSH, the locale asked for is often not installed; any UTF-8 one will do.
    return any(map(_set_utf8_locale, ("", "C.UTF-8", "en_US.UTF-8")))


def _was_given(variable: str) -> bool:
    """Whether the process was started with it. Only Linux can tell."""
    with suppress(OSError), open("/proc/self/environ", "rb") as file:
        return os.fsencode(f"{variable}={os.environ[variable]}") in file.read().split(b"\0")
    return False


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
