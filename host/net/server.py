"""The table's sockets and clock. It decides nothing."""

import asyncio
import contextlib
import socket
import ssl
import time
from collections.abc import Callable
from typing import Literal, cast

from host.hub.channel import Link
from host.hub.hub import Table
from host.net.discovery import answer_queries
from host.net.listening import reachable_at
from protocol.errors import Problem
from protocol.packing import MAX_FRAME
from protocol.wire import limits, pipe

_ADDRESS_CHECK = 10.0
_ACCEPT_RETRY = 0.05


class Server:
    def __init__(self, table: Table, on_change: Callable[[], None] = lambda: None) -> None:
        self.table = table
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._peers: dict[Link, _Peer] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._last_seen = time.time()
        self._failure: Exception | None = None
        self._closing = asyncio.Event()
        self._drained = asyncio.Event()

    async def run(self, listener: socket.socket | None) -> None:
        """Serve until the table closes. With no listener, only local clients can join."""
        tasks = []
        try:
            if listener:
                from protocol.wire.tls import host_context

                self.table.addresses = reachable_at(listener)
                tasks = [
                    asyncio.create_task(self._accept(listener, host_context(self.table.lobby.key))),
                    asyncio.create_task(answer_queries(listener, self.table.offer)),
                    asyncio.create_task(self._follow_addresses(listener)),
                ]
            self._tick()
            await self._closing.wait()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), limits.CLOSING_TIME)
        finally:
            self._stop()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._failure:
            raise self._failure

    def connect_locally(self, client: asyncio.Protocol) -> None:
        if self._drained.is_set():
            raise Problem("The table has closed.")
        link = self.table.connect("local", self._loop.time(), local=True)
        assert link
        pipe.connect(client, _Peer(self, link))

    def close(self, how: Literal["pause", "end"]) -> None:
        self.drive(lambda _: self.table.lobby.close(how))

    def drive(self, event: Callable[[float], None]) -> None:
        """Tell the table of an event, and send what comes of it."""
        if self._drained.is_set():
            return
        now, seen = self._loop.time(), time.time()
        # The wall clock, because on most systems the loop's own stands still during sleep.
        slept, self._last_seen = seen - self._last_seen > limits.SILENCE, seen
        try:
            if slept:
                self.table.wake(now)
            event(now)
            self._flush(now)
            self._on_change()
        except Exception as error:
            # Whatever could not be saved must not be sent, so everything stops here.
            self._failure = error
            self._stop()

    def _tick(self) -> None:
        self._timer = None
        self.drive(self.table.tick)

    def _flush(self, now: float) -> None:
        table = self.table
        for link, peer in list(self._peers.items()):
            while peer.has_room and (data := table.outgoing(link, now)):
                peer.transport.write(data)
            if link not in table.links:
                peer.transport.abort()
            elif link.done and not peer.transport.is_closing():
                peer.transport.close()
        if self._timer is None or table.wake_at < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(table.wake_at, self._tick)
        if table.lobby.goodbye:
            self._closing.set()
            match = table.lobby.match
            awaited = match and match.ended and not match.delivered(now)
            if not awaited and not any(link.key for link in table.links):
                self._drained.set()

    def _stop(self) -> None:
        self._closing.set()
        self._drained.set()
        if self._timer:
            self._timer.cancel()
        for peer in list(self._peers.values()):
            peer.transport.abort()

    async def _accept(self, listener: socket.socket, context: ssl.SSLContext) -> None:
        # Our own loop, so that the limits apply before any TLS work, and so that a client who
        # resets during accept can't cost Windows the listening socket.
        async with asyncio.TaskGroup() as handshakes:
            while True:
                try:
                    connection, (address, *_) = await self._loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(_ACCEPT_RETRY)
                    continue
                if link := self.table.connect(address, self._loop.time()):
                    handshakes.create_task(self._secure(connection, link, context))
                else:
                    connection.close()
                await asyncio.sleep(0)  # A flood of connections must not starve the game.

    async def _secure(self, connection: socket.socket, link: Link, context: ssl.SSLContext) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await self._loop.connect_accepted_socket(
                lambda: _Peer(self, link),
                connection,
                ssl=context,
                ssl_handshake_timeout=limits.JOIN_TIME,
                ssl_shutdown_timeout=limits.CLOSING_TIME,
            )
        except OSError as error:
            # Its frames would keep asyncio's 256 KiB buffer until the next full collection.
            error.__traceback__ = None
            connection.close()
            self.drive(lambda now: self.table.disconnect(link, now))

    async def _follow_addresses(self, listener: socket.socket) -> None:
        """Wi-Fi may come up, or change, after the table has opened."""
        while True:
            await asyncio.sleep(_ADDRESS_CHECK)
            self.table.addresses = reachable_at(listener)


class _Peer(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, server: Server, link: Link) -> None:
        self._server, self._link = server, link
        self._paused = False

    @property
    def has_room(self) -> bool:
        return not (self._paused or self.transport.is_closing())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if not self._link.local:
            self.transport.set_write_buffer_limits(MAX_FRAME)
        self._server._peers[self._link] = self

    def data_received(self, data: bytes) -> None:
        self._server.drive(lambda now: self._server.table.receive(self._link, data, now))

    def connection_lost(self, exc: Exception | None) -> None:
        self._server._peers.pop(self._link, None)
        self._server.drive(lambda now: self._server.table.disconnect(self._link, now))

    def pause_writing(self) -> None:
        self._paused = True

    def resume_writing(self) -> None:
        self._paused = False
        # Later, as this can be called from inside a write.
        asyncio.get_running_loop().call_soon(self._server.drive, lambda _: None)
