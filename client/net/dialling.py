"""The way to one table, which is known by its key wherever it has moved."""

from client.net.connection import Stream, Unreachable
from client.net.discovery import everywhere, find_tables
from client.net.tls import dial
from protocol.wire.addresses import Address


async def moved_to(old: Address, keys: set[bytes]) -> Address | None:
    """The new address of a table with one of these keys, if it answers from one."""
    if old.is_loopback or not keys:
        return None
    found = await find_tables(everywhere(old.port))
    return next((table.address for table in found if table.offer.key in keys), None)


class Dialler:
    def __init__(self, address: Address, host_key: bytes) -> None:
        self.address = address
        self._host_key = host_key

    async def open(self, stream: Stream) -> None:
        try:
            if await dial(self.address, stream) != self._host_key:
                stream.hang_up()
                raise Unreachable(f"Another table has taken the place of yours at {self.address}.")
        except Unreachable:
            self.address = await moved_to(self.address, {self._host_key}) or self.address
            raise
