"""One person at one table: a session, and what only this program knows about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from client.net.state import ConnectionState
from client.session.session import Session
from client.storage.summary import Summary
from client.ui.view import Stage
from protocol.fair.ledger import Ledger
from protocol.game.cards import Card
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.wire.messages import Person, Wait


class PhoneSeats(Protocol):
    """The seats that this laptop lends."""

    @property
    def address(self) -> str | None:
        """Of the page, once it is open."""

    @property
    def names(self) -> list[str]:
        """Those who are at the table through it."""

    def open(self) -> None: ...


@dataclass(frozen=True)
class Setup:
    """What only this computer knows about the table."""

    solo: bool = False
    """Against bots, with no network."""
    code: str | None = None
    last_rules: Rules | None = None
    notice: str = ""
    """For the lobby."""
    warning: str = ""
    """Told as news, on arriving."""
    unattended: bool = False
    """Nobody is playing here, so the program only logs, and ends with the game."""
    spoken: bool = False
    """Everything in whole sentences, as plain mode needs it."""
    phones: PhoneSeats | None = None
    lent: bool = False
    """The person is at a browser, and this is someone else's laptop."""
    past: tuple[Summary, ...] = ()
    """This table's games from before this sitting."""
    tips_off: Callable[[], object] | None = None
    """Given in someone's first game, and called when they have had enough tips."""


class Sitting:
    def __init__(
        self,
        session: Session,
        setup: Setup,
        clock: Callable[[], float],
        way: ConnectionState | None = None,
    ) -> None:
        self.connection_state = way or ConnectionState()
        self.games = {game.game: game for game in setup.past}
        self.tips: dict[str, str] | None = {} if setup.tips_off else None
        """Each tip that has been given, with the moment at which it was."""
        self.session, self.setup, self.clock = session, setup, clock
        self.quitting: Literal["now", "after the reveal", "for the new table"] | None = None
        self.last_showdown_ends: float | None = None
        """The host has no reason to pause after a game's last hand, so the screen does."""

    @property
    def ledger(self) -> Ledger:
        """Only for when there is a game."""
        assert self.session.ledger
        return self.session.ledger

    @property
    def in_lobby(self) -> bool:
        """By the host's word. The stage is also `lobby` for someone who missed the last game."""
        return self.session.status is not None and self.session.status.game is None

    @property
    def moment(self) -> str:
        ledger, stage = self.session.ledger, self.stage
        return f"{stage} {ledger.position_hash.hex() if ledger and stage != 'lobby' else ''}"

    @property
    def page(self) -> str | None:
        return self.setup.phones.address if self.setup.phones else None

    @property
    def dependants(self) -> list[str]:
        return self.setup.phones.names if self.setup.phones else []

    @property
    def people(self) -> tuple[Person, ...]:
        return self.session.status.people if self.session.status else ()

    @property
    def watching(self) -> bool:
        """Whether we have no seat in the next game."""
        return self.session.me is None or self.session.me.role == "watcher"

    @property
    def pace(self) -> float:
        return self.session.status.pace if self.session.status else 0.0

    @property
    def wait(self) -> Wait:
        """Whom the table waits for. With no seats, for nobody."""
        status = self.session.status
        return (status.wait if status else None) or Wait("turn", (), None)

    @property
    def time_left(self) -> float | None:
        ends = self.session.wait_ends if self.session.online else math.inf
        if self.stage == "showdown":
            ends = min(ends, self.last_showdown_ends or math.inf)
        return None if ends == math.inf else max(0.0, ends - self.clock())

    @property
    def is_host(self) -> bool:
        return self.session.player.hosts

    @property
    def rules(self) -> Rules:
        """From the record during a game, since the host does not sign its status."""
        session = self.session
        if session.ledger and self.stage != "lobby":
            return session.ledger.rules
        return session.status.rules if session.status else Rules()

    @property
    def record_path(self) -> Path | None:
        record = self.session.record
        return record.writer.path if record and record.writer else None

    @property
    def exit_code(self) -> int:
        return int(self.stage == "broken" or (self.setup.unattended and self.session.seat.asked))

    @property
    def assists(self) -> bool:
        return bool(self.session.status and self.session.status.assists)

    @property
    def hand(self) -> Hand | None:
        return self.session.ledger.hand if self.session.ledger else None

    @property
    def held(self) -> list[Card]:
        """The player's own cards, in their places."""
        hand, seat = self.hand, self.session.seat_number
        return hand.cards.get(seat, []) if hand and seat is not None else []

    @property
    def stage(self) -> Stage:
        record, status = self.session.record, self.session.status
        if record and record.audit.broken:
            return "broken"
        if self.session.asked:
            return "question"
        if not (record and status and status.game == record.ledger.id):
            return "lobby"
        match record.ledger.phase:
            case "ended":
                return "showdown" if self.clock() < (self.last_showdown_ends or 0) else "end"
            case "between" if record.ledger.story.outcome:
                return "showdown"
            case "play":
                return "play"
        return "shuffle"

    @property
    def done(self) -> bool:
        """Whether the program should exit."""
        session, record = self.session, self.session.record
        just_ended = record and record.over and not session.games.is_old
        if (just_ended or self.exit_code) and (self.quitting or self.setup.unattended):
            return True
        if self.quitting == "after the reveal" and record and session.online:
            return session.seat_number in record.ledger.game.gone
        return self.quitting is not None and (session.settled or not session.online)
