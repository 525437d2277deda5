"""The host's record of one game. An entry is in `pages`, and so can be sent, only once saved."""

import contextlib
from collections.abc import Mapping, Sequence

import msgspec

from host.saved import TableStorage
from protocol.fair import claims, entries
from protocol.fair.entries import Page
from protocol.fair.keys import Key
from protocol.fair.ledger import Ledger
from protocol.fair.record import Writer
from protocol.fair.shuffle import sha256
from protocol.game.cards import Card
from protocol.game.hand import Hand
from protocol.support.errors import BadInput, Malformed, Problem
from protocol.support.packing import pack, unpack
from protocol.support.text import clean


class HostRecord:
    def __init__(self, key: Key, first: Page, file: Writer | None, storage: TableStorage) -> None:
        self.key = key
        self.ledger = Ledger(unpack(first.body, entries.Start), sha256(first.body))
        self.pages = [first]
        self.seats = {seat.key: number for number, seat in enumerate(self.ledger.start.seats)}
        self.marked = storage.marked(self.ledger.id)
        """How long it is known to have been. Less than that is left if the disk lost its end."""
        self.first_signed: int | None = None
        """The first entry that this run of the program signed."""
        self._file, self._storage = file, storage
        self._notes: dict[int, Mapping[int, Sequence[Card]]] = {}
        self._unknown: list[int] = []
        """The deal and the draws of a hand whose seed we don't have, until it is revealed."""

    @classmethod
    def begin(cls, key: Key, start: entries.Start, storage: TableStorage) -> "HostRecord":
        body = pack(start)
        first = _signed(key, sha256(body), 0, body)
        return cls(key, first, storage.begin(first), storage)

    @classmethod
    def reopen(
        cls, key: Key, file: Writer, seed: bytes | None, storage: TableStorage
    ) -> "HostRecord":
        """Fold a saved record again, dropping a last write that was torn."""
        first, *later = _mend(key, file)
        record = cls(key, first, file, storage)
        for page in later:
            record._fold(unpack(page.body, entries.Entry), page, seed)
            record.pages.append(page)
        return record

    @property
    def sendable(self) -> int:
        """How many entries can be sent with their notes."""
        return self._unknown[0] if self._unknown else len(self.pages)

    def write(self, entry: entries.Entry, seed: bytes | None = None) -> None:
        """Sign, fold and save an entry. A deal needs the host's `seed`."""
        self.first_signed = self.first_signed or len(self.pages)
        self.add(entry, _signed(self.key, self.ledger.id, len(self.pages), pack(entry)), seed)

    def add(self, entry: entries.Entry, page: Page, seed: bytes | None) -> None:
        self._fold(entry, page, seed)
        if self._file:
            self._file.append(page)
            self._file.sync()
        self.pages.append(page)
        if len(self.pages) > self.marked:
            self.marked = len(self.pages)
            self._storage.mark(self.ledger.id, self.marked)

    def is_ours(self, index: int, page: Page) -> bool:
        return page == _signed(self.key, self.ledger.id, index, page.body)

    def opens_with(self, seed: bytes | None) -> bool:
        """Whether this is the seed of the running attempt."""
        ledger = self.ledger
        return ledger.commitment("host", seed or b"") == ledger.story.attempt.host_commitment

    def page_for(self, index: int, seat: int | None) -> Page:
        """An entry, with a note of the cards that it gives to `seat` and to nobody else."""
        page = self.pages[index]
        if seat is None or not (cards := self._notes.get(index, {}).get(seat)):
            return page
        signature = self.key.sign(claims.note(self.ledger.id, seat, sha256(page.body), cards))
        return msgspec.structs.replace(page, note=entries.CardNote(tuple(cards), signature))

    def _fold(self, entry: entries.Entry, page: Page, seed: bytes | None) -> None:
        ledger, index = self.ledger, len(self.pages)
        ledger.check_place(entry)
        seed = seed if isinstance(entry, entries.Deal) and self.opens_with(seed) else None
        ledger.apply(entry, sha256(page.body), {}, seed)
        if not (hand := ledger.hand):
            return
        if isinstance(entry, entries.Deal) or (
            isinstance(entry, entries.Moved) and entry.kind == "draw"
        ):
            if not hand.cards:
                self._unknown.append(index)
            elif isinstance(entry, entries.Deal):
                self._notes[index] = {seat: tuple(cards) for seat, cards in hand.cards.items()}
            else:
                self._notes[index] = {entry.seat: (hand.cards[entry.seat][-1],)}
        elif self._unknown and (story := ledger.story).deck:
            dealt = Hand.deal(hand.rules, hand.seats, hand.dealer, story.deck).cards
            drawn = ({s.seat: [s.card]} for s in story.steps if s.card and s.move.kind == "draw")
            self._notes.update(zip(self._unknown, (dealt, *drawn), strict=True))
            self._unknown = []


def _signed(key: Key, game: bytes, index: int, body: bytes) -> Page:
    return Page(body, key.sign(claims.entry(game, index, sha256(body))), None)


def _mend(key: Key, file: Writer) -> list[Page]:
    """The pages that were saved whole. Each was synced, so only the last write can be torn."""
    end = 0
    pages: list[Page] = []
    with contextlib.suppress(BadInput, Malformed):
        for item in (reader := file.read()):
            if isinstance(item, Page):
                if item != _signed(key, sha256((pages or [item])[0].body), len(pages), item.body):
                    break
                pages.append(item)
            end = reader.offset
    # Resuming from before an entry that was sent would make this host sign two stories.
    if not pages or reader.pages_after(end) > 1:
        raise Problem(
            f"{clean(str(file.path))} is damaged, or is not the record of the key that was saved "
            "beside it, so the game can't be resumed. Move both away to resume an earlier one."
        )
    file.truncate(end)
    file.sync()  # A host that was killed may have written its last entry and not synced it.
    return pages
