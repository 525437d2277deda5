"""Looking for tables on the local network."""

import asyncio
import contextlib
import socket
from collections.abc import Iterable
from typing import NamedTuple

from protocol.support.errors import Malformed
from protocol.wire.adapters import adapters
from protocol.wire.addresses import Address
from protocol.wire.discovery import QUERY, Offer, read_reply

Target = tuple[str, int] | tuple[str, int, int, int]

_ROUNDS = 4
_ROUND_TIME = 0.25
_MOST_TABLES = 50


class FoundTable(NamedTuple):
    address: Address
    offer: Offer


def everywhere(port: int) -> list[Target]:
    """This computer, and every network that it is on. One broadcast would leave by one adapter."""
    targets: list[Target] = [("127.0.0.1", port)]
    for adapter in adapters():
        if adapter.interface.ip.is_loopback:
            continue
        if adapter.interface.version == 6:
            targets.append(("ff02::1", port, 0, adapter.number))
        elif adapter.interface.network.num_addresses > 2:
            targets.append((str(adapter.interface.network.broadcast_address), port))
    return list(dict.fromkeys(targets))


async def find_tables(targets: Iterable[Target], rounds: int = _ROUNDS) -> list[FoundTable]:
    """Each table that answers, once, at its plainest address."""
    answers: dict[Address, Offer] = {}
    await asyncio.gather(*(_ask(target, answers, rounds) for target in targets))
    tables: dict[bytes, FoundTable] = {}
    for address in sorted(answers, key=lambda a: (":" in a.host, a.is_loopback, a)):
        tables.setdefault(answers[address].key, FoundTable(address, answers[address]))
    return list(tables.values())


async def _ask(target: Target, answers: dict[Address, Offer], rounds: int) -> None:
    loop = asyncio.get_running_loop()
    family = socket.AF_INET6 if ":" in target[0] else socket.AF_INET
    # An adapter that is down or forbidden must not spoil the search on the others.
    with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as udp:
        udp.setblocking(False)
        if family == socket.AF_INET:
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
        for _ in range(rounds):  # Wi-Fi loses broadcasts readily.
            udp.sendto(QUERY, target)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_TIME):
                    while len(answers) < _MOST_TABLES:
                        reply, sender = await loop.sock_recvfrom(udp, len(QUERY))
                        if sender:  # Windows reports a closed port as a reply from nobody.
                            with contextlib.suppress(Malformed):
                                answers[_address(*sender)] = read_reply(reply)
                        await asyncio.sleep(0)  # Lets the time-out through a flood.


def _address(host: str, port: int, _flow: int = 0, scope: int = 0) -> Address:
    return Address(f"{host}%{scope}" if scope and "%" not in host else host, port)
