"""What the host knows about one person or bot at its table."""

import enum
from typing import Literal

from msgspec import Struct, field

from host.presence import Presence
from protocol.wire import limits
from protocol.wire.compat import Peer
from protocol.wire.limits import RateLimit
from protocol.wire.messages import Role

Browser = Literal["phone", "screen"]
"""What a member plays or watches on, if this very laptop runs their seat."""


class Consent(enum.Enum):
    """Whether a member has agreed to the game that they were dealt into."""

    GIVEN = enum.auto()
    """The usual case: their program saw no reason to ask them."""
    DECIDING = enum.auto()
    """Their program is asking them, so the first shuffle waits."""
    DECLINED = enum.auto()
    """They said no, or did not answer in time, and were taken out of the game."""


class Progress(Struct):
    """How far a member has got with the current game. Each game starts with a new one."""

    consent: Consent = Consent.GIVEN
    showdowns_seen: int = 0
    """The number of the last hand whose showdown they have seen enough of."""
    has_whole_record: bool = False
    wants_another_game: bool = False


class Member(Struct, eq=False):
    """A member is known by their key. Their name is only a label, and they can change it."""

    key: bytes
    name: str
    role: Role
    """What they will be in the next game."""
    seat: int | None = None
    """Their seat number, if they were dealt into the current game."""
    patient: bool = False
    """Whether a showdown waits for them as long as a turn would, as a screen reader needs."""
    browser: Browser | None = None
    program: Peer = field(default_factory=Peer)
    presence: Presence = field(default_factory=Presence)
    progress: Progress = field(default_factory=Progress)
    chat_limit: RateLimit = field(default_factory=lambda: RateLimit(*limits.CHAT_LINES))
