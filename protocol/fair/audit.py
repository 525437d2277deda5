"""Checks a record page by page, live at the table and afterwards in `verify`.

What is false stops the audit, as nothing after it has a meaning. What merely can't be shown is
noted, and the audit goes on.
"""

import bisect
from collections import Counter
from collections.abc import Sequence

from protocol.fair import claims, entries
from protocol.fair.findings import Falsehood, Finding, Tampering, Verdict, worst
from protocol.fair.formats import names_a_default
from protocol.fair.keys import is_signed, is_weak
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import sha256
from protocol.game.cards import Card
from protocol.game.hand import HAND_SIZE
from protocol.game.rules import SETTINGS, Rules
from protocol.support.errors import Malformed
from protocol.support.packing import unpack
from protocol.support.text import counted, listed

_DIGEST = 32


def read_start(page: entries.Page) -> entries.Start:
    """The first entry, if it is one and its own host signed it."""
    try:
        start: entries.Start = unpack(page.body, entries.Start)
    except Malformed:
        raise Tampering("the first entry can't be read") from None
    game = sha256(page.body)
    if page.note or not is_signed(start.host_key, claims.entry(game, 0, game), page.signature):
        raise Tampering("the first entry is not as the host signed it")
    return start


class Audit:
    def __init__(self, header: entries.Header, first: entries.Page) -> None:
        """Raises `Tampering` if there is not even a game to speak of."""
        self.ledger = Ledger(read_start(first), sha256(first.body))
        self.owner = header.seat if isinstance(header, entries.Owner) else None
        self.findings: list[Finding] = []
        self.broken = False
        self.revealed = 0
        self.imposed: Counter[int] = Counter()
        self._digests = bytearray(self.ledger.id)
        self._hands_begin: list[int] = []
        if isinstance(header, entries.Owner):
            claim = claims.owner(self.ledger.id, header.seat, header.rules, header.complete)
            if not self._seat_signed(header.seat, claim, header.signature):
                raise Tampering("the file's heading is not as its owner signed it")
        try:
            self._check_start(header, first)
        except Falsehood as error:
            self.condemn(error)

    @property
    def verdict(self) -> Verdict:
        return worst(finding.verdict for finding in self.findings)

    @property
    def fair_hands(self) -> int:
        """How many hands are proven so far."""
        return self.revealed - len(
            {f.hand for f in self.findings if f.hand and f.hand <= self.revealed}
        )

    def host_signed(self, index: int, body: bytes, signature: bytes) -> bool:
        claim = claims.entry(self.ledger.id, index, sha256(body))
        return is_signed(self.ledger.start.host_key, claim, signature)

    def holds(self, index: int, body: bytes) -> bool:
        """Whether the record has this very entry at `index`."""
        return self._digests[index * _DIGEST : (index + 1) * _DIGEST] == sha256(body)

    def has(self, digest: bytes) -> bool:
        """Whether the entry with this hash is anywhere in the record."""
        return digest in self._digests

    def hand_at(self, index: int) -> int | None:
        """The last hand to have begun by the entry at `index`."""
        return bisect.bisect(self._hands_begin, index) or None

    def first_difference(self, other: "Audit") -> int | None:
        """The first index at which the host signed one entry here and another there."""
        for at in range(0, min(len(self._digests), len(other._digests)), _DIGEST):
            if self._digests[at : at + _DIGEST] != other._digests[at : at + _DIGEST]:
                return at // _DIGEST
        return None

    def add(self, page: entries.Page, *, trusted: bool = False) -> entries.Entry | None:
        """Fold in the next page. Returns its entry, or None if that is false.

        Raises `Tampering`, and changes nothing, if the host did not sign the page. `trusted` skips
        the signatures, for a page that comes from this process's own host.
        """
        ledger, digest = self.ledger, sha256(page.body)
        if not (trusted or self.host_signed(ledger.length, page.body, page.signature)):
            raise Tampering(f"entry {ledger.length} is not as the host signed it")
        if page.note and not self._note_signed(page.note, digest):
            raise Tampering(
                f"the cards saved with entry {ledger.length} are not as the host signed them"
            )
        self._digests += digest
        try:
            entry = self._read(page.body)
            ledger.check_place(entry)
            if not trusted:
                self._check_players_signed(entry)
            ledger.apply(entry, digest, self._told(entry, page.note))
        except Falsehood as error:
            self.condemn(error)
            return None
        if ledger.story.number > len(self._hands_begin):
            self._hands_begin.append(ledger.length - 1)
        self._weigh(entry)
        return entry

    def add_conflict(self, conflict: entries.Conflict) -> None:
        index, body = conflict.index, conflict.body
        rival = index < self.ledger.length and not self.holds(index, body)
        if not (rival and self.host_signed(index, body, conflict.signature)):
            raise Tampering("the file holds a supposed conflict that is none")
        cause = f"the host rewrote the past: it signed two versions of entry {index}"
        self.findings.append(Finding("broken", self.hand_at(index), cause, "host"))
        self.broken = True

    def condemn(self, error: Falsehood | Tampering) -> None:
        hand, cause = self.ledger.story.number or None, str(error).rstrip(".")
        self.findings.append(
            Finding("broken", hand, cause, "host" if isinstance(error, Falsehood) else "file")
        )
        self.broken = True

    def close(self, *, cut: bool) -> None:
        """Judge where the record stops. `cut` says that the file is known to have had more."""
        self.findings = self.if_it_stops(cut=cut)

    def if_it_stops(self, *, cut: bool = False) -> list[Finding]:
        """The findings as they would stand if nothing more came."""
        ledger, hand = self.ledger, None
        owner_is_out = self.owner in ledger.game.gone
        if self.broken or (not cut and (ledger.phase == "ended" or owner_is_out)):
            return self.findings
        where = "before the end of the game"
        if ledger.game.in_hand:
            hand, where = ledger.story.number, "here, before the host revealed its seed"
        finding = Finding("unproven", hand, f"the record is cut short {where}")
        return self.findings if finding in self.findings else [*self.findings, finding]

    def _check_start(self, header: entries.Header, first: entries.Page) -> None:
        start = self.ledger.start
        keys = [seat.key for seat in start.seats]
        if any(is_weak(key) for key in (start.host_key, *keys)):
            raise Falsehood("the game has a weak key in it, with which anyone could sign")
        if len(set(keys)) < len(keys):
            raise Falsehood("one player's key was given two seats")
        if names_a_default(first.body, start.rules):
            raise Falsehood("the rules are written so that an older program could not read them")
        if isinstance(header, entries.Owner) and header.rules != start.rules:
            # The host does not sign its lobby, so the wording says whose word this rests on.
            changes = differences(header.rules, start.rules)
            raise Falsehood(f"the game began under other rules than your lobby showed: {changes}")

    def _read(self, body: bytes) -> entries.Entry:
        try:
            entry: entries.Entry = unpack(body, entries.Entry)
        except Malformed:
            raise Falsehood(f"entry {self.ledger.length} is no entry of this format") from None
        return entry

    def _seat_signed(self, seat: int, claim: bytes, signature: bytes) -> bool:
        seats = self.ledger.start.seats
        return seat < len(seats) and is_signed(seats[seat].key, claim, signature)

    def _note_signed(self, note: entries.CardNote, digest: bytes) -> bool:
        if self.owner is None:
            return False
        claim = claims.note(self.ledger.id, self.owner, digest, note.cards)
        return is_signed(self.ledger.start.host_key, claim, note.signature)

    def _check_players_signed(self, entry: entries.Entry) -> None:
        ledger = self.ledger
        match entry:
            case entries.Moved(seat=seat) | entries.Discarded(seat=seat):
                if seat not in ledger.story.seats:
                    raise Falsehood(f"{ledger.who([seat])} is not in this hand, but moved")
                claim = claims.move(ledger.id, seat, ledger.position_hash, entry.move)
                if entry.signature and not self._seat_signed(seat, claim, entry.signature):
                    raise Falsehood(
                        f'{ledger.who([seat])} did not sign "{entry.move}" at this point: '
                        "a move was forged, dropped or put out of order"
                    )
            case entries.Left(seat=seat):
                if not self._seat_signed(seat, claims.leave(ledger.id, seat), entry.signature):
                    raise Falsehood(
                        f"{ledger.who([seat])} is said to have left, but did not sign that"
                    )
            case entries.Commitments():
                for given in entry.commitments:
                    opened = ledger.story.attempt.digest
                    claim = claims.commitment(ledger.id, given.seat, opened, given.commitment)
                    if not self._seat_signed(given.seat, claim, given.signature):
                        raise Falsehood(
                            f"the commitment listed for {ledger.who([given.seat])} "
                            "is not one that they signed for this shuffle"
                        )

    def _told(
        self, entry: entries.Entry, note: entries.CardNote | None
    ) -> dict[int, Sequence[Card]]:
        """The cards that this entry gives the owner."""
        due = 0
        if isinstance(entry, entries.Deal) and self.owner in self.ledger.story.seats:
            due = HAND_SIZE
        elif isinstance(entry, entries.Moved) and (entry.seat, entry.kind) == (self.owner, "draw"):
            due = 1
        if note is None or self.owner is None:
            if due:
                self._doubt("the host's note of your cards is missing")
            return {}
        if len(note.cards) != due:
            raise Falsehood(
                f"you were due {counted(due, 'card')}, but the host's note gave {len(note.cards)}"
            )
        return {self.owner: note.cards}

    def _weigh(self, entry: entries.Entry) -> None:
        """Note what a true entry leaves unproven."""
        ledger, story = self.ledger, self.ledger.story
        match entry:
            case (
                entries.Moved(seat=seat, signature=None)
                | entries.Discarded(seat=seat, signature=None)
            ):
                self.imposed[seat] += 1
                if self.owner in (seat, None) and ledger.game.departed.get(seat) != "left":
                    self._doubt(
                        f"the stand-in moved for {self._call([seat])}, on the host's word alone"
                    )
            case entries.Deal():
                absent = [s for s in story.seats if s not in story.attempt.seeds]
                if self.owner in absent:
                    self._doubt("shuffled without you, so your randomness is not in it")
                elif self.owner is None and absent:
                    self._doubt(f"shuffled without the randomness of {ledger.who(absent)}")
            case entries.Void():
                self._doubt(
                    f"shuffled again as no seed came from {self._call(entry.missing)}; "
                    "the host may have seen the first deck"
                )
            case entries.Removed(seat=self.owner) if self.owner not in ledger.signers:
                self._doubt("the game went on without you, and has nothing that you signed")
            case entries.Removed(seat=self.owner):
                self._doubt("the host removed you from the game")
            case entries.Showdown():
                self.revealed += 1
            case entries.Abandoned() if story.number > self.revealed:
                self._weigh_abandoned_hand()

    def _weigh_abandoned_hand(self) -> None:
        story = self.ledger.story
        if story.deck:
            self.revealed += 1
        elif story.attempt.host_seed is None:
            self._doubt("the game was ended and the host's seed was never revealed", story.number)
        elif story.attempt.list_digest and not story.attempt.missing:
            self._doubt(
                "the game was ended just before the deal; the host may have seen the deck",
                story.number,
            )

    def _call(self, seats: Sequence[int]) -> str:
        return listed("you" if seat == self.owner else self.ledger.called[seat] for seat in seats)

    def _doubt(self, cause: str, hand: int | None = None) -> None:
        if self.ledger.game.in_hand:
            hand = self.ledger.story.number
        if (finding := Finding("unproven", hand, cause)) not in self.findings[-100:]:
            self.findings.append(finding)


def differences(shown: Rules, used: Rules) -> str:
    """Even a setting that the goal does not use counts, as it is part of what was signed."""

    def spelled(value: object) -> object:
        return "none" if value is None else value

    return listed(
        f"{name} {spelled(setting.of(used))} instead of {spelled(setting.of(shown))}"
        for name, setting in SETTINGS.items()
        if setting.of(used) != setting.of(shown)
    )
