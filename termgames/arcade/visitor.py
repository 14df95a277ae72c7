"""What sshd tells us about the client: a key, and a command."""

import base64
import hashlib
import os
import shlex
from contextlib import suppress

from termgames.errors import BadInput
from termgames.i18n import _

MAX_COMMAND = 500


def fingerprint() -> str | None:
    """Of the key that the client proved, as ssh-keygen -l prints it; None for a guest."""
    with suppress(KeyError, OSError, ValueError), open(os.environ["SSH_USER_AUTH"], "rb") as file:
        for line in file:
            match line.split():
                case [b"publickey", _kind, key, *_rest]:
                    digest = hashlib.sha256(base64.b64decode(key, validate=True)).digest()
                    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
    return None


def command() -> list[str]:
    """The client's words. They are only ever given to our own parser."""
    text = os.environ.get("SSH_ORIGINAL_COMMAND", "")
    if len(text) > MAX_COMMAND:
        raise BadInput(_("the command is too long"))
    try:
        words = shlex.split(text)
    except ValueError:
        raise BadInput(_("the command has an unclosed quote")) from None
    return words[1:] if words[:1] == ["termgames"] else words
