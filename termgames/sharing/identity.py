"""Who signs a player's codes, and the link code that makes two computers the same person."""

import base64
import re
import zlib
from hashlib import sha256

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.session import Session
from termgames.sharing import codes

PREFIX = "link-"
_SECRETS = "secrets"  # The setting lists the secrets that were linked here, with the latest last.
_SECRET_BYTES = 32
_CODE = re.compile(PREFIX + "([a-z2-7]{56})")


def signing_secret(session: Session) -> bytes:
    return _secrets(session)[-1]


def own_keys(session: Session) -> list[str]:
    """The public keys that the player has signed with here, with the present one last."""
    return [codes.public_key(secret) for secret in _secrets(session)]


def _secrets(session: Session) -> list[bytes]:
    session.database.prepare()
    first = sha256(bytes.fromhex(session.person("codes", by_name=False).key)).digest()
    stored = session.settings.get(_SECRETS)
    linked = stored if isinstance(stored, list) else []
    sound = (each for each in map(str, linked) if re.fullmatch("[0-9a-f]{64}", each))
    return [first, *map(bytes.fromhex, sound)]


def link_code(session: Session) -> str:
    secret = signing_secret(session)
    return PREFIX + base64.b32encode(secret + _checksum(secret)).decode().lower()


def secret_in(text: str) -> bytes:
    """The secret in a link code, however it was wrapped. Raises BadInput."""
    if not (found := _CODE.search("".join(text.lower().split()))):
        raise BadInput(_("that is not a whole link code: termgames link prints one"))
    data = base64.b32decode(found[1].upper())
    secret = data[:_SECRET_BYTES]
    if data[_SECRET_BYTES:] != _checksum(secret):
        raise BadInput(_("that code is damaged: it has been cut short or changed"))
    return secret


def adopt(session: Session, secret: bytes) -> None:
    """Sign with that secret from now on. The earlier ones are kept."""
    linked = [each for each in _secrets(session)[1:] if each != secret]
    session.settings.set(_SECRETS, [each.hex() for each in (*linked, secret)])


def _checksum(secret: bytes) -> bytes:
    return zlib.crc32(secret).to_bytes(4, "big")[:3]
