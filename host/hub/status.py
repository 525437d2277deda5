"""Sending the table's status to each connection, whenever it has changed."""

from msgspec.structs import replace

from protocol.support.packing import frame
from protocol.wire import messages as m
from protocol.wire.compat import Peer, details_message, status_message
from protocol.wire.status import TableStatus


class PostedStatus:
    """One status, with its messages. They are made once, however many clients are sent them."""

    def __init__(self, status: TableStatus) -> None:
        self.status = status
        self.details = details_message(status)
        self.outline = status_message(status, now=0.0)
        """Equal for two statuses unless a client needs a new `Status` message."""
        self._framed: tuple[float, bytes] | None = None

    def framed(self, now: float) -> bytes:
        """The `Status` message, with the seconds of its wait counted from `now`."""
        if self._framed is None or self._framed[0] != now:
            self._framed = now, frame(status_message(self.status, now))
        return self._framed[1]


class StatusSender:
    """Remembers which status one client has, and sends it only what has changed."""

    def __init__(self, peer: Peer) -> None:
        self._wants_details = peer.understands(m.Details)
        self._sent: PostedStatus | None = None
        self._name_sent: str | None = None
        self._last_lobby: m.Status | None = None

    def frames(self, posted: PostedStatus, name: str, now: float) -> list[bytes]:
        """What the client with this name needs in order to know the `posted` status."""
        before = self._sent
        if posted is before:
            return []
        frames = []
        same_details = before and before.details == posted.details and name == self._name_sent
        if self._wants_details and not same_details:
            frames.append(frame(replace(posted.details, you=name)))
        if before is None or before.outline != posted.outline:
            frames += self._missed_lobby(posted.outline)
            frames.append(posted.framed(now))
        self._sent = posted
        self._name_sent = name
        return frames

    def game_began(self) -> None:
        """The client has been sent the first entry of a game, and is done with that lobby."""
        self._last_lobby = None

    def _missed_lobby(self, status: m.Status) -> list[bytes]:
        """The lobby again, if its rules changed and the game began before the client was told.

        A client refuses a game whose rules its lobby never showed.
        """
        if status.game is None:
            self._last_lobby = status
        elif self._last_lobby and self._last_lobby.rules != status.rules:
            self._last_lobby = replace(self._last_lobby, rules=status.rules)
            return [frame(self._last_lobby)]
        return []
