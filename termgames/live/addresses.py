"""This computer's addresses, in the order in which a friend is likely to reach them."""

import ipaddress
import socket
from typing import NamedTuple

import psutil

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
    families = (socket.AF_INET, socket.AF_INET6) if ":" in bound_to else (socket.AF_INET,)
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        Address(each.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        # A link-local IPv6 address means nothing without the name of the friend's own interface.
        if name in is_up and each.family in families and not each.address.startswith("fe80:")
    ]
    return sorted(found, key=_unlikeliness)[:MOST] or [Address("127.0.0.1")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = ipaddress.ip_address(address.ip), address.interface.lower()
    return (
        ip.is_loopback or name in ("lo", "lo0"),  # WSL gives its loopback an ordinary address too.
        name.startswith(_INWARD),
        ip.is_link_local,
        address.ip.endswith(".1"),  # A gateway's address is that of a bridge with some other name.
        name.startswith(_TUNNELS),
        ip.version == 6,
    )
