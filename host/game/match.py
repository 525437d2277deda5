"""One game at the table: it goes on whenever the pacer has nobody left to wait for."""

import contextlib
import math
from collections.abc import Callable

from host.game.dealer import Dealer
from host.game.pacer import Hold, Pacer
from host.game.record import HostRecord
from host.refusal import Refusal
from host.roster import Roster
from host.saved import Options


class Match:
    def __init__(
        self,
        dealer: Dealer,
        roster: Roster,
        options: Options,
        saved_seed: Callable[[], bytes],
    ) -> None:
        self.dealer = dealer
        self.record: HostRecord = dealer.record
        self.ledger = dealer.ledger
        self.pacer = Pacer(dealer, roster, options)
        self._roster = roster
        self._saved_seed = saved_seed
        self._leaving: dict[int, bytes | None] = {}
        roster.seat(self.ledger.start.seats)

    @property
    def ended(self) -> bool:
        return self.ledger.phase == "ended"

    def check_may_sign(self) -> None:
        if self.pacer.resuming:
            raise Refusal("Nothing can be played until everyone is back, or the host goes on.")

    def leave(self, seat: int, signature: bytes | None) -> None:
        """While nothing may be signed, it is put off: whoever leaves may not stay to ask again."""
        if self.pacer.resuming:
            self._leaving[seat] = signature
        else:
            self.dealer.leave(seat, signature)

    def delivered(self, now: float) -> bool:
        """Whether the game has ended and no player can still need it from this host."""
        return self.ended and all(
            member.has_saved
            or member.presence.at(now) in ("away", "removed")
            or (not member.presence.here and member.seat in self.ledger.game.departed)
            for member in self._roster.seated
        )

    def advance(self, now: float) -> Hold:
        """Write every entry that is due, and say what the next one waits for."""
        ledger, dealer = self.ledger, self.dealer
        while self._leaving:
            seat, signature = self._leaving.popitem()
            if dealer.in_play(seat) and not self.ended:
                with contextlib.suppress(Refusal):
                    dealer.leave(seat, signature)
        while not self.ended:
            if ledger.game.over:
                dealer.end()
            elif ledger.phase == "play" and ledger.hand and ledger.hand.ending:
                dealer.show_down()
            elif (hold := self.pacer.hold(now)).until > now:
                return hold
            elif ledger.phase == "commit" and (undecided := self._undecided()):
                dealer.remove(undecided[0])  # Dealt in, they would owe a stake never agreed to.
            elif ledger.phase == "commit":
                dealer.publish_commitments(self._gone(now))
            elif ledger.phase == "reveal":
                dealer.deal_or_void()
            elif ledger.phase == "play":
                dealer.impose()
            else:
                dealer.open_shuffle(self._saved_seed)
        return Hold(math.inf)

    def _undecided(self) -> list[int]:
        asked = (seat for seat, member in enumerate(self._roster.seated) if member.deciding)
        return [s for s in asked if self.dealer.in_play(s) and not self.dealer.took_part(s)]

    def _gone(self, now: float) -> list[int]:
        return [
            seat
            for seat, member in enumerate(self._roster.seated)
            if member.presence.at(now) in ("away", "removed")
            or not (member.presence.here or self.dealer.in_play(seat))
        ]
