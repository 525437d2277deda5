"""Every message on a connection. docs/protocol.md gives their order and meaning.

The names of these classes and fields are on the wire, so they can never change.
"""

from typing import Annotated, Literal

import msgspec

from protocol.fair.entries import Name, Page, SeatNumber
from protocol.game.cards import Card
from protocol.game.moves import MoveKind
from protocol.game.rules import Rules
from protocol.support.packing import Bytes32, Count, Part, Signature, Tagged
from protocol.wire.roles import Role as Role

WaitReason = Literal["turn", "away", "showdown", "paused", "resuming"]
Parting = Literal[
    "paused", "busy", "ended", "closed", "removed", "replaced", "refused", "wrong-code"
]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
ShortText = Annotated[str, msgspec.Meta(max_length=1000)]

# Joining.


class Hello(msgspec.Struct, frozen=True, tag="hello"):
    """Each side's first message. Any version can read it, whatever fields another adds."""

    version: Count
    extensions: tuple[str, ...] = ()
    """What this side understands beyond the version. Nothing else may be sent to it."""


class Challenge(Tagged, frozen=True):
    """Fresh bytes for the client to sign, so that a `Join` can't be replayed."""

    nonce: Bytes32
    private: bool


class Pair(Tagged, frozen=True):
    """One side's SPAKE2 message."""

    message: Annotated[bytes, msgspec.Meta(max_length=64)]


class Confirm(Tagged, frozen=True):
    proof: Bytes32


class Join(Tagged, frozen=True):
    key: Bytes32
    signature: Signature
    name: Name
    role: Role
    patient: bool
    """Whether showdowns should wait for this player as long as a turn would."""
    game: Bytes32 | None
    length: Count
    """How many entries of `game` the client already has."""


class CodeNeeded(Tagged, frozen=True):
    """The key that tried to join is not known at this private table."""


class GiveBack(Tagged, frozen=True):
    """A resumed host asks for its own entries from `first` on, in case its disk has lost them."""

    game: Bytes32
    first: Count


class GivenBack(Tagged, frozen=True):
    index: Count
    page: Page | None
    """None when there are no more."""


class Welcome(Tagged, frozen=True):
    name: Name
    behind: bool
    """Whether entries follow that the client lacks."""


class Goodbye(Tagged, frozen=True):
    """The last message on a connection. After `paused` and `busy` it is worth coming back."""

    reason: Parting
    text: ShortText

    @property
    def ends_seat(self) -> bool:
        """Whether there is no seat left to come back to."""
        return self.reason in ("ended", "closed", "removed")


class Ping(Tagged, frozen=True):
    pass


# From the host.


class Person(Part, frozen=True):
    name: Name
    role: Role
    seat: SeatNumber | None
    here: bool
    host: bool


class Wait(Part, frozen=True):
    reason: WaitReason
    seats: tuple[SeatNumber, ...]
    seconds: Seconds | None


class Status(Tagged, frozen=True):
    """The part of a `TableStatus` that every version can read. See `compat.py`."""

    game: Bytes32 | None
    """None in the lobby."""
    rules: Rules
    people: tuple[Person, ...]
    addresses: tuple[ShortText, ...]
    starts_at: Count | None
    pace: Seconds
    assists: bool
    wait: Wait | None


class Details(msgspec.Struct, frozen=True, tag="details"):
    """The rest of a `TableStatus`. Unknown fields are ignored, so this message can grow."""

    closed: bool = False
    """Whether the table is closed to newcomers."""
    removed: tuple[Name, ...] = ()
    doubted: tuple[Name, ...] = ()
    """Players who claim to hold more of a resumed game than the host, and can't show it."""
    you: Name | None = None
    """The name of whoever is sent this, which may have changed since `Welcome`."""
    again: tuple[Name, ...] = ()
    games: Count = 0
    """How many games this table has begun."""
    level: Name = ""
    turn_time: Seconds | None = None
    keys: dict[Name, Bytes32] = {}
    """In the lobby: whose key each name has, so that a new name can be told from a new person."""
    leader: Name | None = None
    """At a party, the person who runs the table from a phone."""
    may_lead: tuple[Name, ...] = ()
    table: Name | None = None
    """The table's name, if it has one."""
    last_game: bool = False
    """Whether the table closes after the current or coming game."""
    first_tonight: Count = 1
    """The number of this evening's first game."""
    may_be: dict[Name, Name] = {}
    """Each newcomer who may be an absent regular, with that regular's name."""
    same: tuple[tuple[Bytes32, Bytes32], ...] = ()
    """Each key that was said to be the same person as an earlier key, with the earlier key."""


