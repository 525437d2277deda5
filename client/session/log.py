"""What only this client knows of a game: when it was connected, what it sent, what the clock did.

Nobody signs it, so it changes no verdict. It tells an accident from being left out.
"""

import math
from typing import Literal

from client.storage.saved import Contribution, Excuse, LogFile, LogLine
from protocol.fair import entries
from protocol.fair.ledger import Ledger
from protocol.wire.limits import SILENCE


class ClientLog:
    """Follows one sitting, and writes to the account of whichever game is on."""

    def __init__(self, file: LogFile) -> None:
        self._file = file
        self.notes = file.read()
        self._sat = file.date()
        self._heard = self.notes[-1].at if self.notes else self._sat
        self._absence: Excuse = "stopped"
        self._absent_for = 0.0
        self._back_at = -math.inf
        self._catching_up = False
        self._sent_at: float | None = None

    def turn_to(self, file: LogFile) -> None:
        self._file, self.notes, self._sent_at = file, [], None
        self._write(LogLine(self._sat, "sat"))
        self._write(LogLine(self._file.date(), "connected"))

    def connected(self) -> None:
        self._come_back()
        self._write(LogLine(self._file.date(), "connected"))

    def heard(self) -> None:
        # A program that was suspended finds its connection dead only after reading what is left.
        if self._file.date() - self._heard > SILENCE and not self._catching_up:
            self._absence = "offline"
            self._come_back()
        self._heard = self._file.date()

    def caught_up(self) -> None:
        self._catching_up = False

    def disconnected(self, *, turned_away: bool) -> None:
        self._absence = "turned-away" if turned_away else "offline"
        self._write(LogLine(self._heard, "disconnected", why=self._absence))

    def sent(
        self, what: Literal["sent", "chose", "clock"], hand: int, part: Contribution | None
    ) -> None:
        self._sent_at = self._file.date() if part else self._sent_at
        self._write(LogLine(self._file.date(), what, hand, part))

    def follow(
        self, entry: entries.Entry, ledger: Ledger, seat: int, *, asked: bool
    ) -> LogLine | None:
        """A note of why, if this entry goes on without our part."""
        if isinstance(entry, entries.Left | entries.Removed):
            return None
        now, sent_at, self._sent_at = self._file.date(), self._sent_at, None
        if (part := _left_out(entry, ledger, seat)) is None:
            return None
        why: Excuse = "hurried"
        seconds = None
        if asked:
            why = "undecided"
        elif self._catching_up and now - self._back_at < SILENCE:
            why, seconds = self._absence, self._absent_for
        elif sent_at is not None:
            why, seconds = "ignored", max(0.0, now - sent_at)
        note = LogLine(now, "left-out", ledger.story.number, part, why, seconds)
        if any((n.hand, n.part, n.why) == (note.hand, part, why) for n in self.notes[-20:]):
            return None
        return self._write(note)

    def _come_back(self) -> None:
        now = self._file.date()
        # A connection that fails again at once is the same absence.
        earlier = self._absent_for if self._heard - self._back_at < SILENCE else 0.0
        self._absent_for = earlier + max(0.0, now - self._heard)
        self._heard = self._back_at = now
        self._catching_up = True

    def _write(self, note: LogLine) -> LogLine:
        self.notes.append(note)
        self._file.append(note)
        return note


def _left_out(entry: entries.Entry, ledger: Ledger, seat: int) -> Contribution | None:
    story = ledger.story
    match entry:
        case entries.Commitments() if ledger.may_contribute(seat):
            return None if seat in story.attempt.commitments else "commitment"
        case entries.Void(missing=missing) if seat in missing:
            return "seed"
        case entries.Moved(signature=None) | entries.Discarded(signature=None):
            follows_on = isinstance(entry, entries.Discarded) and story.steps[-2].imposed
            if entry.seat == seat and ledger.game.plays_on(seat) and not follows_on:
                return "move"
    return None
