"""The door of a served arcade. A new key gets in with the door code, or with a player's own."""

import hashlib
import hmac
import os
import re
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

from termgames.engine.prompter import Prompter
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, make_data_folder
from termgames.i18n import _
from termgames.store.players import Players

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # Each holds five bits.
DOOR_LETTERS = 8
LINK_LETTERS = 12
LONGEST_CODE = 200
# A connection gets this many tries, with a wait after each wrong one.
TRIES = 3
WAIT_SECONDS = 1


def serve_folder(home: str) -> Path:
    """Where `serve` keeps its settings, its host key and its door code."""
    return Path(home, "serve")


def spelt(data: bytes) -> str:
    """A code with a letter for each byte, in groups of four."""
    return "-".join(re.findall("....", "".join(LETTERS[byte % len(LETTERS)] for byte in data)))


def tidied(typed: str) -> str:
    """A code as it was given out, however it has been typed."""
    return "-".join(re.findall(".{1,4}", re.sub("[^A-Z0-9]", "", typed.upper())))


def digest(code: str) -> str:
    """What the database keeps of a code that links a key."""
    return hashlib.sha256(tidied(code).encode()).hexdigest()


class DoorCode:
    """The code of the moment. Its file stays open, as a confined game cannot reach `serve/`."""

    def __init__(self, home: str) -> None:
        self._file: int | None = None
        with suppress(OSError):
            self._file = os.open(serve_folder(home) / "door-code", os.O_RDONLY)

    def read(self) -> str:
        assert sys.platform != "win32"
        if self._file is None:
            return ""
        return tidied(os.pread(self._file, LONGEST_CODE, 0).decode(errors="replace"))

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None


def new_door_code(home: str) -> str:
    code = spelt(secrets.token_bytes(DOOR_LETTERS))
    try:
        make_data_folder(home)
        serve_folder(home).mkdir(0o700, exist_ok=True)
        # It is written in place, so that it also holds for those who are at the door now.
        (serve_folder(home) / "door-code").write_text(f"{code}\n")
    except OSError as error:
        raise Failure(f"{serve_folder(home)}: {cause_of(error)}") from None
    return code


def ask_for_code(code: DoorCode, players: Players, fingerprint: str, prompter: Prompter) -> None:
    """Return once a visitor has given a right code. Raises Failure if they do not."""
    if not prompter.interactive:
        raise Failure(_("your key is new here: connect once with no command, and give the code"))
    with suppress(EOFError):
        for _try in range(TRIES):
            typed = tidied(prompter.ask(_("Type the door code, or your own code:") + " "))
            if typed and hmac.compare_digest(typed, code.read()):
                return
            with suppress(BadInput):
                if len(typed.replace("-", "")) == LINK_LETTERS:
                    players.take_link(digest(typed), fingerprint)
                    return
            time.sleep(WAIT_SECONDS)
            print(_("That code is wrong, or has been used."))
    raise Failure(_("ask the host for the code, and connect again"))
