"""Everything about a table that is not in the record: who is there, and what it is waiting for.

The host builds a `TableStatus`, and each client gets one back. On the way it travels as the
messages that the peer's version understands, and only `compat.py` knows about those.
"""

import math
from typing import Literal

from msgspec import Struct

from protocol.game.rules import Rules
from protocol.wire.roles import Role

WaitingFor = Literal["turn", "away", "consent", "showdown", "paused", "resuming"]
"""Why the table is not going on:

turn      a player's clock is running
away      a player who is needed has lost their connection
consent   a player is being asked whether to play this game
showdown  players are looking at the last hand's cards
paused    none of the people in the game is connected
resuming  the host has restarted, and not everyone is back
"""


class Attendee(Struct, frozen=True):
    """One person or bot at the table."""

    id: bytes
    """Stays the same for as long as they are at the table. The name is only a label."""
    name: str
    role: Role
    seat: int | None
    """Their seat number, if they were dealt into the current game."""
    here: bool
    """Whether they are connected."""
    host: bool
    key: bytes | None = None
    """The key that they sign with, if the host has told it."""
    wants_another_game: bool = False
    claims_lost_entries: bool = False
    """They say that they hold more of a resumed game than the host does, but can't show it."""
    leads: bool = False
    """Whether they run the table from their phone, at a party."""
    may_lead: bool = False
    may_be: str | None = None
    """The name of an absent regular whom they may be, until someone says whether they are."""


class Waiting(Struct, frozen=True):
    """The seats that the table is waiting for, and why."""

    reason: WaitingFor
    seats: tuple[int, ...]
    until: float = math.inf
    """When the wait runs out, by the clock of the computer that holds this value."""


class TableStatus(Struct, frozen=True, kw_only=True):
    """The table at one moment. Each status replaces the one before, and none is signed."""

    game: bytes | None
    """The id of the current game, or None in the lobby."""
    rules: Rules
    people: tuple[Attendee, ...]
    addresses: tuple[str, ...]
    """Where others can reach the table, best first."""
    starts_at: int | None
    """The number of players at which the game starts by itself."""
    pace: float
    """The seconds that a bot should take over a turn."""
    assists: bool
    """Whether hints and reminders are allowed."""
    wait: Waiting | None
    closed_to_newcomers: bool
    removed: tuple[str, ...]
    """The names of the people whom the host has removed."""
    games_begun: int
    bot_level: str | None
    """None if the host does not tell its options, in which case `turn_time` is unknown too."""
    turn_time: float | None
    name: str | None = None
    """The table's name, if the host gave it one so that it can be opened again."""
    is_last_game: bool = False
    """Whether the table closes after the current or coming game."""
    first_of_evening: int = 1
    """The number of this evening's first game."""
    same_people: tuple[tuple[bytes, bytes], ...] = ()
    """Each key that was said to be the same person as an earlier key, with the earlier key."""

    @property
    def players(self) -> list[Attendee]:
        """Everyone who has a seat in the next game."""
        return [person for person in self.people if person.role != "watcher"]

    def person(self, name: str) -> Attendee | None:
        return next((person for person in self.people if person.name == name), None)

    def is_waiting_for(self, *reasons: WaitingFor) -> bool:
        return self.wait is not None and self.wait.reason in reasons
