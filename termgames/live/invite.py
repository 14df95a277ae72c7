"""The one word that lets a friend on another computer into a room."""

import base64
import ipaddress
import secrets
from typing import NamedTuple
from zlib import crc32

from termgames.errors import BadInput
from termgames.i18n import _
from termgames.text import fit

SECRET_BYTES = 8
ANY_ADDRESS = "0.0.0.0"


class Invite(NamedTuple):
    address: str
    port: int
    secret: str  # It is in hexadecimal.

    @classmethod
    def new(cls, bound_to: str, port: int) -> "Invite":
        address = own_address() if ipaddress.ip_address(bound_to).is_unspecified else bound_to
        return cls(address, port, secrets.token_hex(SECRET_BYTES))

    @classmethod
    def parse(cls, text: str) -> "Invite":
        """Read an invite, alone or at the end of its command. Raises BadInput."""
        word = (text.split() or [""])[-1].strip("`'\".")
        try:
            data = base64.b32decode(word + "=" * (-len(word) % 8), casefold=True)
            address, rest = data[: -SECRET_BYTES - 3], data[-SECRET_BYTES - 3 :]
            port, secret = int.from_bytes(rest[:2], "big"), rest[2:-1].hex()
            if (
                invite := cls(str(ipaddress.ip_address(address)), port, secret)
            ).word == word.lower():
                return invite
        except ValueError:
            pass
        raise BadInput(_("'{text}' is not an invite, or has a typo", text=fit(word, 48)))

    @property
    def word(self) -> str:
        address = ipaddress.ip_address(self.address).packed
        data = address + self.port.to_bytes(2, "big") + bytes.fromhex(self.secret)
        return base64.b32encode(data + bytes([crc32(data) % 256])).decode().rstrip("=").lower()


def parse_listen(text: str) -> tuple[str, int]:
    """The address and the port in "[ADDRESS:]PORT". Raises BadInput."""
    address, _colon, port = text.rpartition(":")
    address = {"": ANY_ADDRESS, "localhost": "127.0.0.1"}.get(address, address.strip("[]"))
    try:
        if port.isdecimal() and int(port) < 2**16:
            return str(ipaddress.ip_address(address)), int(port)
    except ValueError:
        pass
    message = _("--listen must be like 4000 or 192.168.1.5:4000, not '{text}'")
    raise BadInput(message.format(text=fit(text, 48)))


def own_address() -> str:
    """The address of this computer that a friend is most likely to reach."""
    import ifaddr

    def unlikeliness(each: tuple[str, ipaddress.IPv4Address]) -> tuple[bool, ...]:
        adapter, address = each
        is_virtual = adapter.lower().startswith(("docker", "br-", "veth", "virbr", "vmnet", "vbox"))
        return address.is_loopback, address.is_link_local, is_virtual

    found = [
        (adapter.nice_name, ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    return str(min(found, key=unlikeliness)[1]) if found else "127.0.0.1"
