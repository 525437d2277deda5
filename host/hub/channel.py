"""One connection, as a cursor into the record.

Nothing piles up for a slow reader: it is sent the newest status and the entries that it lacks when
it has room for them, and only a few answers and lines of chat wait in between.
"""

import msgspec

from host.game.record import HostRecord
from host.hub.handshake import HostHandshake
from host.hub.status import CurrentStatus
from protocol.support.packing import MAX_FRAME, Deframer, frame
from protocol.wire import limits
from protocol.wire import messages as m
from protocol.wire.limits import RateLimit
from protocol.wire.partings import goodbye

_WAITING_CHAT = 256
_WAITING_NOTICES = 512
_NOT_READING = m.Goodbye("busy", "Your program did not read the table's answers.")
_PING = frame(m.Ping())


class HostChannel:
    def __init__(self, handshake: HostHandshake, now: float, *, local: bool) -> None:
        self.handshake: HostHandshake | None = handshake
        self.local = local
        """Inside the host's own process, where a connection can't go silent."""
        self.deframer = Deframer()
        self.key: bytes | None = None
        self.extensions: tuple[str, ...] = ()
        self.name: str | None = None
        self.heard = now
        self.idle_messages = RateLimit(*limits.IDLE_MESSAGES)
        self.done = False
        """The goodbye has been handed over, or there is nobody to hear one."""
        self.goodbye: m.Goodbye | None = None
        self._stop_at: int | None = None
        self._opened = self._spoke = now
        self._record: HostRecord | None = None
        self._index = 0
        self._status: m.Status | None = None
        self._lobby: m.Status | None = None
        self._details: object = None
        self._handshake_replies = [frame(m.Hello(limits.VERSION, m.EXTENSIONS))]
        self._welcome: str | None = None
        self._notices: list[bytes] = []

    def expired(self, now: float) -> bool:
        if self.key is None:
            return not self.local and now - self._opened >= limits.JOIN_TIME
        return not self.local and now - self.heard >= limits.SILENCE

    def reply(self, message: m.JoiningHost) -> None:
        self._handshake_replies.append(frame(message))

    def welcome(self, name: str) -> None:
        # Not framed yet: this very arrival may start a game, and so put the client behind.
        self._welcome = name

    def notify(self, message: m.Answer | m.Said) -> None:
        """Chat may be lost, but an answer only with the connection: its client waits for it."""
        if len(self._notices) < (
            _WAITING_CHAT if isinstance(message, m.Said) else _WAITING_NOTICES
        ):
            self._notices.append(frame(message))
        elif isinstance(message, m.Answer):
            self.goodbye = self.goodbye or _NOT_READING

    def send_away(self, may_read: int | None) -> None:
        self.goodbye, self._stop_at = goodbye("removed"), may_read

    def start_at(self, record: HostRecord, index: int) -> None:
        self._record, self._index = record, min(index, len(record.pages))

    def behind(self, current: HostRecord | None) -> bool:
        return self._unread() or self._moves_on_to(current)

    def outgoing(
        self, current_status: CurrentStatus, current: HostRecord | None, now: float
    ) -> bytes:
        """The next bytes to send, about one frame's worth at most."""
        if self.done:
            return b""
        parts, self._handshake_replies = self._handshake_replies, []
        if self._welcome is not None:
            parts.append(frame(m.Welcome(self._welcome, self.behind(current))))
            self._welcome = None
        if self.key is not None:
            parts += self._news(current_status, now)
            parts += self._pages(current)
        if (self._notices or self.goodbye) and (self.key is None or not self.behind(current)):
            parts += self._notices
            self._notices.clear()
            if self.goodbye:
                parts.append(frame(self.goodbye))
                self.done = True
        if not parts and self.key and not self.local and now - self._spoke >= limits.HEARTBEAT:
            parts.append(_PING)
        if parts:
            self._spoke = now
        return b"".join(parts)

    def _news(self, current_status: CurrentStatus, now: float) -> list[bytes]:
        status, parts = current_status.status, []
        if (
            m.DETAILS in self.extensions
            and (now_so := (current_status.details, self.name)) != self._details
        ):
            self._details = now_so
            parts.append(frame(msgspec.structs.replace(current_status.details, you=self.name)))
        if status is self._status:
            return parts
        if status.game is None:
            self._lobby = status
        elif self._lobby and self._lobby.rules != status.rules:
            # A client refuses a game whose rules its lobby never showed.
            self._lobby = msgspec.structs.replace(self._lobby, rules=status.rules)
            parts.append(frame(self._lobby))
        self._status = status
        return [*parts, current_status.framed(now)]

    def _pages(self, current: HostRecord | None) -> list[bytes]:
        parts: list[bytes] = []
        size, more = 0, self.behind(current)
        # Never stopping between two games: the second could end, and `more` would be untrue.
        while more and (size < MAX_FRAME or not self._unread()):
            if not self._unread():
                self._record, self._index, self._lobby = current, 0, None
            assert self._record
            assert self.key
            page = self._record.page_for(self._index, self._record.seats.get(self.key))
            self._index += 1
            more = self.behind(current)
            parts.append(frame(m.Recorded(self._index - 1, page, more)))
            size += len(parts[-1])
        return parts

    def _unread(self) -> bool:
        return (
            self._record is not None
            and self._index < self._record.sendable
            and (self._stop_at is None or self._index < self._stop_at)
        )

    def _moves_on_to(self, current: HostRecord | None) -> bool:
        if current is None or current is self._record:
            return False
        # A game that has ended is news only to those who played in it.
        return self.key in current.seats or (current.ledger.phase != "ended" and not self.goodbye)
