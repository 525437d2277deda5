"""The two ways in which a host says no."""

from protocol.wire.messages import Parting
from protocol.wire.partings import goodbye


class Refusal(Exception):
    """A request is turned down, and nothing has changed. The message is for the player."""


class TurnedAway(Exception):
    """A connection has to go."""

    def __init__(self, text: str | None, reason: Parting = "refused") -> None:
        super().__init__(text)
        self.goodbye = goodbye(reason, text)
