"""A connection inside one process, for the host's own player and bots."""

import asyncio


class _End(asyncio.Transport):
    def __init__(
        self, own: asyncio.Protocol, peer: asyncio.Protocol, closed: asyncio.Event
    ) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._own, self._peer, self._closed = own, peer, closed

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self.is_closing():
            self._loop.call_soon(self._peer.data_received, bytes(data))

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        pass

    def is_closing(self) -> bool:
        return self._closed.is_set()

    def close(self) -> None:
        if not self.is_closing():
            self._closed.set()
            for protocol in (self._own, self._peer):
                self._loop.call_soon(protocol.connection_lost, None)

    def abort(self) -> None:
        self.close()


def connect(one: asyncio.Protocol, other: asyncio.Protocol) -> None:
    closed = asyncio.Event()
    one.connection_made(_End(one, other, closed))
    other.connection_made(_End(other, one, closed))
