"""A client's own copy of one game: audited and saved as it comes."""

import contextlib
import pickle
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from client.session.seat import Seat
from protocol.fair import claims, entries
from protocol.fair.audit import Audit
from protocol.fair.findings import Tampering
from protocol.fair.record import Writer
from protocol.fair.report import feed, open_record
from protocol.fair.shuffle import sha256
from protocol.game.cards import Card
from protocol.game.rules import Rules
from protocol.support.errors import BadInput, Malformed
from protocol.wire import messages as m


class ClientRecord:
    def __init__(
        self, seat: Seat, header: entries.Header, audit: Audit, writer: Writer | None
    ) -> None:
        self.audit = audit
        self.ledger = audit.ledger
        self.writer = writer
        self._seat, self._header = seat, header

    @classmethod
    def begin(
        cls, seat: Seat, first: entries.Page, number: int | None, rules: Rules
    ) -> "ClientRecord":
        """A record of the game that `seat` accepted last. `rules` are what the lobby showed."""
        header: entries.Header = entries.Onlooker()
        if number is not None:
            header = _owner(seat, sha256(first.body), number, rules, complete=False)
        record = cls(seat, header, Audit(header, first), seat.new_record(header, first))
        record._close_if_over()
        return record

    @classmethod
    def reopen(cls, seat: Seat, game: bytes | None = None) -> "ClientRecord | None":
        """Fold a saved record again. What a crash tore off its end, the host sends again."""
        if (writer := seat.storage.open_record(seat.saved, game)) is None:
            return None
        try:
            reader = writer.read()
            opening = open_record(items := iter(reader))
        except (BadInput, Tampering):
            opening = None
        if opening is None or not _is_of(seat, game or seat.game, opening[1]):
            writer.close()
            seat.damaged = writer.path
            return None
        (header, audit), end = opening, reader.offset
        with contextlib.suppress(Malformed, Tampering):
            while not audit.broken and (item := next(items, None)):
                feed(audit, item)
                end = reader.offset
        complete = isinstance(header, entries.Owner) and header.complete
        if reader.pages_after(end) > 1 or (complete and audit.ledger.phase != "ended"):
            seat.damaged = writer.path
            if complete:  # Left as it is, since the host may no longer have the game.
                writer.close()
                return None
        writer.truncate(end)
        seat.adopt(audit.ledger, seated=audit.owner is not None)
        record = cls(seat, header, audit, writer)
        record._close_if_over()
        return record

    @property
    def over(self) -> bool:
        return self.audit.broken or self.ledger.phase == "ended"

    @property
    def lacks(self) -> bytes | None:
        """The hash of the last list that we revealed a seed for, if the disk has lost it."""
        revealed_for = self._seat.saved.revealed_for
        if revealed_for is None or revealed_for == self._last_list:
            return None
        return None if self.audit.has(revealed_for) else revealed_for

    def add(self, index: int, page: entries.Page) -> entries.Entry | None:
        """The entry, if it is new and true. Raises `Tampering` if the host did not sign it."""
        audit, entry = self.audit, None
        if audit.broken or (index < self.ledger.length and audit.holds(index, page.body)):
            return None
        if index > self.ledger.length:
            raise Malformed
        item: entries.Page | entries.Conflict = page
        if index == self.ledger.length:
            entry = audit.add(page)
        else:
            item = entries.Conflict(index, page.body, page.signature)
            audit.add_conflict(item)
        if self.writer:
            self.writer.append(item)
        self._close_if_over()
        return entry

    @property
    def step(self) -> object:
        """Changes whenever the host may be owed another message."""
        ledger = self.ledger
        return ledger.id, ledger.phase, ledger.story.number, len(ledger.story.attempts)

    def owed_to_shuffle(self, number: int) -> m.Commit | m.Reveal | None:
        """Our part in the running round of a shuffle."""
        ledger, seat = self.ledger, self._seat
        attempt = ledger.story.attempt
        if not ledger.may_contribute(number):
            return None
        seed = seat.seed_for(attempt.digest)
        promise = ledger.commitment(number, seed)
        if attempt.list_digest is None:
            claim = claims.commitment(ledger.id, number, attempt.digest, promise)
            return m.Commit(promise, seat.key.sign(claim))
        if attempt.commitments.get(number) != promise:
            return None
        # With the list on our disk, a host that rewinds for a second reveal convicts itself.
        self._sync()
        return m.Reveal(seed) if seat.may_reveal(attempt.digest, attempt.list_digest) else None

    def pages_from(self, first: int) -> Iterator[tuple[int, entries.Page]]:
        """Without their notes, which are ours alone."""
        items = self.writer.read() if self.writer and first < self.ledger.length else ()
        with contextlib.suppress(BadInput, Malformed):
            for index, page in enumerate(it for it in items if isinstance(it, entries.Page)):
                if index >= first:
                    yield index, replace(page, note=None)

    def close(self) -> None:
        if self.writer:
            self.writer.close()

    @property
    def _last_list(self) -> bytes | None:
        attempts = self.ledger.story.attempts
        return attempts[-1].list_digest if attempts else None

    def _sync(self) -> None:
        if self.writer:
            self.writer.sync()

    def _close_if_over(self) -> None:
        if not self.over:
            if self.audit.owner in self.ledger.game.departed:
                self._seat.depart(self.ledger, self.audit.owner)
            return
        self._sync()
        header, audit = self._header, self.audit
        if self.writer and isinstance(header, entries.Owner) and not audit.broken:
            self._header = _owner(
                self._seat, self.ledger.id, header.seat, header.rules, complete=True
            )
            if not header.complete:
                self.writer.rewrite_header(self._header)
                self._sync()
        self._seat.end(self.ledger, audit.owner, broken=audit.broken)


class SharedStart:
    """A game so far, folded once for all of a resumed host's own bots and not once by each."""

    def __init__(self, pages: Sequence[entries.Page]) -> None:
        audit = Audit(entries.Onlooker(), pages[0])
        for page in pages[1:]:
            audit.add(page, trusted=True)
        audit.findings.clear()
        self._audit = pickle.dumps(audit)  # Many times quicker than `copy.deepcopy`.

    def record_for(self, seat: Seat, number: int, cards: Sequence[Card]) -> ClientRecord:
        audit: Audit = pickle.loads(self._audit)
        audit.owner = number
        if audit.ledger.hand and cards:
            audit.ledger.hand.cards[number] = list(cards)
        seat.adopt(audit.ledger, seated=True)
        record = ClientRecord(seat, entries.Onlooker(), audit, None)
        record._close_if_over()
        return record


def _is_of(seat: Seat, game: bytes | None, audit: Audit) -> bool:
    start = audit.ledger.start
    signer = seat.key.public if audit.owner is None else start.seats[audit.owner].key
    return game in (None, audit.ledger.id) and (start.host_key, signer) == (
        seat.saved.host_key,
        seat.key.public,
    )


def _owner(seat: Seat, game: bytes, number: int, rules: Rules, *, complete: bool) -> entries.Owner:
    signature = seat.key.sign(claims.owner(game, number, rules, complete))
    return entries.Owner(number, rules, complete, signature)
