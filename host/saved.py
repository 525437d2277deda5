"""What a host saves so that it can resume, and where it expects to. Nothing here touches a disk."""

from collections.abc import Iterable, Sequence
from typing import Literal

from protocol.fair.entries import Page
from protocol.fair.record import Writer
from protocol.game.rules import Rules
from protocol.support.packing import Bytes32, Count, Part


class Options(Part, frozen=True, kw_only=True):
    name: str
    """The name of the host's own player."""
    player_key: Bytes32
    """That player's public key. Only its client may give orders."""
    seated: bool = True
    rules: Rules = Rules()
    players: int | None = None
    level: str = "normal"
    pace: float = 1.0
    turn_time: float | None = None
    assists: bool = True
    code: str | None = None
    bind: str | None = None
    port: int = 0
    alone: bool = False
    """One person against bots, at a screen, for whom every showdown waits."""


class HouseBot(Part, frozen=True):
    name: str
    secret: Bytes32


class SavedAdmission(Part, frozen=True):
    closed: bool = False
    known: bytes = b""
    """Keys, one after another. Not a list, whose length is limited."""
    removed: tuple[tuple[Bytes32, str], ...] = ()


class SavedTable(Part, frozen=True):
    """Format 1 ends at `seed`."""

    format: Literal[1, 2]
    key: Bytes32
    options: Options
    bots: tuple[HouseBot, ...]
    seed: Bytes32 | None
    admission: SavedAdmission = SavedAdmission()
    unheard: tuple[tuple[Count, Count], ...] = ()
    """Seats that have not been back since a resume, each with the record's length at that time."""


class TableStorage:
    """Keeps nothing, for a game that can't be resumed."""

    name = "The saved game"
    """For a message about its damage."""

    def save(self, secrets: SavedTable) -> None:
        pass

    def begin(self, first: Page) -> Writer | None:
        return None

    def mark(self, game: bytes, length: int) -> None:
        """Note, apart from the record, how long it has become."""

    def marked(self, game: bytes) -> int:
        """A length that the record is known to have reached."""
        return 0

    def forget(self) -> None:
        pass

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        pass

    def past(self) -> Iterable[Writer]:
        """The finished games that were kept, oldest first."""
        return ()

    def drop_past(self, game: bytes) -> None:
        pass
