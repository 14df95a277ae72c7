"""Rooms on the network: this computer's addresses, and TLS with a pinned certificate."""

import hashlib
import ipaddress
import os
import platform
import secrets
import socket
import ssl
import tempfile
from datetime import datetime
from typing import NamedTuple

import psutil

from termgames.rooms.shared.connection import Connection
from termgames.rooms.shared.invite import PIN_BYTES

# Interfaces that start like these lead only to this computer's own containers and machines.
_INWARD = (
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "podman", "cni", "lxc", "lxd", "incus",
    "flannel", "bridge", "virtualbox", "vmware",
)  # fmt: skip
_TUNNELS = "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp"
MOST = 12


class Address(NamedTuple):
    ip: str
    interface: str = ""


def reachable_at(bound_to: str) -> list[Address]:
    """The addresses of a socket that is bound to that one, the likeliest first."""
    if not ipaddress.ip_address(bound_to).is_unspecified:
        return [Address(bound_to)]
    families = [socket.AF_INET]
    if ":" in bound_to:
        families.append(socket.AF_INET6)
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        Address(each.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        # A link-local IPv6 address means nothing without the name of the friend's own interface.
        if name in is_up and each.family in families and not each.address.startswith("fe80:")
    ]
    return sorted(found, key=_unlikeliness)[:MOST] or [Address("127.0.0.1")]


def is_hidden_by_wsl() -> bool:
    """Whether this is WSL2 behind Windows' own address. Its mirrored mode adds an interface."""
    return "wsl2" in platform.release().lower() and "loopback0" not in psutil.net_if_addrs()


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip = ipaddress.ip_address(address.ip)
    name = address.interface.lower()
    return (
        ip.is_loopback or name in ("lo", "lo0"),  # WSL gives its loopback an ordinary address too.
        name.startswith(_INWARD),
        ip.is_link_local,
        address.ip.endswith(".1"),  # A gateway's address is that of a bridge with some other name.
        name.startswith(_TUNNELS),
        isinstance(ip, ipaddress.IPv6Address),
    )


def server_context() -> tuple[ssl.SSLContext, str]:
    """A context with a new certificate, and that certificate's pin."""
    from cryptography import x509  # Only the host needs it, as `ssl` cannot make a certificate.
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    password = secrets.token_hex().encode()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "termgames")])
    dates = datetime(2020, 1, 1), datetime(9999, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    certificate = builder.sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    locked = serialization.BestAvailableEncryption(password)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # `ssl` reads a key only from a file, so the key is there for a moment, under a password.
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "room.pem")
        with open(path, "wb") as file:
            file.write(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, locked))
            file.write(certificate.public_bytes(pem))
        context.load_cert_chain(path, password=password)
    return context, pin_of(certificate.public_bytes(serialization.Encoding.DER))


def as_client(sock: socket.socket) -> ssl.SSLSocket:
    """A socket that is ready for its handshake. The caller must then check the pin."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    sock.setblocking(False)  # noqa: FBT003
    return context.wrap_socket(sock, do_handshake_on_connect=False)


def pin_of(certificate: bytes) -> str:
    return hashlib.sha256(certificate).digest()[:PIN_BYTES].hex()


class TlsConnection(Connection):
    """A connection over TLS. With a context, it is the room's end, which has yet to shake hands."""

    is_remote = True
    _NOT_YET = BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError

    def __init__(
        self, sock: socket.socket, max_line: int, context: ssl.SSLContext | None = None
    ) -> None:
        super().__init__(sock, max_line)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._context = context

    def _read(self) -> bytes:
        sock = self._socket
        if not isinstance(sock, ssl.SSLSocket):
            assert self._context
            sock = self._context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
            self._socket = sock
        data = sock.recv(self._max_line)
        # `select` does not see the rest of a record that has been decrypted.
        return data + sock.recv(rest) if (rest := sock.pending()) else data
