"""The host's record of one game. An entry is in `pages`, and so can be sent, only once saved."""

import contextlib
from collections.abc import Mapping, Sequence

import msgspec

from host.storage import Storage
from protocol.errors import Malformed, Problem
from protocol.fair import claims, entries
from protocol.fair.entries import Page
from protocol.fair.keys import Key
from protocol.fair.ledger import Ledger
from protocol.fair.record import Writer
from protocol.fair.shuffle import sha256
from protocol.game.cards import Card
from protocol.packing import pack, unpack


class Record:
    def __init__(self, key: Key, first: Page, file: Writer | None) -> None:
        self.key = key
        self.ledger = Ledger(unpack(first.body, entries.Start), sha256(first.body))
        self.pages = [first]
        self.seats = {seat.key: number for number, seat in enumerate(self.ledger.start.seats)}
        self.signers: set[int] = set()
        """The seats that have a commitment or a move of their own in it."""
        self._file = file
        self._notes: dict[int, Mapping[int, Sequence[Card]]] = {}

    @classmethod
    def begin(cls, key: Key, start: entries.Start, storage: Storage) -> "Record":
        body = pack(start)
        first = _signed(key, sha256(body), 0, body)
        return cls(key, first, storage.begin(first))

    @classmethod
    def reopen(cls, key: Key, file: Writer, running_seed: bytes | None) -> "Record":
        """Fold a saved record again, dropping a last write that was torn."""
        pages = _mend(key, file)
        record = cls(key, pages[0], file)
        later: list[entries.Entry] = [unpack(page.body, entries.Entry) for page in pages[1:]]
        # Each closed hand gives its own seed, so its notes can be made again for catching up.
        closings = (e for e in later if isinstance(e, entries.Showdown | entries.Abandoned))
        seeds = (closing.seed for closing in closings)
        for page, entry in zip(pages[1:], later, strict=True):
            record._fold(
                entry, page, next(seeds, running_seed) if isinstance(entry, entries.Deal) else None
            )
            record.pages.append(page)
        return record

    def write(self, entry: entries.Entry, seed: bytes | None = None) -> None:
        """Sign, fold and save an entry. A deal needs the host's `seed`."""
        page = _signed(self.key, self.ledger.id, len(self.pages), pack(entry))
        self._fold(entry, page, seed)
        if self._file:
            self._file.append(page)
            self._file.sync()
        self.pages.append(page)

    def page_for(self, index: int, seat: int | None) -> Page:
        """An entry, with a note of the cards that it gives to `seat` and to nobody else."""
        page = self.pages[index]
        if seat is None or not (cards := self._notes.get(index, {}).get(seat)):
            return page
        signature = self.key.sign(claims.note(self.ledger.id, seat, sha256(page.body), cards))
        return msgspec.structs.replace(page, note=entries.Note(tuple(cards), signature))

    def _fold(self, entry: entries.Entry, page: Page, seed: bytes | None) -> None:
        ledger, index = self.ledger, len(self.pages)
        ledger.check_place(entry)
        ledger.apply(entry, sha256(page.body), {}, seed)
        if isinstance(entry, entries.Commitments):
            self.signers.update(given.seat for given in entry.commitments)
        elif isinstance(entry, entries.Moved | entries.Discarded) and entry.signature:
            self.signers.add(entry.seat)
        if not ledger.hand:
            return
        if isinstance(entry, entries.Deal):
            self._notes[index] = {seat: tuple(cards) for seat, cards in ledger.hand.cards.items()}
        elif isinstance(entry, entries.Moved) and entry.kind == "draw":
            self._notes[index] = {entry.seat: (ledger.hand.cards[entry.seat][-1],)}


def _signed(key: Key, game: bytes, index: int, body: bytes) -> Page:
    return Page(body, key.sign(claims.entry(game, index, sha256(body))), None)


def _mend(key: Key, file: Writer) -> list[Page]:
    """The pages that were saved whole. Each was synced, so only the last write can be torn."""
    reader, end = file.read(), 0
    pages: list[Page] = []
    with contextlib.suppress(Malformed):
        for item in reader:
            if isinstance(item, Page):
                if item != _signed(key, sha256((pages or [item])[0].body), len(pages), item.body):
                    break
                pages.append(item)
            end = reader.offset
    # Resuming from before an entry that was sent would make this host sign two stories.
    if not pages or reader.pages_after(end) > 1:
        raise Problem("The saved game's record is damaged, so it can't be resumed.")
    file.truncate(end)
    file.sync()  # A host that was killed may have written its last entry and not synced it.
    return pages
