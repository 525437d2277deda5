"""The player's own turn, by this computer's clock and not the host's."""

from protocol.fair.ledger import Ledger
from protocol.wire import limits
from protocol.wire import messages as m


class Turn:
    def __init__(self) -> None:
        self.signed: m.Play | None = None
        """The one move signed for this position, so that the host never has two to pick from."""
        self.position_since = 0.0
        self._turn: object = None
        self._position: bytes | None = None
        self._shown_for = 0.0
        self._shown_at: float | None = None

    def follow(self, ledger: Ledger | None, now: float, *, on_offer: bool) -> None:
        """Count only the time for which a move was really on offer."""
        if self._shown_at is not None:
            # A longer gap means that this program was not running.
            self._shown_for += min(now - self._shown_at, 2 * limits.TICK)
        self._shown_at = now if on_offer else None
        if not (ledger and ledger.hand):
            return
        if (turn := (ledger.story.attempt.digest, ledger.hand.turns.total())) != self._turn:
            self._turn, self._shown_for = turn, 0.0
        if ledger.position_hash != self._position:
            self._position, self.position_since = ledger.position_hash, now

    @property
    def own_time_ends(self) -> float:
        """Until then the stand-in may not move, whatever the host says."""
        return (self._shown_at or 0.0) + max(0.0, limits.OWN_TIME - self._shown_for)

    def signed_for(self, ledger: Ledger) -> m.Play | None:
        return self.signed if self.signed and self.signed.answers == ledger.position_hash else None
