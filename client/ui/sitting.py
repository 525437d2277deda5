"""A session as a person meets it, for the full screen and plain mode alike."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from client.session.session import Event, Session
from client.ui.words.news import Narrator, News
from client.ui.words.voice import Voice
from protocol.fair import entries
from protocol.game.cards import Card
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.wire import limits

Stage = Literal["lobby", "question", "shuffle", "play", "showdown", "end", "broken"]


@dataclass(frozen=True)
class Setup:
    """What only this computer knows about the table."""

    solo: bool = False
    """Against bots, with no network."""
    code: str | None = None
    last_rules: Rules | None = None
    notice: str = ""
    """For the lobby."""
    unattended: bool = False
    """Nobody is playing here, so the program only logs, and ends with the game."""


class Controls:
    def __init__(
        self, session: Session, setup: Setup, clock: Callable[[], float], *, spoken: bool
    ) -> None:
        self.session, self.setup, self.clock = session, setup, clock
        self.on_news: Callable[[News], None] = lambda _: None
        self.on_event: Callable[[Event], None] = lambda _: None
        self.events = 0
        """How many there have been, so that a screen can tell when to repaint."""
        self.quitting: Literal["now", "after the reveal"] | None = None
        self.last_showdown_ends: float | None = None
        """The host has no reason to pause after a game's last hand, so the screen does."""
        self._narrator = Narrator(session, clock, spoken=spoken)
        session.listener = self._hear

    @property
    def voice(self) -> Voice:
        return self._narrator.voice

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

    def _hear(self, event: Event) -> None:
        self.events += 1
        if isinstance(event, entries.Start):
            self.last_showdown_ends = None
        elif isinstance(event, entries.Finished) and self._pauses_for_showdowns():
            self.last_showdown_ends = self.clock() + limits.SHOWDOWN_WAIT
        for news in self._narrator.tell(event):
            self.on_news(news)
        self.on_event(event)

    def _pauses_for_showdowns(self) -> bool:
        status, ledger = self.session.status, self.session.ledger
        ended_by_a_hand = (
            ledger is not None and ledger.story.outcome is not None and not ledger.story.left
        )
        return ended_by_a_hand and bool(status and status.pace) and not self.voice.spoken
