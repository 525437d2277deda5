"""This computer's network adapters. Looking up its own name would often give 127.0.1.1."""

import contextlib
import ipaddress
import re
from typing import NamedTuple

_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|vmnet|vbox|lxc|lxd|cni|podman|tun|tap|utun|wg|ppp|zt|awdl|llw|bridge)"
    r"|vpn|virtual|vethernet|tailscale|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    name: str
    number: int
    interface: ipaddress.IPv4Interface | ipaddress.IPv6Interface
    down: bool = False

    @property
    def rank(self) -> tuple[bool, ...]:
        """Sorts first the address that friends in the room can most likely reach."""
        ip = self.interface.ip
        virtual = bool(_VIRTUAL.search(self.name))
        remote = ip.is_link_local, ip.version == 6, not ip.is_private
        return ip.is_loopback, self.down, virtual, *remote


def adapters() -> list[Adapter]:
    """Every address of every adapter, best first."""
    import ifaddr

    try:
        listed, down = ifaddr.get_adapters(), _down()
    except OSError:
        return []
    found = []
    for adapter in listed:
        for ip in adapter.ips:
            host = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            with contextlib.suppress(ValueError):  # Windows may report an impossible prefix.
                interface = ipaddress.ip_interface((host, ip.network_prefix))
                found.append(
                    Adapter(adapter.nice_name, adapter.index or 0, interface, host in down)
                )
    return sorted(found, key=lambda adapter: adapter.rank)


def _down() -> set[str]:
    """The addresses that adapters keep while they are switched off or unplugged."""
    import psutil

    with contextlib.suppress(OSError):
        addresses, states = psutil.net_if_addrs(), psutil.net_if_stats()
        down = (addresses.get(name, ()) for name, state in states.items() if not state.isup)
        return {it.address.partition("%")[0] for listed in down for it in listed}
    return set()
