"""Whom the table is waiting for, and until when.

A step is one round of a shuffle, one whole turn, or the pause after a showdown.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from host.game.dealer import Dealer
from host.roster import Member, Roster
from host.saved import Options
from protocol.wire import limits
from protocol.wire.messages import Wait, WaitReason

_BOTS_SHOWDOWN_PACES = 4
# Coming back restarts a seat's time. This bounds what doing so again and again can cost a step.
_LONGEST_DELAY = 2 * limits.AWAY_WAIT


class Hold(NamedTuple):
    until: float
    """When the table goes on by itself."""
    shown: Wait | None = None
    shown_until: float = math.inf


class Pacer:
    def __init__(self, dealer: Dealer, roster: Roster, options: Options) -> None:
        self._dealer, self._ledger, self._roster = dealer, dealer.ledger, roster
        self._options = options
        self.pace = options.pace
        self._step: object = None
        self._began = 0.0
        self._at_latest = 0.0
        self._cut_off = math.inf
        """When the host's player declared this step's time to be up."""
        self._resumed_at: float | None = None
        """While the table waits for everyone to be back."""
        self._all_awaited_until = 0.0
        self._paused = False

    def people_in(self) -> list[Member]:
        """Those still in the game who are not bots."""
        return [member for member in self._still_in() if member.role != "bot"]

    def resume(self, now: float) -> None:
        """Wait until everyone is back. A host with no player to say so goes on by itself."""
        self._resumed_at, self._all_awaited_until = now, now + limits.SILENCE
        self._restart(now)

    def go_on(self, now: float) -> None:
        if self._resumed_at is not None:
            self._end_resuming(now)
        elif self._ledger.phase in ("between", "commit"):
            self._cut_off = now
        for member in self._roster.seated:
            member.presence.give_up()

    def wait_longer(self, now: float) -> None:
        self._at_latest += limits.AWAY_WAIT
        for member in self._roster.seated:
            member.presence.wait_longer(now)

    def call_time(self, now: float) -> None:
        """End the turn's time for the seat to move."""
        assert self._ledger.hand
        self._cut_off = min(self._cut_off, now)
        self._roster.seated[self._ledger.hand.to_move].presence.give_up()

    def hold(self, now: float) -> Hold:
        ledger = self._ledger
        turns = ledger.hand.turns.total() if ledger.hand else 0
        step = ledger.phase, ledger.story.number, len(ledger.story.attempts), turns
        if step != self._step:
            self._step = step
            self._begin_step(now)
        if pause := self._pause(now):
            return pause
        match ledger.phase:
            case "commit" | "reveal":
                return self._for_shuffle(now)
            case "play":
                return self._for_turn(now)
            case "between" if ledger.story.outcome and self.pace:
                return self._for_showdown()
        return Hold(now)

    @property
    def resuming(self) -> bool:
        return self._resumed_at is not None

    def missing(self, now: float) -> list[Member]:
        """Someone who is out may have gone home, but may also hold entries that the disk lost."""
        seats = self._roster.seated if now < self._all_awaited_until else self._still_in()
        return [m for m in seats if not (m.presence.here or m.presence.removed)]

    def hold_for_returns(self, now: float) -> Hold | None:
        if self._resumed_at is not None:
            missing = self.missing(now)
            unattended = self._roster.host.role == "watcher"
            until = self._resumed_at + limits.AWAY_WAIT if unattended else math.inf
            if missing and now < until:
                sooner = self._all_awaited_until if now < self._all_awaited_until else until
                return Hold(sooner, _wait("resuming", missing), until)
            self._end_resuming(now)
        return None

    def _pause(self, now: float) -> Hold | None:
        people = self.people_in()
        was_paused, self._paused = (
            self._paused,
            bool(people) and not any(m.presence.here for m in people),
        )
        if self._paused:
            return Hold(math.inf, _wait("paused", people))
        if was_paused:
            self._restart(now)
        return None

    def _for_shuffle(self, now: float) -> Hold:
        awaited = [self._roster.seated[seat] for seat in self._dealer.awaited()]
        awaited = [m for m in awaited if self._dealer.in_play(m.seat) or not m.deciding]
        here = [
            max(self._began, m.presence.since) + limits.SHUFFLE_WAIT
            for m in awaited
            if m.presence.here
        ]
        away = [
            m for m in awaited if m.presence.at(now) == "awaited" and self._dealer.in_play(m.seat)
        ]
        until = min(self._at_latest, max([now, *here, *(m.presence.until for m in away)]))
        if away:
            return Hold(until, _wait("away", away), until)
        deciding = [m for m in awaited if m.presence.here and m.deciding]
        if deciding:
            until = max(until, min(self._cut_off, self._began + limits.AWAY_WAIT))
            return Hold(until, _wait("showdown", deciding), until)
        return Hold(until)

    def _for_turn(self, now: float) -> Hold:
        assert self._ledger.hand
        member = self._roster.seated[self._ledger.hand.to_move]
        turn_time = self._options.turn_time or math.inf
        at_latest = self._at_latest + turn_time
        if not self._dealer.in_play(member.seat) or member.presence.at(now) == "away":
            return Hold(self._began + self.pace)
        if not member.presence.here:
            until = min(at_latest, member.presence.until)
            return Hold(until, _wait("away", [member]), until)
        if member.key in self._roster.bots:
            return Hold(math.inf)  # It always moves, and a clock would cost everyone a status.
        until = min(at_latest, self._cut_off, max(self._began, member.presence.since) + turn_time)
        shown = _wait("turn", [member]) if until < math.inf else None
        return Hold(until + limits.GRACE, shown, until)

    def _for_showdown(self) -> Hold:
        story, seated = self._ledger.story, self._roster.seated
        assert story.outcome
        # With only bots left, the last people to go out keep nobody waiting.
        people = self.people_in()
        audience = people or [seated[s] for s in story.outcome.out if seated[s].role == "person"]
        reading = [m for m in audience if m.presence.here and m.ready_for < story.number]
        patience = max(self._options.turn_time or math.inf, limits.SHOWDOWN_WAIT)
        waits = [patience if m.patient and people else limits.SHOWDOWN_WAIT for m in reading]
        if self._options.alone and reading:
            waits = [math.inf]
        if not audience:
            waits = [min(_BOTS_SHOWDOWN_PACES * self.pace, limits.SHOWDOWN_WAIT)]
        until = min(self._cut_off, self._began + max(waits, default=0))
        return Hold(until, _wait("showdown", reading), until)

    def _still_in(self) -> list[Member]:
        game = self._ledger.game
        return [self._roster.seated[seat] for seat in game.seats_in if seat not in game.departed]

    def _begin_step(self, now: float) -> None:
        self._began, self._at_latest, self._cut_off = now, now + _LONGEST_DELAY, math.inf

    def _end_resuming(self, now: float) -> None:
        self._resumed_at, self._all_awaited_until = None, 0.0
        self._begin_step(now)

    def _restart(self, now: float) -> None:
        self._begin_step(now)
        for member in self._roster.seated:
            member.presence.expect(now)


def _wait(reason: WaitReason, members: Sequence[Member]) -> Wait:
    return Wait(reason, tuple(m.seat for m in members if m.seat is not None), None)
