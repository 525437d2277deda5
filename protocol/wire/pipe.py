"""A pipe is a connection inside one process, for the host's own player and bots."""

import asyncio


class _End(asyncio.Transport):
    """Each end hands what is written to the other end's protocol. Closing either closes both."""

    def __init__(
        self, own: asyncio.Protocol, peer: asyncio.Protocol, closed: asyncio.Event
    ) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._own = own
        self._peer = peer
        self._closed = closed

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self.is_closing():
            self._loop.call_soon(self._peer.data_received, bytes(data))

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """Do nothing, as a pipe has no buffer to limit."""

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
    """Join two protocols as if by a socket."""
    closed = asyncio.Event()
    one.connection_made(_End(one, other, closed))
    other.connection_made(_End(other, one, closed))
