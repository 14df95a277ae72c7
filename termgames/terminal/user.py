"""What the platform says about the player: name, language and character set."""

import os
import sys
from functools import cache

from termgames.light import suppress

# What Python puts in LC_CTYPE when it finds the locale to be C, or not installed.
_STAND_INS = ("C.UTF-8", "C.utf8", "UTF-8")


@cache
def login_name() -> str:
    if name := _first_set("LOGNAME", "USER", "USERNAME"):
        return name
    if sys.platform != "win32":
        import pwd

        with suppress(KeyError):  # an account without a name
            return pwd.getpwuid(os.getuid()).pw_name
    return "player"


def language() -> str:
    name = _first_set("LC_ALL", "LC_MESSAGES", "LANG")
    if sys.platform == "win32" and not name:
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "pt" if name.lower().startswith("pt") else "en"


def switch_to_utf8() -> bool:
    """Have the C library speak UTF-8, if the terminal does. Returns whether it does."""
    if sys.platform == "win32":
        return True
    if os.environ.get("TERM", "").startswith("vt"):
        return False
    stand_in = os.environ.get("LC_CTYPE") in _STAND_INS
    asked = _first_set("LC_ALL", "LANG") if stand_in else _first_set("LC_ALL", "LC_CTYPE", "LANG")
    if asked and "utf" not in asked.lower():
        return not stand_in and _set_utf8_locale("")
    if not sys.flags.utf8_mode and os.device_encoding(1) == "UTF-8":
        return True  # as it usually is, which spares importing `locale`
    # Over SSH, the locale asked for is often not installed; any UTF-8 one will do.
    return any(map(_set_utf8_locale, ("", "C.UTF-8", "en_US.UTF-8")))


def _set_utf8_locale(name: str) -> bool:
    import locale

    try:
        locale.setlocale(locale.LC_CTYPE, name)
    except locale.Error:
        return False
    return locale.nl_langinfo(locale.CODESET) == "UTF-8"


def _first_set(*variables: str) -> str:
    return next(filter(None, map(os.environ.get, variables)), "")
