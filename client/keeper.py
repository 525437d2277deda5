"""What a client has to remember across a restart: its key, its seed and its record."""

import hmac

from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.record import Writer
from protocol.fair.shuffle import enc


class Keeper:
    """Writes nothing down. That is enough for the host's own bots, whose keys the host saves."""

    def __init__(self, key: Key) -> None:
        self.key = key

    def seed_for(self, shuffle: bytes) -> bytes:
        """The one seed for the attempt that the entry with this hash opened."""
        return hmac.digest(self.key.secret, enc("thirtyone/1/bot-seed", shuffle), "sha256")

    def may_reveal(self, commitments: bytes) -> bool:
        """Bind the current seed to the list with this hash. False if it is bound to another."""
        return True

    def begin_record(self, header: Header, first: Page) -> Writer | None:
        return None

    def reopen_record(self) -> Writer | None:
        """The record of the game that was under way when this client last stopped."""
        return None

    def keep(self) -> None:
        """Make sure that the key will be there after a restart."""

    def forget(self) -> None:
        """Leave no secret behind."""
