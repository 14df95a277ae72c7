"""What becomes of an internal error."""

import os
import tempfile
import time
import traceback
from contextlib import suppress

from termgames import __version__
from termgames.files import make_data_folder
from termgames.i18n import _

LOG_NAME = "errors.log"


def report(home: str, name_the_log: bool) -> str:
    """Log the exception being handled, and return the line for the player."""
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} termgames {__version__}\n"
    path = _log(entry + traceback.format_exc() + "\n", home)
    if path is None:
        return _("internal error, and no log could be written")
    shown = path if name_the_log else os.path.basename(path)
    return _("internal error; the details are in {log}", log=shown)


def _log(entry: str, home: str) -> str | None:
    data = entry.encode(errors="backslashreplace")
    with suppress(OSError):
        make_data_folder(home)
        with open(os.path.join(home, LOG_NAME), "ab") as log:
            log.write(data)
        return log.name
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(
            prefix="termgames-", suffix=".log", delete=False
        ) as log_file:
            log_file.write(data)
        return log_file.name
    return None
