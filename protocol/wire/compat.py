"""Playing with programs of other versions. No other module needs to know what they lack.

Every version speaks the same basic protocol, and names in its `Hello` the extensions that it has as
well. `Peer` turns those names into questions that the rest of the code can ask.

A `TableStatus` travels as two messages. `Status` has what the first release could read, and it can
never gain a field, because that release refuses unknown ones. `Details` has the rest, and goes only
to peers that asked for it. Both name people by their names, and neither has a way to say that the
table is waiting for someone's consent, so `StatusReader` has to work those things out again.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from protocol.fair.ledger import Ledger
from protocol.game.rules import NEWER_RULES, Rules
from protocol.wire import messages as m
from protocol.wire.status import Attendee, TableStatus, Waiting

_CONSENT = "consent"
_RESTORE = "restore"
_DETAILS = "details"
_LOBBY = "lobby"
_PARTY = "party"
_REGULARS = "regulars"

EXTENSIONS = (_CONSENT, _RESTORE, _DETAILS, _LOBBY, _PARTY, _REGULARS, *NEWER_RULES)
"""What this program announces: every extension, and every newer house rule that it can play."""

_EXTENSION_NEEDED: dict[type, str] = {
    m.Deciding: _CONSENT,
    m.Decline: _CONSENT,
    m.GiveBack: _RESTORE,
    m.Details: _DETAILS,
    m.Rename: _LOBBY,
    m.Again: _LOBBY,
    m.SetOptions: _LOBBY,
    m.HandOver: _PARTY,
    m.Identify: _REGULARS,
}


class Peer(Struct, frozen=True):
    """What the program at the other end of a connection can do."""

    extensions: tuple[str, ...] = EXTENSIONS

    def understands(self, message_type: type) -> bool:
        needed = _EXTENSION_NEEDED.get(message_type)
        return needed is None or needed in self.extensions

    def unknown_rule(self, rules: Rules) -> str | None:
        """The first of these house rules that the peer can't play, if there is one."""
        for extension, rule in rules.newer_rules().items():
            if extension not in self.extensions:
                return rule
        return None

    @property
    def rejoins_with_its_current_role(self) -> bool:
        """Whether a client's `Join` says what its person wants now.

        The first release repeats the role that it started with, even after its person has left.
        """
        return _CONSENT in self.extensions

    @property
    def lets_guests_sit_down(self) -> bool:
        """Whether a host accepts `SitDown` from anyone but its own player."""
        return _LOBBY in self.extensions


def status_message(status: TableStatus, now: float) -> m.Status:
    """The part of a status that every version understands."""
    return m.Status(
        game=status.game,
        rules=status.rules,
        people=tuple(
            m.Person(person.name, person.role, person.seat, person.here, person.host)
            for person in status.people
        ),
        addresses=status.addresses,
        starts_at=status.starts_at,
        pace=status.pace,
        assists=status.assists,
        wait=_wait_message(status.wait, now) if status.wait else None,
    )


def details_message(status: TableStatus) -> m.Details:
    """The rest of a status. The sender fills in `you` for each client."""
    keys = {}
    if status.game is None:  # Names change only in the lobby, so only there are keys needed.
        keys = {person.name: person.key for person in status.people if person.key}
    return m.Details(
        closed=status.closed_to_newcomers,
        removed=status.removed,
        doubted=tuple(person.name for person in status.people if person.claims_lost_entries),
        again=tuple(person.name for person in status.people if person.wants_another_game),
        games=status.games_begun,
        level=status.bot_level or "",
        turn_time=status.turn_time,
        keys=keys,
        leader=next((person.name for person in status.people if person.leads), None),
        may_lead=tuple(person.name for person in status.people if person.may_lead),
        table=status.name,
        last_game=status.is_last_game,
        first_tonight=status.first_of_evening,
        may_be={person.name: person.may_be for person in status.people if person.may_be},
        same=status.same_people,
    )


def _wait_message(wait: Waiting, now: float) -> m.Wait:
    # Clocks differ between computers, so a deadline travels as the seconds that are left.
    seconds = None if wait.until == math.inf else max(0.0, wait.until - now)
    return m.Wait("showdown" if wait.reason == "consent" else wait.reason, wait.seats, seconds)


