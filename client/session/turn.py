"""The player's own turn, timed by this computer's clock and not by the host's."""

from protocol.fair.ledger import Ledger
from protocol.wire import limits
from protocol.wire import messages as m


class OwnTurn:
    """Guards two promises: a turn lasts at least `OWN_TIME`, and a position gets only one move."""

    def __init__(self) -> None:
        self.position_since = 0.0
        """When the last move, or the deal, was first seen."""
        self._signed_move: m.Play | None = None
        self._position_hash: bytes | None = None
        self._turn: tuple[bytes, int] | None = None
        """The hash that opened the hand's shuffle, and the number of turns played in the hand."""
        self._seconds_on_offer = 0.0
        self._last_on_offer_at: float | None = None

    def follow(self, ledger: Ledger | None, now: float, *, on_offer: bool) -> None:
        """Look at the game and the clock. Only time in which a move was `on_offer` is counted."""
        if self._last_on_offer_at is not None:
            # A longer gap means that this program was not running.
            self._seconds_on_offer += min(now - self._last_on_offer_at, 2 * limits.TICK)
        self._last_on_offer_at = now if on_offer else None
        if ledger is None or ledger.hand is None or ledger.position_hash == self._position_hash:
            return
        self._position_hash = ledger.position_hash
        self.position_since = now
        turn = (ledger.story.attempt.digest, ledger.hand.turns.total())
        if turn != self._turn:
            self._turn = turn
            self._seconds_on_offer = 0.0

    @property
    def own_time_ends(self) -> float:
        """Until this time the stand-in may not move, whatever the host says."""
        seconds_left = max(0.0, limits.OWN_TIME - self._seconds_on_offer)
        return (self._last_on_offer_at or 0.0) + seconds_left

    def remember(self, play: m.Play) -> None:
        """Keep a move that was signed, so that the host never gets a second one to pick from."""
        self._signed_move = play

    def signed_for(self, ledger: Ledger) -> m.Play | None:
        """The move that was signed for the ledger's latest position, if there is one."""
        if self._signed_move and self._signed_move.answers == ledger.position_hash:
            return self._signed_move
        return None
