"""The session's sockets and clock: it keeps one connection up, and makes another when it drops."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import cast

from client.session.handshake import CodeRequired
from client.session.session import Session
from protocol.errors import Malformed, Problem
from protocol.wire import limits
from protocol.wire.partings import tell_goodbye

_FIRST_RETRY = 0.1
_SLOWEST_RETRY = 1.0
_BOT_PATIENCE = 600.0


class Unreachable(Problem):
    """No table answered. It may be worth trying again."""


class Stream(asyncio.Protocol):
    """One connection. What arrives before there is a session to hear it is held back."""

    def __init__(self) -> None:
        self.closed = asyncio.Event()
        self.transport: asyncio.Transport | None = None
        self._early = bytearray()
        self._receiver: Callable[[bytes], None] | None = None

    def deliver_to(self, receiver: Callable[[bytes], None]) -> None:
        self._receiver = receiver
        receiver(bytes(self._early))

    def hang_up(self) -> None:
        self.closed.set()
        if self.transport:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._receiver is None:
            self._early += data
        elif not self.closed.is_set():
            self._receiver(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


class Connection:
    def __init__(
        self,
        session: Session,
        open_stream: Callable[[Stream], Awaitable[None]],
        *,
        local: bool = False,
    ) -> None:
        self.session = session
        self.on_change: Callable[[], None] = lambda: None
        """Called whenever the session or the connection may have changed."""
        self.seated = asyncio.Event()
        """Set once the table has first been seen."""
        self.lost_at: float | None = None
        self._open_stream, self._local = open_stream, local
        self._loop = asyncio.get_running_loop()
        self._stream: Stream | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._failure: Exception | None = None

    async def run(self, stream: Stream | None = None) -> None:
        """Stay at the table until it says goodbye. `wire` is a connection already made."""
        delay = _FIRST_RETRY
        while True:
            try:
                if stream is None:
                    await self._open_stream(stream := Stream())
                await self._use(stream)
            except Unreachable:
                if not self.seated.is_set():
                    raise
            if self._said_goodbye():
                return
            if self.lost_at is None:
                self.lost_at, delay = self._loop.time(), _FIRST_RETRY
            self.on_change()
            if self._loop.time() - self.lost_at > self._patience():
                raise Problem(
                    "The host has not come back. To keep trying, run the same command again."
                )
            await asyncio.sleep(delay)
            stream, delay = None, min(2 * delay, _SLOWEST_RETRY)

    def flush(self) -> None:
        """Send what the session has to say. Call it after giving the session an intent."""
        transport = self._stream.transport if self._stream else None
        data = self.session.outgoing(self._loop.time())
        if data and transport and not transport.is_closing():
            transport.write(data)

    async def _use(self, stream: Stream) -> None:
        try:
            self.session.connected(self._loop.time(), local=self._local)
            self._stream = stream
            stream.deliver_to(lambda data: self._drive(lambda now: self.session.receive(data, now)))
            await stream.closed.wait()
        finally:
            if self._timer:
                self._timer.cancel()
            stream.hang_up()
            self._stream = self._timer = None
            self.session.disconnected()
        failure, self._failure = self._failure, None
        if isinstance(failure, Malformed):
            if self.seated.is_set():
                raise Problem("The host sent something that makes no sense, so you left its table.")
            raise Problem(
                "That address answers, but it is not a Thirty-One table: check the host's lobby."
            )
        if failure:
            raise failure

    def _said_goodbye(self) -> bool:
        goodbye = self.session.goodbye
        if goodbye and goodbye.reason == "wrong-code":
            raise CodeRequired(tell_goodbye(goodbye))
        if goodbye and (goodbye.reason == "refused" or not self.seated.is_set()):
            raise Problem(tell_goodbye(goodbye))
        if not self.seated.is_set():
            raise Unreachable("The table hung up before you were seated: try again in a moment.")
        return self._local or (goodbye is not None and goodbye.reason not in ("paused", "busy"))

    def _patience(self) -> float:
        record = self.session.record
        if record is None or record.over:
            return limits.AWAY_WAIT
        return _BOT_PATIENCE if self.session.player.bot else math.inf

    def _tick(self) -> None:
        self._timer = None
        if self._stream and self.session.channel and self.session.channel.silent(self._loop.time()):
            self._stream.hang_up()
        else:
            self._drive(self.session.tick)

    def _drive(self, event: Callable[[float], None]) -> None:
        assert self._stream
        session, goodbye = self.session, self.session.goodbye
        try:
            event(self._loop.time())
            self.flush()
            if session.status and session.channel and session.channel.joined:
                self.lost_at = None
                self.seated.set()
            self.on_change()
        except Exception as error:
            self._failure = error
        if self._failure or (session.goodbye and session.goodbye is not goodbye):
            self._stream.hang_up()
        elif self._timer is None or session.wake_at < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(
                min(session.wake_at, self._loop.time() + limits.TICK), self._tick
            )
