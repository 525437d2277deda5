"""The address that phones are given for the page, which follows the laptop between networks."""

import ipaddress

from client.ui.words import phones as words
from protocol.wire.adapters import Adapter


class PageAddresses:
    """The addresses at which a phone could reach a listening socket, and which one is shown."""

    def __init__(self, bound_to: str, port: int, adapters: list[Adapter]) -> None:
        self._bound_to = ipaddress.ip_address(bound_to)
        self._port = port
        self._picked: str | None = None
        """The person's own choice. It is shown whenever the laptop has that address."""
        self._usable: list[str] = []
        self.shown: str | None = None
        self.update(adapters)

    @property
    def others(self) -> tuple[str, ...]:
        return tuple(address for address in self._usable if address != self.shown)

    @property
    def on_this_laptop(self) -> str:
        """An address for the laptop's own browser, which needs no network."""
        return self._url("127.0.0.1" if self._bound_to.is_unspecified else str(self._bound_to))

    @property
    def trouble(self) -> str:
        """Why no phone can reach the page, or an empty text."""
        if self._bound_to.is_loopback:
            return words.ONLY_THIS_LAPTOP
        if self.shown:
            return ""
        return words.NO_NETWORK if self._bound_to.is_unspecified else words.ADDRESS_GONE

    def pick(self, address: str) -> None:
        self._picked = address
        self.shown = address

    def update(self, adapters: list[Adapter]) -> None:
        """Take the laptop's present adapters, best first."""
        self._usable = [self._url(ip) for ip in self._usable_ips(adapters)]
        ranks = {self._url(str(adapter.interface.ip)): adapter.rank for adapter in adapters}
        if self._picked in self._usable:
            self.shown = self._picked
        elif not self._usable:
            self.shown = None
        elif self.shown not in self._usable or ranks.get(self.shown) != ranks.get(self._usable[0]):
            # An address that phones already have is given up only for a better kind of network.
            self.shown = self._usable[0]

    def _usable_ips(self, adapters: list[Adapter]) -> list[str]:
        bound_to = self._bound_to
        ips = [adapter.interface.ip for adapter in adapters if not adapter.down]
        if not bound_to.is_unspecified:
            return [str(bound_to)] if bound_to.is_loopback or bound_to in ips else []
        ips = [ip for ip in ips if not ip.is_loopback]
        ipv4 = [str(ip) for ip in ips if ip.version == 4]
        if ipv4 or bound_to.version == 4:
            return ipv4
        # A link-local IPv6 address is no use without the name of the phone's own adapter.
        return [str(ip) for ip in ips if not ip.is_link_local]

    def _url(self, ip: str) -> str:
        host = f"[{ip}]" if ":" in ip else ip
        return f"http://{host}:{self._port}/"
