"""Who is at the table: players, bots, watchers and those waiting for the next game."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from host.presence import Presence
from host.refusal import Refusal, TurnedAway
from host.saved import HouseBot
from protocol.fair.entries import Entrant
from protocol.fair.keys import Key
from protocol.game.rules import MAX_SEATS, NEWER_RULES, Rules
from protocol.support.text import called, comparable, fit_name, listed
from protocol.wire import limits
from protocol.wire.limits import RateLimit
from protocol.wire.messages import Person, Role

BOT_NAMES = ("Bolt", "Cog", "Dynamo", "Fuse", "Gizmo", "Piston", "Rivet", "Sprocket", "Widget")

# Players who leave may stay to watch, game after game, but a status can't list many more than this.
_MOST_MEMBERS = 2 * MAX_SEATS + limits.WATCHERS + 1
_ENOUGH_WATCHERS = f"This table already has its {limits.WATCHERS} watchers."


@dataclass(eq=False)
class Member:
    key: bytes
    name: str
    role: Role
    seat: int | None = None
    patient: bool = False
    knows: tuple[str, ...] = NEWER_RULES
    """The extensions that its program announced."""
    presence: Presence = field(default_factory=Presence)
    ready_for: int = 0
    """The last hand whose showdown it has seen enough of."""
    has_saved: bool = False
    again: bool = False
    """It has said, since the last game, that it would play another."""
    deciding: bool = False
    """Its person is being asked whether to play this game."""
    may_read: int | None = None
    """How much of the record it is still sent, once it has been removed."""
    chat: RateLimit = field(default_factory=lambda: RateLimit(*limits.CHAT_LINES))


def unknown_to(extensions: tuple[str, ...], rules: Rules) -> str | None:
    """One of these rules that a program can't play, if there is any."""
    return next((it for token, it in rules.newer_rules().items() if token not in extensions), None)


class Roster:
    def __init__(self, host: Member) -> None:
        self.host = host
        self.members = {host.key: host}
        self.seated: list[Member] = []
        """By seat number, during a game."""
        self.bots: dict[bytes, HouseBot] = {}
        """The bots that this host runs, by public key."""

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self.members.values()))

    def players(self) -> list[Member]:
        """Everyone who has a seat in the next game."""
        return [member for member in self if member.role != "watcher"]

    def people(self) -> tuple[Person, ...]:
        return tuple(
            Person(m.name, m.role, m.seat, m.presence.here, m is self.host)
            for m in self.members.values()
            if not m.presence.removed
        )

    def named(self, name: str) -> Member:
        for member in self:
            if comparable(member.name) == comparable(name) and not member.presence.removed:
                return member
        raise Refusal(f"Nobody at this table is called {called(fit_name(name))}.")

    def check_all_can_play(self, rules: Rules) -> None:
        lacking = {member: lacks for member in self if (lacks := unknown_to(member.knows, rules))}
        if lacking:
            names = [called(member.name) for member in lacking]
            who = listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} others"])
            raise Refusal(
                f"{who} can't play {next(iter(lacking.values()))} without a newer thirtyone. "
                "The rules stay as they were."
            )

    def admit(self, key: bytes, name: str, role: Role) -> Member:
        if reason := self._no_room_for(role):
            advice = "" if self._no_room_for("watcher") else " You can still join with --watch."
            raise TurnedAway(reason + advice)
        self.members[key] = Member(key, self._unused_name(name), role)
        return self.members[key]

    def free_name(self, name: str) -> None:
        """After a game, someone who is gone no longer needs their name. It may be their own."""
        for member in self.seated:
            kept = member.presence.here or member is self.host or member.key in self.bots
            if comparable(member.name) == comparable(fit_name(name)) and not kept:
                self.drop(member)

    def add_bot(self, secret: bytes) -> None:
        if reason := self._no_room_for("bot"):
            raise Refusal(reason)
        bot = self.admit(Key(secret).public, BOT_NAMES[len(self.bots) % len(BOT_NAMES)], "bot")
        self.bots[bot.key] = HouseBot(bot.name, secret)

    def let_watch(self, member: Member) -> None:
        """Give up a member's seat in the next game."""
        if member.seat is None and member is not self.host and self._watchers() >= limits.WATCHERS:
            raise Refusal(_ENOUGH_WATCHERS)
        member.role = "watcher"

    def come_back(self, member: Member, role: Role) -> None:
        """Someone who stopped playing, and has joined again to play, gets a seat next time."""
        if member.role == "watcher" and member is not self.host and not self._no_room_for(role):
            member.role = role

    def sit_down(self, member: Member) -> None:
        if member.role == "watcher":
            if reason := self._no_room_for("person"):
                raise Refusal(reason)
            member.role = "person"

    def rename(self, member: Member, wanted: str) -> None:
        name = fit_name(wanted)
        if any(comparable(it.name) == comparable(name) for it in self if it is not member):
            raise Refusal(f"Someone here is already called {called(name)}.")
        member.name = name

    def keeps_place(self, member: Member) -> bool:
        """Whether a member stays on the roster without a connection."""
        return member.seat is not None or member is self.host or member.key in self.bots

    def drop(self, member: Member) -> None:
        if self.members.get(member.key) is member:
            del self.members[member.key]
        self.bots.pop(member.key, None)

    def seat(self, seats: tuple[Entrant, ...]) -> None:
        """Take the seating from a game's first entry. After a resume, most are new to us."""
        for number, seat in enumerate(seats):
            stranger = Member(seat.key, seat.name, "bot" if seat.bot else "person")
            member = self.members.setdefault(seat.key, stranger)
            member.seat, member.ready_for, member.has_saved = number, 0, False
            member.deciding = member.again = False
            self.seated.append(member)

    def unseat(self) -> None:
        """Back to the lobby, with those who are still here."""
        for member in self.seated:
            member.seat = None
            if member.presence.removed or not (member.presence.here or self.keeps_place(member)):
                self.drop(member)
        self.seated = []

    def _watchers(self) -> int:
        return sum(m.role == "watcher" and m.seat is None for m in self if m is not self.host)

    def _no_room_for(self, role: Role) -> str | None:
        if role == "watcher" and self._watchers() >= limits.WATCHERS:
            return _ENOUGH_WATCHERS
        if role != "watcher" and len(self.players()) >= MAX_SEATS:
            return f"All {MAX_SEATS} seats are taken."
        return "This table is full." if len(self.members) >= _MOST_MEMBERS else None

    def _unused_name(self, wanted: str) -> str:
        taken = {comparable(member.name) for member in self}
        suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
        names = (fit_name(wanted, suffix) for suffix in suffixes)
        return next(name for name in names if comparable(name) not in taken)
