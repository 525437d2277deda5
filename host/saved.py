"""What a host saves so that it can resume, and where it expects to. Nothing here touches a disk."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from protocol.fair.entries import Page
from protocol.fair.ledger import Ledger
from protocol.fair.record import Writer
from protocol.game.rules import Rules
from protocol.support.packing import Bytes32, Count, Part


class Options(Part, frozen=True, kw_only=True):
    """How the host has set up its table."""

    name: str
    """The name of the host's own player."""
    player_key: Bytes32
    """That player's public key. Only its client may give orders."""
    seated: bool = True
    rules: Rules = Rules()
    players: int | None = None
    """The number of players at which the game starts by itself."""
    level: str = "normal"
    """How well the host's bots play."""
    pace: float = 1.0
    turn_time: float | None = None
    assists: bool = True
    code: str | None = None
    """The six digits that a private table asks for."""
    bind: str | None = None
    port: int = 0
    alone: bool = False
    """Whether this is one person at a screen against bots, for whom every showdown waits."""
    party: bool = False
    """Whether the table is run from one of this laptop's phones."""


class HouseBot(Part, frozen=True):
    """A bot that the host runs."""

    name: str
    secret: Bytes32


class SavedAdmission(Part, frozen=True):
    """Who may come to the table."""

    closed: bool = False
    known: bytes = b""
    """The keys that have been here, joined end to end because a list's length is limited."""
    removed: tuple[tuple[Bytes32, str], ...] = ()


class SavedTable(Part, frozen=True):
    """All that a resume needs besides the record. Format 1 has only the fields up to `seed`."""

    format: Literal[1, 2]
    key: Bytes32
    options: Options
    bots: tuple[HouseBot, ...]
    seed: Bytes32 | None
    admission: SavedAdmission = SavedAdmission()
    unheard: tuple[tuple[Count, Count], ...] = ()
    """Seats that have not been back since a resume, each with the record's length at that time."""


def upgrade_table(saved: SavedTable, ledger: Ledger) -> SavedTable:
    """A saved table in today's format. `ledger` is its game."""
    if saved.format != 1:
        return saved
    # Format 1 had no list of removals, and took them from the record.
    removed = tuple(
        (ledger.start.seats[seat].key, ledger.names[seat])
        for seat, how in ledger.game.departed.items()
        if how == "removed"
    )
    return replace(saved, format=2, admission=SavedAdmission(removed=removed))


class TableStorage:
    """Where a table saves itself. This one keeps nothing, and `TableFiles` uses the disk."""

    name = "The saved game"
    """What to call the storage in a message about its damage."""

    def save(self, secrets: SavedTable) -> None:
        """Save the table durably, or raise."""

    def begin(self, first: Page) -> Writer | None:
        """Start the record of a new game."""
        return None

    def save_length(self, game: bytes, length: int) -> None:
        """Note, apart from the record, how long it has become."""

    def saved_length(self, game: bytes) -> int:
        """A length that the record is known to have reached."""
        return 0

    def forget(self) -> None:
        """Delete the secrets and the record of a game that no longer needs resuming."""

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        """Keep a finished game for a player who missed its end."""

    def past(self) -> Iterable[Writer]:
        """The finished games that were kept, oldest first."""
        return ()

    def drop_past(self, game: bytes) -> None:
        """Delete a game that `keep_past` kept."""
