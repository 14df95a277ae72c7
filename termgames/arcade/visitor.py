"""What sshd tells us about the client: a key, and a command."""

import base64
import hashlib
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from termgames.engine.codes import MAX_LENGTH
from termgames.errors import BadInput
from termgames.files import decode, read_bytes
from termgames.i18n import _

MAX_COMMAND = 500


# This gives how many fields the key inside a certificate has, by the start of its type.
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
    kind, blobs = fields[0][4:], [blob]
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
