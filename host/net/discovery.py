"""Answers discovery queries. It never speaks first, and only from the table's own address."""

import asyncio
import contextlib
import ipaddress
import socket
from collections.abc import Callable

from protocol.wire.adapters import adapters
from protocol.wire.discovery import QUERY, Offer, reply_to

_FORWARDING = 600.0
"""Seconds for which a table that was resumed on another port also answers on the old one."""


async def answer_queries(
    listener: socket.socket, offer: Callable[[], Offer], moved_from: int | None = None
) -> None:
    """Runs until cancelled. A table whose UDP port is taken can still be joined by its address."""
    address = listener.getsockname()
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        voice = stack.enter_context(_bound(listener.family, address))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_answer(voice, voice, offer))
            # A socket bound to one address hears no broadcasts, except on Windows.
            for group in filter(None, [_broadcast_address(address)]):
                tasks.create_task(_overhear(group, voice, offer, None))
            if moved_from not in (None, address[1]):
                old = address[0], moved_from, *address[2:]
                for place in filter(None, [old, _broadcast_address(old)]):
                    tasks.create_task(_overhear(place, voice, offer, _FORWARDING))


async def _overhear(
    place: tuple[str | int, ...],
    voice: socket.socket,
    offer: Callable[[], Offer],
    seconds: float | None,
) -> None:
    with contextlib.suppress(OSError), _bound(voice.family, place) as ear:
        await asyncio.wait_for(_answer(ear, voice, offer), seconds)


async def _answer(ear: socket.socket, voice: socket.socket, offer: Callable[[], Offer]) -> None:
    loop = asyncio.get_running_loop()
    while True:
        with contextlib.suppress(OSError):
            query, asker = await loop.sock_recvfrom(ear, len(QUERY))
            if reply := reply_to(query, offer()):
                voice.sendto(reply, asker)
        await asyncio.sleep(0)  # A flood of queries must not starve the game.


def _bound(family: socket.AddressFamily, address: tuple[str | int, ...]) -> socket.socket:
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        if family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, address[0] != "::")
        udp.bind(address)
    except OSError:
        udp.close()
        raise
    udp.setblocking(False)
    return udp


def _broadcast_address(address: tuple[str | int, ...]) -> tuple[str | int, ...] | None:
    ip, port = ipaddress.ip_address(address[0]), address[1]
    if ip.is_unspecified or ip.is_loopback:
        return None
    for adapter in adapters():
        if adapter.interface.ip == ip:
            if ip.version == 6:
                return "ff02::1", port, 0, adapter.number
            return str(adapter.interface.network.broadcast_address), port
    return None
