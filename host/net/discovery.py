"""Answers discovery queries. It never speaks first, and only from the table's own address."""

import asyncio
import contextlib
import ipaddress
import socket
from collections.abc import Callable

from protocol.wire.adapters import adapters
from protocol.wire.discovery import QUERY, Offer, reply_to


async def answer_queries(listener: socket.socket, offer: Callable[[], Offer]) -> None:
    """Runs until cancelled. A table whose UDP port is taken can still be joined by its address."""
    address = listener.getsockname()
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        voice = stack.enter_context(_bound(listener.family, address))
        ears = [voice]
        # A socket bound to one address hears no broadcasts, except on Windows.
        if group := _broadcast_address(address):
            with contextlib.suppress(OSError):
                ears.append(stack.enter_context(_bound(listener.family, group)))
        async with asyncio.TaskGroup() as tasks:
            for ear in ears:
                tasks.create_task(_answer(ear, voice, offer))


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
