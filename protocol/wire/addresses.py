"""Addresses, as people type and paste them."""

import ipaddress
import re
from typing import NamedTuple

from protocol.support.errors import BadInput
from protocol.wire.limits import PORT

_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*")


class Address(NamedTuple):
    host: str
    port: int = PORT

    @classmethod
    def parse(cls, typed: str, port: int = PORT) -> "Address":
        text = re.sub(r"\s*([.:/\[\]])\s*", r"\1", typed.strip())
        text = re.sub(r"^(tcp|https?)://", "", text, flags=re.IGNORECASE).rstrip("./")
        host, digits = text, None
        if parts := re.fullmatch(r"\[(.*)\](?::(.*))?", text) or re.fullmatch(
            r"([^:]*):([^:]*)", text
        ):
            host, digits = parts.groups()
        if digits is not None:
            if not (re.fullmatch("[0-9]{1,5}", digits) and 0 < int(digits) < 2**16):
                raise BadInput(
                    f"{digits[:20]!r} is not a port. A port is a number from 1 to 65535."
                )
            port = int(digits)
        if (found := _host(host.rstrip("."))) is None:
            raise BadInput(
                f"{typed[:80]!r} is not an address. Type it as the host's lobby shows it, "
                "such as 192.168.1.20."
            )
        return cls(found, port)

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


def _host(text: str) -> str | None:
    try:
        if re.fullmatch(r"[0-9.]+", text):
            # The system would read 192.168.001.020 as octal, and 192.168.1 as a whole address.
            return str(ipaddress.IPv4Address(".".join(str(int(part)) for part in text.split("."))))
        if ":" in text:
            plain = re.fullmatch(r"[0-9A-Fa-f:.]+(%[\w.-]+)?", text)
            return str(ipaddress.IPv6Address(text)) if plain else None
        if _HOST_NAME.fullmatch(name := text.lower()) and len(name.encode("idna")) <= 253:
            return name
    except ValueError:
        pass
    return None