class Recorded(Tagged, frozen=True):
    """The next entry of the record. Index 0 begins a game."""

    index: Count
    page: Page
    more: bool
    """Whether the host already has a later entry, so that this one needs no answer."""


class Answer(Tagged, frozen=True):
    """One for each request, sent after whatever the request caused."""

    refusal: ShortText | None


class Said(Tagged, frozen=True):
    """A line of chat."""

    name: Name
    text: ShortText


# From a client, and never answered: it sends these by itself, and again after a reconnect.


class Commit(Tagged, frozen=True):
    commitment: Bytes32
    signature: Signature


class Reveal(Tagged, frozen=True):
    seed: Bytes32


class DealPart(Tagged, frozen=True):
    """A seat's signed part in a shared deal, in answer to the entry with the hash `answers`."""

    answers: Bytes32
    kind: Literal["key", "shuffle", "shares", "look", "draw", "seed", "complaint"]
    content: Annotated[bytes, msgspec.Meta(max_length=4096)]
    signature: Signature


class Saved(Tagged, frozen=True):
    """The client has the whole game on its disk."""

    game: Bytes32


class Deciding(Tagged, frozen=True):
    """The player has been asked whether to play this game, so its first shuffle should wait."""

    game: Bytes32


# Requests from any client.


class Play(Tagged, frozen=True):
    answers: Bytes32
    """The `position_hash` that the move is made in, so that a late or repeated move is refused."""
    kind: MoveKind
    card: Card | None
    signature: Signature


class Declare(Play, frozen=True):
    """A discard that leaves 31, in a shared deal, where the host could not see that for itself."""


class Leave(Tagged, frozen=True):
    """Give up one's seat and only watch. It needs a signature while the seat is in a game."""

    signature: Signature | None


class Decline(Tagged, frozen=True):
    """Have no part in a game for which nothing was signed. Unlike leaving, it owes no stake."""

    game: Bytes32


class Ready(Tagged, frozen=True):
    """The player has seen enough of this hand's showdown."""

    hand: Count


class Skip(Tagged, frozen=True):
    """Let the bots finish the game without pauses."""


class Rename(Tagged, frozen=True):
    name: Name


class Again(Tagged, frozen=True):
    """Say that one would play another game."""


class SitDown(Tagged, frozen=True):
    """Have a seat in the next game, after only watching."""


class Say(Tagged, frozen=True):
    text: ShortText


# Requests from the host's own player.


class Begin(Tagged, frozen=True):
    pass


class AddBot(Tagged, frozen=True):
    pass


class SetOptions(Tagged, frozen=True):
    level: Name
    turn_time: Seconds | None


class Remove(Tagged, frozen=True):
    name: Name


class LetBack(Tagged, frozen=True):
    name: Name


class Admit(Tagged, frozen=True):
    newcomers: bool


class SetRules(Tagged, frozen=True):
    rules: Rules


class GoOn(Tagged, frozen=True):
    """Stop waiting for whoever is away, or at a showdown."""


class WaitLonger(Tagged, frozen=True):
    pass


class PlayFor(Tagged, frozen=True):
    """End the time of the seat that is to move."""

    answers: Bytes32


class Rematch(Tagged, frozen=True):
    pass


class HandOver(Tagged, frozen=True):
    """At a party, let this person run the table. The host's own name gives it to the keyboard."""

    name: Name


class Identify(Tagged, frozen=True):
    """Say whether a newcomer is the absent regular whose name they gave."""

    name: Name
    same_person: bool


class Close(Tagged, frozen=True):
    how: Literal["pause", "end"]


LobbyOrder = Begin | AddBot | SetOptions | SetRules
Order = (
    LobbyOrder
    | Remove
    | LetBack
    | Admit
    | GoOn
    | WaitLonger
    | PlayFor
    | HandOver
    | Identify
    | Rematch
    | Close
)
Contribution = Commit | Reveal | DealPart
Duty = Contribution | Saved | Deciding
Request = Play | Declare | Leave | Decline | Ready | Skip | Say | Rename | Again | SitDown | Order

JoiningClient = Pair | Confirm | Join | GivenBack
JoiningHost = Challenge | Pair | Confirm | CodeNeeded | GiveBack | Welcome | Goodbye
FromClient = Ping | Duty | Request
FromHost = Ping | Status | Details | Recorded | Answer | Said | Goodbye
