"""This computer's addresses are found by listing its network adapters.

Looking up the computer's own name would be simpler, but often gives only 127.0.1.1.
"""

import contextlib
import ipaddress
import re
from typing import NamedTuple

# Containers, virtual machines and VPNs give their adapters names like these.
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|virbr|vmnet|vbox|lxc|lxd|cni|podman|tun|tap|utun|wg|ppp|zt|awdl|llw|bridge)"
    r"|vpn|virtual|vethernet|tailscale|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    """An `Adapter` is one address of a network adapter, which may have several."""

    name: str
    number: int
    """The system's index for the adapter."""
    interface: ipaddress.IPv4Interface | ipaddress.IPv6Interface
    down: bool = False

    @property
    def rank(self) -> tuple[bool, ...]:
        """This sort key puts first the address that friends in the room can most likely reach."""
        ip = self.interface.ip
        # Each of these is a drawback, and the worst comes first.
        return (
            ip.is_loopback,
            self.down,
            bool(_VIRTUAL_NAME.search(self.name)),
            ip.is_link_local,
            ip.version == 6,
            not ip.is_private,
        )


def adapters() -> list[Adapter]:
    """List every address of every adapter, best first."""
    import ifaddr

    try:
        system_adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = []
    for adapter in system_adapters:
        for ip in adapter.ips:
            # ifaddr gives an IPv6 address as a tuple, with its flow and scope after it.
            host = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            with contextlib.suppress(ValueError):  # Windows may report an impossible prefix.
                interface = ipaddress.ip_interface((host, ip.network_prefix))
                found.append(Adapter(adapter.nice_name, adapter.index or 0, interface))
    # Being down only decides between adapters, and psutil is slow to import.
    if len({adapter.name for adapter in found if not adapter.interface.ip.is_loopback}) > 1:
        down = _addresses_that_are_down()
        found = [adapter._replace(down=str(adapter.interface.ip) in down) for adapter in found]
    return sorted(found, key=lambda adapter: adapter.rank)


def _addresses_that_are_down() -> set[str]:
    """Return the addresses that adapters keep while they are switched off or unplugged.

    ifaddr can't tell that. Nor can psutil replace it: on Windows psutil has neither an adapter's
    index nor the description by which a virtual adapter is known.
    """
    import psutil

    try:
        addresses = psutil.net_if_addrs()
        states = psutil.net_if_stats()
    except OSError:
        return set()
    down = set()
    for name, state in states.items():
        if not state.isup:
            for address in addresses.get(name, ()):
                without_scope = address.address.partition("%")[0]
                down.add(without_scope)
    return down
