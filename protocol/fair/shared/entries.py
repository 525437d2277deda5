"""The entries that only a shared deal has, and the claims that its players sign.

These classes are the stored format, so their names and fields must not change.
"""

from typing import ClassVar, Literal

from protocol.fair import entries
from protocol.fair.entries import HandDealt, HandSettled, Linked, SeatNumber
from protocol.fair.shuffle import enc
from protocol.game.cards import Card
from protocol.support.packing import Count, Part, Signature

Question = Literal["key", "shuffle", "shares", "look", "draw", "seed"]
"""What the seats' programs are asked for, in the order in which a hand asks:

key      the seat's public key for this attempt
shuffle  the deck, once this seat has shuffled it. The seats are asked one at a time
shares   its shares of the cards that are dealt to the others, and of the first discard
look     whether the three cards that it has opened make 31
draw     its share of the card that another seat is drawing
seed     the seed from which all of that followed, once the hand is over or has been stopped
"""
PartKind = Question | Literal["complaint"]
"""A seat that meets something senseless complains, instead of answering or moving."""

HAS_31 = b"\x01"
HAS_NO_31 = b"\x00"


def part_claim(game: bytes, seat: int, kind: str, answers: bytes, content: bytes) -> bytes:
    """A seat sends this in answer to one entry, so that it can't be replayed after another."""
    return enc("thirtyone/shared/part", game, seat, kind, answers, content)


def thirty_one_claim(game: bytes, seat: int, position_hash: bytes, card: Card) -> bytes:
    """A seat discards a card, and says that this leaves it 31. The usual claim says it doesn't."""
    return enc("thirtyone/shared/thirty-one", game, seat, position_hash, str(card))


class SignedPart(Part, frozen=True):
    """What one seat sent."""

    seat: SeatNumber
    content: bytes
    signature: Signature


class Opened(Linked, frozen=True):
    """The host opens an attempt at a hand."""

    hand: Count
    attempt: Count
    seats: tuple[SeatNumber, ...]


class Answers(Linked, frozen=True):
    """This is the base of each entry in which the host publishes the answers to a question."""

    question: ClassVar[Question]
    parts: tuple[SignedPart, ...]
    """One for each seat that was asked, lowest seat first."""


class Keys(Answers, frozen=True):
    question = "key"


class Shuffled(Answers, frozen=True):
    question = "shuffle"


class Shares(Answers, frozen=True):
    question = "shares"


class Looked(Answers, HandDealt, frozen=True):
    question = "look"


class Drawn(Answers, frozen=True):
    question = "draw"


class Settled(Answers, HandSettled, frozen=True):
    """Every seed has been revealed and explains all that its seat did, so the hand counts."""

    question = "seed"


class Cancelled(Answers, frozen=True):
    """The hand does not count. These are the seeds that came, which show who is to go out."""

    question = "seed"


class Declared(entries.Discarded, frozen=True):
    """A seat discards, and says that it now has 31."""


class Stopped(Linked, frozen=True):
    """The host stops a hand before its end, either on a complaint or for want of an answer."""

    complaint: SignedPart | None
    silent: tuple[SeatNumber, ...]


Entry = (
    Opened
    | Keys
    | Shuffled
    | Shares
    | Looked
    | entries.Moved
    | Drawn
    | entries.Discarded
    | Declared
    | Stopped
    | Settled
    | Cancelled
    | entries.Left
    | entries.Removed
    | entries.Finished
    | entries.Abandoned
)
