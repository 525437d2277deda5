"""The people who have played at a table, whether or not they are here now.

A person is known by their key, and a new laptop or phone means a new key. When a newcomer gives the
name of an absent regular, whoever runs the table is asked whether it is the same person. A yes is
only that person's word, so it carries over games and wins, and never money or admission.
"""

from host.member import Member
from host.refusal import Refusal
from host.roster import Roster
from host.saved import SavedRegulars
from protocol.support.text import called, comparable, fit_name

_MOST_REGULARS = 250
_MOST_LINKS = 64


class Regulars:
    """When either list is full, its oldest entry is forgotten."""

    def __init__(self, roster: Roster, saved: SavedRegulars) -> None:
        self.links = saved.links
        """Each key that was said to be an earlier one's person, with that earlier key."""
        self._roster = roster
        self._names = dict(saved.names)
        """The name that each key last played under, with the most recent player last."""
        self._questions: dict[bytes, bytes] = {}
        """The key of each newcomer who has not been asked about, with the regular they may be."""

    def to_saved(self) -> SavedRegulars:
        return SavedRegulars(tuple(self._names.items()), self.links)

    def note_players(self, players: list[Member]) -> None:
        for player in players:
            if player.role != "bot":
                self._names.pop(player.key, None)
                self._names[player.key] = player.name
        self._names = dict(list(self._names.items())[-_MOST_REGULARS:])

    def name_for(self, key: bytes, wanted: str) -> str:
        """The name to seat a key under. A regular never takes the name of another regular."""
        if key in self._names and self._find(wanted, other_than=key):
            return self._names[key]
        return wanted

    def note_arrival(self, member: Member, wanted: str) -> None:
        """Raise the question, if a newcomer has asked for an absent regular's name."""
        if member.key in self._names or member.role == "bot" or member.browser == "screen":
            return
        regular = self._find(wanted, other_than=member.key)
        if regular and not self._is_here(regular):
            self._questions[member.key] = regular

    def note_departure(self, member: Member) -> None:
        self._questions.pop(member.key, None)

    def may_be(self, member: Member) -> str | None:
        """The name of the absent regular whom this member may be, while that is in question."""
        regular = self._questions.get(member.key)
        if regular is None or self._is_here(regular):
            return None
        return self._names.get(regular)

    def answer(self, member: Member, *, same_person: bool) -> str | None:
        """Settle the question about a member. After a yes, returns the name that is theirs."""
        name = self.may_be(member)
        if name is None:
            raise Refusal(f"There is no longer a question about who {called(member.name)} is.")
        regular = self._questions.pop(member.key)
        if not same_person:
            return None
        self.links = (*self.links, (member.key, regular))[-_MOST_LINKS:]
        del self._names[regular]
        self._names[member.key] = name
        return name

    def _find(self, name: str, other_than: bytes) -> bytes | None:
        """The key of the regular who most recently played under this name."""
        wanted = comparable(fit_name(name))
        for key, their_name in reversed(self._names.items()):
            if key != other_than and comparable(their_name) == wanted:
                return key
        return None

    def _is_here(self, key: bytes) -> bool:
        member = self._roster.members.get(key)
        return member is not None and member.presence.here
