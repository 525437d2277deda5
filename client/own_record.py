"""A client's own copy of one game: audited and saved as it comes."""

import contextlib

from client.keeper import Keeper
from protocol.errors import BadInput, Malformed, Problem
from protocol.fair import claims, entries
from protocol.fair.audit import Audit, read_start
from protocol.fair.findings import Tampering
from protocol.fair.record import Writer
from protocol.fair.report import feed, open_record
from protocol.fair.shuffle import sha256
from protocol.game.rules import Rules
from protocol.wire import messages as m


class OwnRecord:
    def __init__(
        self, keeper: Keeper, header: entries.Header, audit: Audit, writer: Writer | None
    ) -> None:
        self.audit = audit
        self.ledger = audit.ledger
        self._keeper, self._header, self._writer = keeper, header, writer

    @classmethod
    def begin(
        cls, keeper: Keeper, first: entries.Page, host_key: bytes, rules: Rules, *, seated: bool
    ) -> "OwnRecord":
        """Accept a first entry. `rules` and `seated` are what the lobby promised."""
        start = read_start(first)
        if start.host_key != host_key:
            raise Problem("The host began a game that another key signed, so you did not join it.")
        keys = [seat.key for seat in start.seats]
        header: entries.Header = entries.Onlooker()
        if keeper.key.public in keys:
            header = _owner(
                keeper, sha256(first.body), keys.index(keeper.key.public), rules, complete=False
            )
        elif seated:
            raise Problem("The host began a game without your key in it, so you did not join it.")
        return cls(keeper, header, Audit(header, first), keeper.begin_record(header, first))

    @classmethod
    def reopen(cls, keeper: Keeper) -> "OwnRecord | None":
        """Fold the saved record again. What a crash tore off its end, the host sends again."""
        if (writer := keeper.reopen_record()) is None:
            return None
        try:
            reader = writer.read()
            opening = open_record(items := iter(reader))
        except (BadInput, Tampering):
            opening = None
        if opening is None:
            writer.close()
            return None
        (header, audit), end = opening, reader.offset
        with contextlib.suppress(Malformed, Tampering):
            while not audit.broken and (item := next(items, None)):
                feed(audit, item)
                end = reader.offset
        writer.truncate(end)
        record = cls(keeper, header, audit, writer)
        record._close_if_over()
        return record

    @property
    def over(self) -> bool:
        return self.audit.broken or self.ledger.phase == "ended"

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
        if self._writer:
            self._writer.append(item)
        self._close_if_over()
        return entry

    @property
    def step(self) -> object:
        """Changes whenever the host may be owed another message."""
        ledger = self.ledger
        return ledger.id, ledger.phase, ledger.story.number, len(ledger.story.attempts)

    def owed_to_host(self, seat: int) -> m.Commit | m.Reveal | m.Saved | None:
        """Our part in the running round of a shuffle, or word that we have the whole game."""
        ledger, keeper = self.ledger, self._keeper
        if ledger.phase == "ended":
            return m.Saved(ledger.id)
        attempt = ledger.story.attempt
        if not ledger.may_contribute(seat):
            return None
        seed = keeper.seed_for(attempt.digest)
        promise = ledger.commitment(seat, seed)
        if attempt.list_digest is None:
            claim = claims.commitment(ledger.id, seat, attempt.digest, promise)
            return m.Commit(promise, keeper.key.sign(claim))
        if attempt.commitments.get(seat) != promise:
            return None
        # With the list on our disk, a host that rewinds for a second reveal convicts itself.
        self._sync()
        return m.Reveal(seed) if keeper.may_reveal(attempt.list_digest) else None

    def _sync(self) -> None:
        if self._writer:
            self._writer.sync()

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def _close_if_over(self) -> None:
        if not self.over:
            return
        self._sync()
        if self._writer and isinstance(self._header, entries.Owner) and not self.audit.broken:
            seat, rules = self._header.seat, self._header.rules
            self._writer.rewrite_header(
                _owner(self._keeper, self.ledger.id, seat, rules, complete=True)
            )
            self._sync()
        self._keeper.forget()


def _owner(
    keeper: Keeper, game: bytes, seat: int, rules: Rules, *, complete: bool
) -> entries.Owner:
    return entries.Owner(
        seat, rules, complete, keeper.key.sign(claims.owner(game, seat, rules, complete))
    )
