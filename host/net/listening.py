"""Opening a table's port, and finding the addresses at which others can reach it."""

import contextlib
import errno
import ipaddress
import os
import socket
import sys

from protocol.support.errors import BadInput, Problem
from protocol.wire import limits
from protocol.wire.adapters import adapters
from protocol.wire.addresses import Address

_MOST_ADDRESSES = 5
_OPEN_FILES = 2048


def listen(bind: str | None, port: int, flag: str = "--port") -> socket.socket:
    """Listen on one address, or on all of them over both IPv4 and IPv6."""
    _allow_many_sockets()
    both = bind in (None, "::") and socket.has_dualstack_ipv6()
    try:
        host = bind or ("::" if both else "0.0.0.0")
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        listener = socket.create_server(
            address, family=family, backlog=limits.JOINING, dualstack_ipv6=both
        )
    except OSError as error:
        raise _explain(error, bind, port, flag) from None
    listener.setblocking(False)
    return listener


def reachable_at(listener: socket.socket) -> tuple[str, ...]:
    host, port, *_ = listener.getsockname()
    if not ipaddress.ip_address(host).is_unspecified:
        return (str(Address(host, port)),)
    ips = [adapter.interface.ip for adapter in adapters()]
    # A link-local IPv6 address is no use without the name of the guest's own adapter.
    usable = [
        str(ip)
        for ip in ips
        if not ip.is_loopback and (ip.version == 4 or (host == "::" and not ip.is_link_local))
    ]
    return tuple(str(Address(ip, port)) for ip in usable[:_MOST_ADDRESSES] or ["127.0.0.1"])


def _explain(error: OSError, bind: str | None, port: int, flag: str) -> Problem:
    if error.errno == errno.EADDRINUSE:
        return Problem(
            f"Port {port} is already in use, perhaps by another table: "
            f"close that, or choose another with {flag}."
        )
    if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
        return BadInput(f"{bind} is not an address of this computer: give one that is with --bind.")
    reason = os.strerror(error.errno) if error.errno else error
    return Problem(f"Can't open port {port} ({reason}): choose another with {flag}.")


def _allow_many_sockets() -> None:
    """macOS allows 256 open files by default, fewer than a full table and those joining it."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with contextlib.suppress(ValueError, OSError):
                wanted = _OPEN_FILES if hard < 0 else min(hard, _OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
