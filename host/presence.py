"""Whether a member is at the table, and how long the table waits for one who is not.

Invariants: only `awaited` has a deadline, and nothing leads out of `removed`.

    from     | arrive | leave   | expect  | give_up, or time | remove
    ---------+--------+---------+---------+------------------+--------
    here     | here   | awaited |         |                  | removed
    awaited  | here   |         | awaited | away             | removed
    away     | here   |         | awaited |                  | removed
"""

from typing import Literal

from protocol.wire.limits import AWAY_WAIT

State = Literal["here", "awaited", "away", "removed"]


class Presence:
    def __init__(self) -> None:
        self._state: State = "away"
        self.since = 0.0
        """While here: when it arrived."""
        self.until = 0.0
        """While awaited: when the table stops waiting."""

    @property
    def here(self) -> bool:
        return self._state == "here"

    @property
    def removed(self) -> bool:
        return self._state == "removed"

    def at(self, now: float) -> State:
        return "away" if self._state == "awaited" and now >= self.until else self._state

    def arrive(self, now: float) -> None:
        if not self.removed:
            self._state, self.since = "here", now

    def leave(self, now: float) -> None:
        if self.here:
            self._state, self.until = "awaited", now + AWAY_WAIT

    def expect(self, now: float) -> None:
        if self._state in ("awaited", "away"):
            self._state, self.until = "awaited", now + AWAY_WAIT

    def wait_longer(self, now: float) -> None:
        if self.at(now) == "awaited":
            self.until += AWAY_WAIT

    def give_up(self) -> None:
        if self._state == "awaited":
            self._state = "away"

    def remove(self) -> None:
        self._state = "removed"