class StatusReader:
    """Puts a host's `Status` and `Details` messages together again, across reconnections."""

    def __init__(self) -> None:
        self.status: TableStatus | None = None
        """The latest status, which may be from an earlier connection."""
        self._message: m.Status | None = None
        self._received_at = 0.0
        self._details = m.Details()
        self._shuffling = False

    def reconnected(self) -> None:
        """Forget the last connection's messages, so that old and new ones are never mixed."""
        self._message = None
        self._details = m.Details()

    @property
    def own_name(self) -> str | None:
        """What the host calls this client now. A host that does not say never changes a name."""
        return self._details.you

    def read(
        self, message: m.Status | m.Details, ledger: Ledger | None, now: float
    ) -> TableStatus | None:
        """Take a message. Returns the new status, or None until this connection has sent one."""
        self.follow_record(ledger)
        same_people = False
        if isinstance(message, m.Details):
            self._details = message
        else:
            same_people = self._message is not None and self._message.people == message.people
            self._message = message
            self._received_at = now
        if self._message is None:
            return None
        if same_people and self.status:  # This is usual in play, and saves much at a large table.
            people = self.status.people
        else:
            people = self._attendees(self._message.people, self._details)
        self.status = self._combine(self._message, self._details, people)
        return self.status

    def follow_record(self, ledger: Ledger | None) -> None:
        """Keep up with the client's record. In a shuffle, a wait for a "showdown" means consent."""
        shuffling = ledger is not None and ledger.phase == "commit"
        if shuffling != self._shuffling:
            self._shuffling = shuffling
            if self.status and self._message:
                self.status = replace(self.status, wait=self._waiting(self._message.wait))

    def _combine(
        self, message: m.Status, details: m.Details, people: tuple[Attendee, ...]
    ) -> TableStatus:
        return TableStatus(
            game=message.game,
            rules=message.rules,
            people=people,
            addresses=message.addresses,
            starts_at=message.starts_at,
            pace=message.pace,
            assists=message.assists,
            wait=self._waiting(message.wait),
            closed_to_newcomers=details.closed,
            removed=details.removed,
            games_begun=details.games,
            bot_level=details.level or None,
            turn_time=details.turn_time,
            name=details.table,
            is_last_game=details.last_game,
            first_of_evening=details.first_tonight,
            same_people=details.same,
        )

    def _waiting(self, wait: m.Wait | None) -> Waiting | None:
        if wait is None:
            return None
        until = math.inf if wait.seconds is None else self._received_at + wait.seconds
        if wait.reason == "showdown" and self._shuffling:
            return Waiting("consent", wait.seats, until)
        return Waiting(wait.reason, wait.seats, until)

    def _attendees(self, people: tuple[m.Person, ...], details: m.Details) -> tuple[Attendee, ...]:
        known = _KnownPeople(self.status.people if self.status else (), details.keys)
        # After a rename, `Details` comes first and already has the new name, so compare ids.
        again = {known.identify(name)[0] for name in details.again}
        leader = known.identify(details.leader)[0] if details.leader else None
        attendees = []
        for person in people:
            person_id, key = known.identify(person.name)
            attendees.append(
                Attendee(
                    id=person_id,
                    name=person.name,
                    role=person.role,
                    seat=person.seat,
                    here=person.here,
                    host=person.host,
                    key=key,
                    # An older host goes on listing someone who has quit.
                    wants_another_game=person.here and person_id in again,
                    claims_lost_entries=person.name in details.doubted,
                    leads=person_id == leader,
                    may_lead=person.name in details.may_lead,
                    may_be=details.may_be.get(person.name),
                )
            )
        return tuple(attendees)


class _KnownPeople:
    """Matches the names in a new status with the people in the status before it."""

    def __init__(self, before: tuple[Attendee, ...], keys: dict[str, bytes]) -> None:
        self._by_name = {person.name: person for person in before}
        self._by_key = {person.key: person for person in before if person.key}
        self._keys = keys

    def identify(self, name: str) -> tuple[bytes, bytes | None]:
        """The id of whoever has this name, and their key if it is known.

        Only a key can show that a new name is an old person. With no key, a new name gets a new
        id, so that a rename is reported as a departure and an arrival, and never the reverse.
        """
        key = self._keys.get(name)
        namesake = self._by_name.get(name)
        if key is None:
            return (namesake.id, namesake.key) if namesake else (name.encode(), None)
        if key in self._by_key:
            return self._by_key[key].id, key
        if namesake and namesake.key is None:
            return namesake.id, key
        return key, key
