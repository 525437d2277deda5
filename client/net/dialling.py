"""Reaching a table over the network, and saying what went wrong when that fails."""

import asyncio
import errno
import socket
import ssl
import sys

from client.net.connection import Stream, not_answering
from client.net.discovery import everywhere, find_tables
from client.net.state import ConnectionState, Unreachable
from protocol.support.errors import Malformed
from protocol.wire import limits, tls
from protocol.wire.addresses import Address


async def moved_to(old: Address, keys: set[bytes], rounds: int = 4) -> Address | None:
    """The new address of a table with one of these keys, if it answers from one."""
    ports = dict.fromkeys((old.port, limits.PORT))
    # A table on this computer alone is not looked for on any network.
    targets = (
        [(old.host, old.port)] if old.is_loopback else [t for p in ports for t in everywhere(p)]
    )
    found = await find_tables(targets, rounds) if keys else []
    return next((table.address for table in found if table.offer.key in keys), None)


class Dialler:
    """The way to one table, which is known by its key wherever it has moved."""

    def __init__(self, address: Address, host_key: bytes) -> None:
        self.connection_state, self._host_key = ConnectionState(address), host_key

    async def __call__(self) -> Stream:
        address = self.connection_state.address
        assert address
        try:
            stream, host_key = await self.dial(address)
            if host_key == self._host_key:
                return stream
            stream.hang_up()
            raise Unreachable(
                f"Another table has taken the place of yours at {address}.", "replaced"
            )
        except Unreachable:
            if (moved := await self.search(address)) in (None, address):
                raise
            self.connection_state.address = moved
            raise Unreachable(f"The table has moved to {moved}.") from None

    async def dial(self, address: Address) -> tuple[Stream, bytes]:
        return await dial(address)

    async def search(self, old: Address) -> Address | None:
        return await moved_to(old, {self._host_key}, rounds=1)  # It is tried again and again.


async def dial(address: Address) -> tuple[Stream, bytes]:
    """A connection over TLS, and the key that the host proved it holds."""
    loop, stream = asyncio.get_running_loop(), Stream()
    reached = False

    def connected() -> asyncio.Protocol:
        nonlocal reached
        reached = True
        return stream

    try:
        async with asyncio.timeout(limits.JOIN_TIME):
            transport, _ = await loop.create_connection(
                connected,
                address.host,
                address.port,
                ssl=tls.client_context(),
                server_hostname="",
                happy_eyeballs_delay=0.25,
            )
    except OSError as error:
        raise _explain(error, address, reached=reached) from None
    try:
        return stream, tls.host_key_of(transport.get_extra_info("ssl_object"))
    except Malformed:
        transport.abort()
        raise _not_a_table(address) from None


def _not_a_table(address: Address) -> Unreachable:
    return Unreachable(
        f"Something answers at {address}, but it is not a Thirty-One table: "
        "check the address and port in the host's lobby."
    )


def _explain(error: OSError, address: Address, *, reached: bool) -> Unreachable:
    if reached and isinstance(error, ConnectionError):
        return Unreachable(
            f"{address} hung up at once: either too many are joining it, so try again in a "
            "few seconds, or it is not a Thirty-One table."
        )
    if reached and isinstance(error, TimeoutError):
        return Unreachable(not_answering(address), "silent")
    if reached or isinstance(error, ssl.SSLError):
        return _not_a_table(address)
    if isinstance(error, socket.gaierror):
        return Unreachable(
            f"No computer called {address.host} was found: try the numbers in the host's lobby."
        )
    if isinstance(error, TimeoutError):
        return Unreachable(
            f"{not_answering(address)} If not, the connection timed out on its way: let thirtyone "
            "through the host's firewall (on Windows, make the network Private), "
            "and avoid guest Wi-Fi and VPNs.",
            "silent",
        )
    # A name with several addresses fails as one error that holds each one's number in its text.
    if isinstance(error, ConnectionRefusedError) or f"Errno {errno.ECONNREFUSED}]" in str(error):
        return Unreachable(
            f"Nobody is hosting at {address} (the connection was refused): "
            "check the address, and that `thirtyone host` is running there."
        )
    permission = (
        ", allow this terminal under Privacy & Security > Local Network"
        if sys.platform == "darwin"
        else ""
    )
    advice = f"join the same network as the host{permission}, and avoid guest Wi-Fi and VPNs."
    if error.errno in (errno.EHOSTUNREACH, errno.EHOSTDOWN):  # As when its computer is asleep.
        return Unreachable(
            f"{not_answering(address)} If not, there is no route to it: {advice}", "silent"
        )
    return Unreachable(f"There is no route to {address}: {advice}", "no-network")
