"""What sshd tells us about a visitor, and counting the visitors with no daemon."""

import base64
import errno
import hashlib
import os
import re
import shlex
import signal
import site
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import termgames
from termgames import confine
from termgames.arcade.door import serve_folder
from termgames.crash import LOG_NAME
from termgames.errors import BadInput, Failure
from termgames.files import cause_of, decode, make_data_folder, read_bytes
from termgames.i18n import _
from termgames.rooms.shared import adverts
from termgames.sharing.codes import MAX_LENGTH
from termgames.store import spill
from termgames.store.database import files_of_database

MAX_COMMAND = 500
SERVED = "TERMGAMES_SERVED"  # `serve` sets this for its visitors, to "confined" or "unconfined".
MEMORY_MB = 512
FILE_MB = 2**16
CPU_SECONDS = 900
SEATS_LOCK = "seats.lock"
DOOR_LOCK = "door.lock"


# The key inside a certificate has this many fields, by the start of its type.
_KEY_FIELDS = {
    b"ssh-ed25519": 1,
    b"ssh-rsa": 2,
    b"ssh-dss": 4,
    b"ecdsa": 2,
    b"sk-ssh": 2,
    b"sk-ecdsa": 3,
}
_CERTIFIED = b"-cert-v01@openssh.com"


def fingerprints() -> list[str]:
    """The fingerprints of the key that the client logged in with; none for a guest."""
    with suppress(KeyError, OSError, ValueError), open(os.environ["SSH_USER_AUTH"], "rb") as file:
        for line in file:
            match line.split():
                case [b"publickey", _kind, key, *_rest]:
                    return fingerprints_of(base64.b64decode(key, validate=True))
    return []


def fingerprints_of(blob: bytes) -> list[str]:
    """A key's fingerprint, as ssh-keygen -l prints it.

    A certificate also gets the one that version 1.0 knew it by.
    """
    fields = list(_fields(blob))
    kind = fields[0][4:]
    blobs = [blob]
    if kind.endswith(_CERTIFIED):
        count = next(
            (count for start, count in _KEY_FIELDS.items() if kind.startswith(start)), None
        )
        plain = kind.removesuffix(_CERTIFIED) + (
            b"@openssh.com" if kind.startswith(b"sk-") else b""
        )
        if count:  # A nonce stands between the type and the key's fields.
            blobs.insert(0, len(plain).to_bytes(4, "big") + plain + b"".join(fields[2 : 2 + count]))
    return [
        "SHA256:" + base64.b64encode(hashlib.sha256(each).digest()).decode().rstrip("=")
        for each in blobs
    ]


def fingerprint_in(path: str) -> str:
    """The fingerprint of the one public key in a file. Raises BadInput if there is not just one."""
    keys = set(
        re.findall(
            r"(?:ssh|ecdsa|sk)-\S{1,60}\s+(AAAA[\w+/]+=*)", decode(read_bytes(path, path, 1))
        )
    )
    with suppress(ValueError):
        if len(keys) == 1:
            blob = base64.b64decode(keys.pop())
            *before, last = _fields(blob)
            if _CERTIFIED in blob or (before and len(last) == 4 + int.from_bytes(last[:4], "big")):
                return fingerprints_of(blob)[0]
    raise BadInput(_("{file}: it must hold one public key, as OpenSSH writes it", file=path))


def origin() -> str:
    """The client's address."""
    return os.environ.get("SSH_CONNECTION", "").partition(" ")[0]


def confine_visitor(home: str, level_folders: Iterable[str]) -> None:
    """From now on, this process has only its own code, the levels, and what a game stores.

    The database must stay open meanwhile, or SQLite could replace its journal with a new file.
    """
    assert sys.platform != "win32"
    import resource

    os.umask(0o077)
    temporary = os.path.join(home, "tmp")  # The log of an internal error goes there.
    os.environ["TMPDIR"] = temporary
    writable = _made_for_games(home, temporary)
    # The package lies in site-packages, or in a clone.
    game = os.path.dirname(termgames.__path__[0])
    readable = confine.needed_by([sys.executable, f"{sys.base_prefix}/bin/python3"])
    readable += (
        game,
        site.getusersitepackages(),
        "/etc/terminfo",
        f"{sys.base_prefix}/share/terminfo",
        *level_folders,
    )
    with confine.confinement(
        readable, writable, MEMORY_MB, FILE_MB, is_game=True, hidden=str(serve_folder(home))
    ) as restrict:
        restrict()
    # At the first limit the game ends by itself, and closes its database.
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 10))
    signal.signal(signal.SIGXCPU, lambda number, _frame: sys.exit(128 + number))


def _made_for_games(home: str, temporary: str) -> list[str]:
    """All that a game writes in the data folder, made where it is missing.

    A right to the folder itself would reach `serve/` too, so a confined game can add nothing to it.
    """
    folders = [adverts.folder_in(home), spill.folder_in(home), temporary]
    locks = [os.path.join(home, name) for name in (SEATS_LOCK, DOOR_LOCK, adverts.ROOMS_LOCK)]
    with suppress(OSError):
        for folder in folders:
            os.makedirs(folder, exist_ok=True)
        for lock in locks:
            open(lock, "ab").close()
    return [*folders, *locks, *files_of_database(home), os.path.join(home, LOG_NAME)]


def _fields(blob: bytes) -> Iterator[bytes]:
    """Split an SSH key into its fields, each with the four bytes of its length."""
    while blob:
        end = 4 + int.from_bytes(blob[:4], "big")
        yield blob[:end]
        blob = blob[end:]


def command() -> list[str]:
    """The words of the client's command. They are only ever given to our own parser."""
    text = os.environ.get("SSH_ORIGINAL_COMMAND", "")
    has_a_code = text.startswith(("open ", "termgames open "))
    if len(text) > MAX_COMMAND + (MAX_LENGTH if has_a_code else 0):
        raise BadInput(_("the command is too long"))
    try:
        words = text.split() if has_a_code else shlex.split(text)  # shlex is slow on a long word.
    except ValueError:
        raise BadInput(_("the command has an unclosed quote")) from None
    return words[1:] if words[:1] == ["termgames"] else words


# Counting who is connected, with no daemon. A place is a lock on one byte of an empty file. The
# system frees it however the process ends.
_BYTES_PER_KEY = 2**16  # The first such range holds the arcade's own places.


@contextmanager
def admitted(
    home: str, fingerprint: str | None, max_players: int, max_per_key: int, lock: str = SEATS_LOCK
) -> Iterator[None]:
    try:
        make_data_folder(home)
        places = os.open(os.path.join(home, lock), os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise Failure(_("the arcade is closed: {cause}", cause=cause_of(error))) from None
    try:
        if fingerprint:
            first = (zlib.crc32(fingerprint.encode()) + 1) * _BYTES_PER_KEY
            if not _take_one(places, first, max_per_key):
                raise Failure(_("Sorry, your key has too many connections. Please close one."))
        if not _take_one(places, 0, max_players):
            raise Failure(_("Sorry, the arcade is full. Please try again soon."))
        yield
    finally:
        os.close(places)


def _take_one(places: int, first: int, count: int) -> bool:
    assert sys.platform != "win32"
    import fcntl

    for place in range(first, first + count):
        try:
            fcntl.lockf(places, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
        else:
            return True
    return False
