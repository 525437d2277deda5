"""Answers the UDP queries with which guests search the network for tables.

A table never speaks first. It may hear a query on any of several sockets, but it always replies
from its own address, which is how the guest learns where to connect.
"""

import asyncio
import contextlib
import ipaddress
import socket
from collections.abc import Callable

from protocol.wire.adapters import adapters
from protocol.wire.discovery import QUERY, Offer, reply_to

_SocketAddress = tuple[str | int, ...]
"""An address is a host and a port, followed for IPv6 by a flow label and an adapter's number."""

_OLD_PORT_SECONDS = 600.0
"""A table that was resumed on another port also answers on its old port for this long."""


async def answer_queries(
    listener: socket.socket, offer: Callable[[], Offer], moved_from: int | None = None
) -> None:
    """Answer queries for the table at `listener` with its current `offer`, until cancelled.

    `moved_from` is the port that the table had before it was resumed. If the table's UDP port is
    taken, this returns at once: guests can still join by typing the address.
    """
    address = listener.getsockname()
    with contextlib.suppress(OSError), _bind_udp(listener.family, address) as table_socket:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_answer(table_socket, table_socket, offer))
            # A socket bound to one address hears no broadcasts, except on Windows.
            if broadcast := _broadcast_address(address):
                tasks.create_task(_also_answer_at(broadcast, table_socket, offer, seconds=None))
            for old_address in _old_addresses(address, moved_from):
                tasks.create_task(
                    _also_answer_at(old_address, table_socket, offer, _OLD_PORT_SECONDS)
                )


async def _also_answer_at(
    address: _SocketAddress,
    table_socket: socket.socket,
    offer: Callable[[], Offer],
    seconds: float | None,
) -> None:
    """Answer the queries that arrive at another address, for `seconds` or else until cancelled."""
    # OSError covers both an address that is taken and the TimeoutError when the time is up.
    with contextlib.suppress(OSError), _bind_udp(table_socket.family, address) as receiver:
        await asyncio.wait_for(_answer(receiver, table_socket, offer), seconds)


async def _answer(
    receiver: socket.socket, sender: socket.socket, offer: Callable[[], Offer]
) -> None:
    """Reply through `sender` to every query that arrives at `receiver`."""
    loop = asyncio.get_running_loop()
    while True:
        with contextlib.suppress(OSError):
            query, asker = await loop.sock_recvfrom(receiver, len(QUERY))
            if reply := reply_to(query, offer()):
                sender.sendto(reply, asker)
        await asyncio.sleep(0)  # A flood of queries must not starve the game.


def _bind_udp(family: socket.AddressFamily, address: _SocketAddress) -> socket.socket:
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        if family == socket.AF_INET6:
            ipv6_only = address[0] != "::"
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, ipv6_only)
        udp.bind(address)
    except OSError:
        udp.close()
        raise
    udp.setblocking(False)
    return udp


def _old_addresses(address: _SocketAddress, old_port: int | None) -> list[_SocketAddress]:
    """List where guests will still look for a table that has moved to `address` from `old_port`."""
    host, port, *ipv6_fields = address
    if old_port is None or old_port == port:
        return []
    old_address = (host, old_port, *ipv6_fields)
    if broadcast := _broadcast_address(old_address):
        return [old_address, broadcast]
    return [old_address]


def _broadcast_address(address: _SocketAddress) -> _SocketAddress | None:
    """Find where broadcasts arrive on the network of `address`, if they need their own socket."""
    ip = ipaddress.ip_address(address[0])
    port = address[1]
    if ip.is_unspecified or ip.is_loopback:
        return None
    for adapter in adapters():
        if adapter.interface.ip == ip:
            if ip.version == 6:
                # IPv6 has no broadcast. Its nearest match is the "all nodes" multicast group.
                return "ff02::1", port, 0, adapter.number
            return str(adapter.interface.network.broadcast_address), port
    return None
