"""The one word that lets a friend on another computer into a room, and knocking at that room."""

from __future__ import annotations

import base64
import ipaddress
import re
import socket
from contextlib import suppress
from threading import Thread
from typing import NamedTuple
from zlib import crc32

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import fit

SECRET_BYTES = 8
_PORT_BYTES = 2
# With 104 bits of a certificate's hash, even the line with an IPv6 address fits 80 columns.
PIN_BYTES = 13
ANY_ADDRESS = ""
_LENGTHS = 45, 64  # The word has this many letters with an IPv4 address, and with IPv6.


class Invite(NamedTuple):
    address: str
    port: int
    secret: str  # The secret lets a caller in. Both it and the pin are in hexadecimal.
    pin: str  # The pin tells the room's certificate from any other.

    @classmethod
    def find(cls, text: str) -> Invite | None:
        """The first invite in a text, however a chat has wrapped it."""
        words = re.findall(r"[a-z0-9]+", text.lower())
        # A narrow window may have broken the word over two or three lines.
        for word in ("".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words))):
            if len(word) in _LENGTHS and (data := _checked(word)):
                return cls._from_bytes(data)
        return None

    @classmethod
    def _from_bytes(cls, data: bytes) -> Invite:
        """An address of either length comes first, and then the port, the secret and the pin."""
        pin_at = len(data) - PIN_BYTES
        secret_at = pin_at - SECRET_BYTES
        port_at = secret_at - _PORT_BYTES
        return cls(
            address=str(ipaddress.ip_address(data[:port_at])),
            port=int.from_bytes(data[port_at:secret_at], "big"),
            secret=data[secret_at:pin_at].hex(),
            pin=data[pin_at:].hex(),
        )

    @classmethod
    def parse(cls, text: str) -> Invite:
        """The invite in a text. Raises BadInput if there is none."""
        if invite := cls.find(text):
            return invite
        word = max(text.split(), key=len, default="")
        raise BadInput(_("'{text}' is not an invite, or has a typo", text=fit(word, 48)))

    @property
    def word(self) -> str:
        address = ipaddress.ip_address(self.address).packed
        return _spelt(
            address + self.port.to_bytes(_PORT_BYTES, "big") + bytes.fromhex(self.secret + self.pin)
        )

    @property
    def place(self) -> str:
        if ":" in self.address:
            return f"[{self.address}]:{self.port}"
        return f"{self.address}:{self.port}"


def parse_listen(text: str) -> tuple[str, int]:
    """The address and the port in "[ADDRESS:]PORT". Raises BadInput."""
    address, _colon, port = text.rpartition(":")
    address = "127.0.0.1" if address == "localhost" else address.strip("[]")
    try:
        if port.isdecimal() and int(port) < 2**16:
            return address and str(ipaddress.ip_address(address)), int(port)
    except ValueError:
        pass
    message = _("--listen must be like 4000 or 192.168.1.5:4000, not '{text}'")
    raise BadInput(message.format(text=fit(text, 48)))


def _spelt(data: bytes) -> str:
    return base64.b32encode(data + bytes([crc32(data) % 256])).decode().rstrip("=").lower()


def _checked(word: str) -> bytes | None:
    """The bytes that a word spells; None if it has a typo."""
    try:
        data = base64.b32decode(word + "=" * (-len(word) % 8), casefold=True)[:-1]
    except ValueError:
        return None
    return data if _spelt(data) == word else None


WAIT_SECONDS = 0.1
CONNECT_SECONDS = 2.5
_answers: dict[str, bool] = {}


def is_open(invite: str) -> bool:
    """Knock at a room's port. A far room's answer comes too late, and is given at the next call."""

    def knock() -> None:
        has_answered = False
        with suppress(OSError, BadInput):
            socket.create_connection(Invite.parse(invite)[:2], CONNECT_SECONDS).close()
            has_answered = True
        _answers[invite] = has_answered

    thread = Thread(target=knock, daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)
    return _answers.get(invite, False)
