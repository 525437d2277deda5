"""A table's address is read here, in the many forms in which people type and paste it."""

import ipaddress
import re
from typing import NamedTuple

from protocol.support.errors import BadInput
from protocol.wire.limits import PORT

_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*")
_MAX_HOST_NAME_BYTES = 253


class Address(NamedTuple):
    """An address is a host name or an IP address, and a port."""

    host: str
    port: int = PORT

    @classmethod
    def parse(cls, typed: str, port: int = PORT) -> "Address":
        """Read an address, or raise `BadInput`. `port` is used if the text names none."""
        host_text, port_text = _split_off_port(_tidied(typed))
        if port_text is not None:
            port = _parse_port(port_text)
        host = _parse_host(host_text.rstrip("."))
        if host is None:
            raise BadInput(
                f"{typed[:80]!r} is not an address. Type it as the host's screen shows it, "
                "such as 192.168.1.20."
            )
        return cls(host, port)

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        if self.port == PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _tidied(typed: str) -> str:
    """Drop spaces around punctuation, a scheme such as `http://`, and a final dot or slash."""
    text = re.sub(r"\s*([.:/\[\]])\s*", r"\1", typed.strip())
    text = re.sub(r"^(tcp|https?)://", "", text, flags=re.IGNORECASE)
    return text.rstrip("./")


def _split_off_port(text: str) -> tuple[str, str | None]:
    bracketed = re.fullmatch(r"\[(.*)\](?::(.*))?", text)
    if bracketed:
        return bracketed[1], bracketed[2]
    if text.count(":") == 1:  # With more colons the text is a bare IPv6 address.
        host, _, port = text.partition(":")
        return host, port
    return text, None


def _parse_port(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,5}", text) and 1 <= int(text) <= 65535):
        raise BadInput(f"{text[:20]!r} is not a port. A port is a number from 1 to 65535.")
    return int(text)


def _parse_host(text: str) -> str | None:
    """Return the standard form of an IP address or a host name, or None if `text` is neither."""
    try:
        if re.fullmatch(r"[0-9.]+", text):
            # The system would read 192.168.001.020 as octal, and 192.168.1 as a whole address.
            without_zeros = ".".join(str(int(part)) for part in text.split("."))
            return str(ipaddress.IPv4Address(without_zeros))
        if re.fullmatch(r"[0-9A-Fa-f:.]+(%[\w.-]+)?", text) and ":" in text:
            return str(ipaddress.IPv6Address(text))
        name = text.lower()
        if _HOST_NAME.fullmatch(name) and len(name.encode("idna")) <= _MAX_HOST_NAME_BYTES:
            return name
    except ValueError:
        pass
    return None
