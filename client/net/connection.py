"""The session's sockets and clock: it keeps one connection up, and makes another when it drops."""

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import cast

from client.net.state import ConnectionState, Unreachable
from client.session.session import Event, Session
from protocol.support.errors import CodeRequired, Malformed, Problem
from protocol.wire import limits
from protocol.wire.partings import tell_goodbye

_FIRST_RETRY = 0.1
_SLOWEST_RETRY = 1.0
_BOT_PATIENCE = 600.0


class Stream(asyncio.Protocol):
    """One connection's bytes, held until they are read."""

    def __init__(self) -> None:
        self.closed = False
        self.stirred = asyncio.Event()
        self.transport: asyncio.Transport | None = None
        self._data: list[bytes] = []
        self._timer: asyncio.TimerHandle | None = None

    async def read(self, until: float) -> bytes:
        """What has come by that time, or by the time that something else stirs it."""
        if not (self._data or self.closed):
            # An earlier timer is left to run, which costs less than a new one for every move.
            if self._timer is None or until < self._timer.when():
                if self._timer:
                    self._timer.cancel()
                self._timer = asyncio.get_running_loop().call_at(until, self._time_up)
            await self.stirred.wait()
        self.stirred.clear()
        data, self._data = b"".join(self._data), []
        return data

    def write(self, data: bytes) -> None:
        if data and self.transport and not self.transport.is_closing():
            self.transport.write(data)

    def hang_up(self) -> None:
        if self.transport:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._data.append(data)
        self.stirred.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self.stirred.set()

    def _time_up(self) -> None:
        self._timer = None
        self.stirred.set()


def not_answering(address: object) -> str:
    return f"The host at {address} is not answering: it may be asleep, or its program stopped."


class Connection:
    def __init__(
        self,
        session: Session,
        dial: Callable[[], Awaitable[Stream]],
        way: ConnectionState | None = None,
    ) -> None:
        self.session = session
        self.seated = asyncio.Event()
        """Set once the table has first been seen."""
        self.connection_state = way or ConnectionState()
        self.stream: Stream | None = None
        self._dial, self._loop = dial, asyncio.get_running_loop()

    async def events(self, first: Stream | None = None) -> AsyncGenerator[Event | None, None]:
        """Stay at the table until it says goodbye. None comes whenever the session is at rest."""
        delay = _FIRST_RETRY
        while True:
            try:
                async with contextlib.aclosing(self._use(first or await self._dial())) as events:
                    async for event in events:
                        yield event
            except Unreachable as error:
                if not self.seated.is_set() or (
                    error.trouble == "replaced" and self.session.player.bot
                ):
                    raise
                self.connection_state.trouble = error.trouble
            except Malformed:
                raise Problem(
                    "The host sent something that makes no sense, so you left its table."
                    if self.seated.is_set()
                    else "That address answers, but it is not a Thirty-One table: "
                    "check the host's lobby."
                ) from None
            if self._said_goodbye():
                return
            if self.connection_state.lost_at is None:
                self.connection_state.lost_at, delay = self._loop.time(), _FIRST_RETRY
            yield None
            if self._loop.time() - self.connection_state.lost_at > self._patience():
                raise Problem(
                    "The host has not come back. To keep trying, run the same command again."
                )
            await asyncio.sleep(delay)
            first, delay = None, min(2 * delay, _SLOWEST_RETRY)

    def flush(self) -> None:
        """Send what the session has to say, and have it look again. Call it after an intent."""
        if self.stream:
            self.stream.write(self.session.outgoing(self._loop.time()))
            self.stream.stirred.set()

    async def _use(self, stream: Stream) -> AsyncGenerator[Event | None, None]:
        session, clock = self.session, self._loop.time
        self.stream = stream
        session.connected(clock())
        assert session.channel
        try:
            stream.write(session.outgoing(clock()))
            while not session.channel.parted:
                data = await stream.read(min(session.wake_at, clock() + limits.TICK))
                if not data and stream.closed:
                    break
                if not data and session.channel.silent(clock()):
                    raise Unreachable(not_answering(self.connection_state.address), "silent")
                for event in session.receive(data, clock()) if data else session.tick(clock()):
                    yield event
                stream.write(session.outgoing(clock()))
                if session.has_status:
                    self.connection_state.lost_at = self.connection_state.trouble = None
                    self.seated.set()
                yield None
        finally:
            stream.hang_up()
            self.stream = None
            session.disconnected()

    def _said_goodbye(self) -> bool:
        goodbye = self.session.goodbye
        if goodbye and goodbye.reason == "wrong-code":
            raise CodeRequired(tell_goodbye(goodbye))
        if goodbye and (goodbye.reason == "refused" or not self.seated.is_set()):
            raise Problem(tell_goodbye(goodbye))
        if not self.seated.is_set():
            raise Unreachable("The table hung up before you were seated: try again in a moment.")
        return self.session.local or bool(goodbye and goodbye.reason not in ("paused", "busy"))

    def _patience(self) -> float:
        record = self.session.record
        if record is None or record.over:
            return limits.AWAY_WAIT
        return _BOT_PATIENCE if self.session.player.bot else math.inf
