"""Whether a member is connected, and how long the table waits for one who is not.

    from     | connects | disconnects | is expected | the host goes on, or the time is up
    ---------+----------+-------------+-------------+------------------------------------
    Here     | Here     | Awaited     |             |
    Awaited  | Here     |             | Awaited     | Away
    Away     | Here     |             | Awaited     |

Members are expected when a game begins, is resumed, or goes on after a pause. A member who is
removed is Away at once.
"""

from msgspec import Struct

from protocol.wire.limits import AWAY_WAIT


class Here(Struct, frozen=True):
    """The member is connected."""

    since: float


class Awaited(Struct, frozen=True):
    """The member is not connected, and the table waits for them when it needs them."""

    until: float


class Away(Struct, frozen=True):
    """The member is not connected, and the table plays on without them."""


PresenceState = Here | Awaited | Away


class Presence:
    """One member's state in the table above."""

    def __init__(self) -> None:
        self._state: PresenceState = Away()

    @property
    def here(self) -> bool:
        return isinstance(self._state, Here)

    def at(self, now: float) -> PresenceState:
        """The state at this time. A wait that has run out counts as `Away`."""
        if isinstance(self._state, Awaited) and now >= self._state.until:
            return Away()
        return self._state

    def is_away(self, now: float) -> bool:
        return isinstance(self.at(now), Away)

    def connect(self, now: float) -> None:
        self._state = Here(now)

    def disconnect(self, now: float) -> None:
        if self.here:
            self._state = Awaited(now + AWAY_WAIT)

    def expect(self, now: float) -> None:
        if not self.here:
            self._state = Awaited(now + AWAY_WAIT)

    def wait_longer(self, now: float) -> None:
        state = self.at(now)
        if isinstance(state, Awaited):
            self._state = Awaited(state.until + AWAY_WAIT)

    def stop_waiting(self) -> None:
        if not self.here:
            self._state = Away()

    def send_away(self) -> None:
        self._state = Away()
