"""The entries of a record. They are public: none has room for a hidden card."""

from typing import Annotated, Literal

from msgspec import Meta

from protocol.game.cards import Card
from protocol.game.hand import Ending
from protocol.game.moves import Move
from protocol.game.rules import MAX_SEATS, MIN_SEATS, Rules
from protocol.support.packing import Bytes32, Count, Part, Signature, Tagged
from protocol.support.text import NAME_BYTES

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Name = Annotated[str, Meta(max_length=NAME_BYTES)]


_NUMBERED = b"game no."


def numbered(nonce: bytes, number: int) -> bytes:
    """A rematch's nonce. Format 1 has no other room for its number, which shows a missed game."""
    return _NUMBERED + number.to_bytes(4) + nonce[12:] if number > 1 else nonce


class Entrant(Part, frozen=True):
    name: Name
    key: Bytes32
    bot: bool


class Start(Tagged, frozen=True):
    """The first entry. Its hash names the game."""

    format: Literal[1, 2]
    nonce: Bytes32
    host_key: Bytes32
    time: Count
    """Seconds since 1970 by the host's clock, for display only."""
    rules: Rules
    seats: Annotated[tuple[Entrant, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    host_seat: SeatNumber | None

    @property
    def number(self) -> int | None:
        """Which game of its table this is, if the nonce says so. A first game's does not."""
        return int.from_bytes(self.nonce[8:12]) if self.nonce.startswith(_NUMBERED) else None

    def __post_init__(self) -> None:
        if self.host_seat is not None and self.host_seat >= len(self.seats):
            raise ValueError("host_seat is not a seat")
        if self.format != self.rules.format:
            raise ValueError("the format is not that of the rules")


class Linked(Tagged, frozen=True):
    prev: Bytes32
    """The hash of the entry before."""


class Shuffle(Linked, frozen=True):
    """Opens an attempt at a hand's shuffle, with the host's commitment."""

    hand: Count
    attempt: Count
    seats: tuple[SeatNumber, ...]
    commitment: Bytes32


class Commitment(Part, frozen=True):
    seat: SeatNumber
    commitment: Bytes32
    signature: Signature


class Commitments(Linked, frozen=True):
    """Fixes whose seeds make the deck."""

    commitments: tuple[Commitment, ...]


class Void(Linked, frozen=True):
    """Gives up an attempt in which listed seats did not reveal."""

    seed: Bytes32
    missing: tuple[SeatNumber, ...]


class Deal(Linked, frozen=True):
    seeds: tuple[Bytes32, ...]
    """One for each listed commitment, in the list's order."""
    dealer: SeatNumber
    first_discard: Card


class Moved(Linked, frozen=True):
    seat: SeatNumber
    kind: Literal["draw", "take", "knock", "stand"]
    signature: Signature | None
    """None marks a move that the host imposed."""

    @property
    def move(self) -> Move:
        return Move(self.kind)


class Discarded(Linked, frozen=True):
    seat: SeatNumber
    card: Card
    signature: Signature | None

    @property
    def move(self) -> Move:
        return Move("discard", self.card)


class Showdown(Linked, frozen=True):
    """Closes a hand with the host's seed, from which everyone can work out the rest."""

    seed: Bytes32
    ending: Ending
    scores: tuple[float, ...]
    owed: tuple[Count, ...]
    won: tuple[SeatNumber, ...]


class Left(Linked, frozen=True):
    seat: SeatNumber
    signature: Signature


class Removed(Linked, frozen=True):
    seat: SeatNumber


class Finished(Linked, frozen=True):
    winner: SeatNumber | None


class Abandoned(Linked, frozen=True):
    """Ends a game early, revealing the running seed if there is one."""

    seed: Bytes32 | None


Entry = (
    Shuffle
    | Commitments
    | Void
    | Deal
    | Moved
    | Discarded
    | Showdown
    | Left
    | Removed
    | Finished
    | Abandoned
)


class CardNote(Part, frozen=True):
    """The cards that an entry gives to one seat, signed by the host for that seat alone."""

    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=3)]
    signature: Signature


class Page(Tagged, frozen=True):
    """An entry as it is sent and saved. Nobody re-encodes `body`."""

    body: bytes
    signature: Signature
    note: CardNote | None


class Conflict(Tagged, frozen=True):
    """Evidence: a second entry that the host signed for a place that was already filled."""

    index: Count
    body: bytes
    signature: Signature


class Owner(Tagged, frozen=True):
    """Heads a player's record. The player signs it, so it can't be changed unnoticed."""

    seat: SeatNumber
    rules: Rules
    """The rules that the lobby showed."""
    complete: bool
    """Whether the file reached the game's end, so that even a clean cut shows."""
    signature: Signature


class Onlooker(Tagged, frozen=True):
    """Heads the record of someone with no seat."""


Header = Owner | Onlooker
