"""After a resume: whether the disk told the truth, as far as the returning players can show.

Only the host's own signature proves that an entry was lost. A claim with none never stops a game.
"""

from collections.abc import Mapping

from host.game.dealer import Dealer
from protocol.fair import entries
from protocol.support.packing import unpack


class Recovery:
    def __init__(self, dealer: Dealer, unheard: Mapping[int, int]) -> None:
        self.record = dealer.record
        self.doubted: set[bytes] = set()
        """Keys that hold, or say that they hold, entries which this record does not."""
        self._dealer, self._unheard_before = dealer, unheard
        self._heard: set[bytes] = set()

    @property
    def flaw(self) -> str | None:
        """Why nothing more may be signed."""
        if len(self.record.pages) < self.record.marked:
            return "has lost its last entries, and no player's program gave them back"
        if self.record.ledger.phase in ("commit", "reveal", "play") and not self._dealer.has_seed:
            return "does not have the seed of the hand that was being played"
        return None

    def has_heard(self, key: bytes) -> bool:
        return key in self._heard

    def sure_of(self, key: bytes) -> int:
        """How many entries this key can hold without our having lost any."""
        ours = self.record.first_signed or len(self.record.pages)
        return self._unheard_before.get(self.record.seats.get(key, -1), ours)

    def unheard(self) -> tuple[tuple[int, int], ...]:
        seats = self.record.seats.items()
        return tuple((seat, self.sure_of(key)) for key, seat in seats if key not in self._heard)

    def take_back(self, key: bytes, index: int, page: entries.Page) -> None:
        pages = self.record.pages
        if key in self.doubted or index > len(pages) or not self.record.is_ours(index, page):
            return
        if index == len(pages):
            self._dealer.restore(unpack(page.body, entries.Entry), page)
        elif page != pages[index]:
            self.doubted.add(key)

    def hear(self, key: bytes, claimed: int = 0) -> bool:
        """A key has shown what it holds, or `claimed` so much. False if it is not our story."""
        if claimed:
            self.doubted -= {key}
            self.doubted |= {key} if claimed > self.sure_of(key) else set()
        if key not in self.doubted:
            self._heard.add(key)
        return key in self._heard
