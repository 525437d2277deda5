"""Who runs the table at a party, where nobody sits at the laptop.

The leader is one of the people who play from this laptop's own phones, and may give the orders that
are otherwise the host's. The laptop's keyboard can give them too, whoever leads.

    Vacant  --a phone sits down-->  Leading  --the leader disconnects-->  Missing
    Missing --they come back-->     Leading
    Missing --they have left for good, or a minute has passed-->  Vacant

The job can be handed to someone from any state, and the keyboard can take it from any state.
"""

from msgspec import Struct

from host.member import Member
from host.refusal import Refusal
from host.roster import Roster
from protocol.support.text import called
from protocol.wire.limits import AWAY_WAIT


class Vacant(Struct, frozen=True):
    """The job goes to whoever has been seated longest, as soon as there is someone."""


class Leading(Struct, frozen=True):
    key: bytes


class Missing(Struct, frozen=True):
    key: bytes
    since: float


class AtTheKeyboard(Struct, frozen=True):
    """No phone runs the table. A table that is not a party always stays in this state."""


class Leadership:
    """Follows the states above."""

    def __init__(self, roster: Roster, *, party: bool) -> None:
        self._roster = roster
        self._party = party
        self._state: Vacant | Leading | Missing | AtTheKeyboard = AtTheKeyboard()
        if party:
            self._state = Vacant()

    @property
    def key(self) -> bytes | None:
        """The leader's key, if a phone has the job."""
        return self._state.key if isinstance(self._state, Leading | Missing) else None

    def could_lead(self, member: Member) -> bool:
        return self._party and member.browser == "phone" and member.presence.here

    def await_return(self, key: bytes | None, now: float) -> None:
        """Keep the job for the person who had it before the table was reopened."""
        if key and self._party:
            self._state = Missing(key, now)

    def hand_to(self, member: Member) -> None:
        if member is self._roster.host:
            self._state = AtTheKeyboard()
        elif self.could_lead(member):
            self._state = Leading(member.key)
        else:
            raise Refusal(
                f"{called(member.name)} can't run the table. Choose someone who is playing "
                "on a phone at this party."
            )

    def has_left(self, member: Member) -> None:
        """Note that a member is not coming back, so that nobody waits a minute for them."""
        if member.key == self.key:
            self._state = Vacant()

    def update(self, now: float) -> None:
        """Make whatever transitions the roster and the time call for."""
        state = self._state
        if isinstance(state, Leading | Missing):
            leader = self._roster.members.get(state.key)
            if leader and leader.presence.here:
                self._state = Leading(state.key)
            elif isinstance(state, Leading):
                self._state = Missing(state.key, now)
            elif now - state.since >= AWAY_WAIT:
                self._state = Vacant()
        if isinstance(self._state, Vacant):
            # The roster is in the order in which people came.
            for member in self._roster.players():
                if self.could_lead(member):
                    self._state = Leading(member.key)
                    break
