"""What a client saves, and where a session expects to save it. Nothing here touches a disk."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from protocol.fair.entries import Header, Page
from protocol.fair.record import Writer
from protocol.game.rules import Rules
from protocol.support.packing import Bytes32, Count, Part
from protocol.wire.messages import Role

SeatState = Literal["free", "asked", "playing"]
Doubt = Literal["dropped", "dropped-deck", "missed", "removed", "broken"]
"""How the last game was left. `missed` is the one that an honest table can bring about."""

KEPT_FOR = 28 * 24 * 3600
"""Seconds that a seat outlives the last sight of its table."""


class SavedSeat(Part, frozen=True, kw_only=True):
    """All that a seat saves. Format 1 ends at `revealed_for`."""

    format: Literal[1, 2] = 2
    host_key: Bytes32
    address: str
    name: str
    role: Role
    secret: Bytes32
    record: str | None = None
    """From format 1. Text can't hold every path, so it is now `record_at`."""
    shuffle: Bytes32 | None = None
    seed: Bytes32 | None = None
    """Only from format 1, which drew its seeds at random."""
    revealed_for: Bytes32 | None = None
    record_at: bytes | None = None
    """Where the record of the last game is."""
    called: str | None = None
    """The name that was chosen at the table. `name` is still the one that finds this seat."""
    accepted: bytes = b""
    """Each game's hash, oldest first. Not a list, whose length is limited."""
    state: SeatState = "free"
    doubt: Doubt | None = None
    rules: Rules | None = None
    """The last that our person had time to read."""
    rules_were: Rules | None = None
    """While `asked`: the rules that a late change replaced."""

    @property
    def record_path(self) -> Path | None:
        name = os.fsdecode(self.record_at) if self.record_at else self.record
        return Path(name) if name else None

    @property
    def unfinished(self) -> bool:
        return self.state != "free" or (self.format == 1 and self.record is not None)


Contribution = Literal["commitment", "seed", "move"]
Excuse = Literal["offline", "stopped", "turned-away", "ignored", "hurried", "undecided"]
_Time = Annotated[float, msgspec.Meta(ge=0, le=1e11)]


class LogLine(msgspec.Struct, frozen=True, omit_defaults=True):
    at: _Time
    """Seconds since 1970, by this computer's clock."""
    what: Literal["sat", "connected", "disconnected", "sent", "chose", "clock", "left-out"]
    """`sat` is dated when the command began. `chose` is the player's own move, or their consent."""
    hand: Count = 0
    part: Contribution | None = None
    why: Excuse | None = None
    seconds: _Time | None = None


class LogFile:
    """Keeps nothing, and has no clock."""

    def date(self) -> float:
        return 0.0

    def read(self) -> list[LogLine]:
        return []

    def append(self, note: LogLine) -> None:
        """Never fails: a game must not stop for this."""


class SeatStorage:
    """Keeps nothing. That is enough for the host's own bots, whose keys the host saves."""

    def check_in(self, now: float, *, online: bool) -> None:
        """Show that this program is running. Raises `Problem` if another has taken its seat."""

    def has_seat(self) -> bool:
        return False

    def save(self, saved: SavedSeat) -> None:
        """Durably, or raise."""

    def new_record(self, saved: SavedSeat, header: Header, first: Page) -> Writer | None:
        return None

    def open_record(self, saved: SavedSeat, game: bytes | None = None) -> Writer | None:
        """This seat's record of an earlier `game`, or else of the last."""
        return None

    def open_log(self, record: Writer | None) -> LogFile:
        return LogFile()


def last_played(notes: Sequence[LogLine]) -> float | None:
    """When the player last chose something in this game, or else sat down. No host can move it."""
    return max((note.at for note in notes if note.what in ("sat", "chose")), default=None)
