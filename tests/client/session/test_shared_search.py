"""A search for a way to peek: a hostile host does what it likes to Ben, at a shared deal.

Set THIRTYONE_EVENINGS for more than the usual few. What Ben's program sends is judged from the
entries alone, and not by asking a ledger, so that a hole in the ledger can't hide itself.
"""

import contextlib
import os
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from client.storage.archive import record_names
from protocol.fair import entries
from protocol.fair.report import verify
from protocol.fair.shared import arithmetic
from protocol.fair.shared import entries as shared
from protocol.fair.shuffle import sha256
from protocol.game.moves import KNOCK
from protocol.support import files
from protocol.support.errors import Malformed
from protocol.support.packing import unpack
from protocol.wire import messages as m
from tests.client.session.hostile import ANN, BEN
from tests.client.session.hostile_shared import LIES, RULES, SharedHostile
from tests.client.session.searching import PICK, HostileEvening, search_settings

FIRST_DISCARD = 6
"""At a table of two, this place comes after the six cards that are dealt."""

synced_sizes = {}
"""The size that each file had when it was last synced, by its inode."""


def note_sync(descriptor):
    status = os.fstat(descriptor)
    synced_sizes[status.st_ino] = status.st_size


def is_over(hand):
    """Whether these entries, from the opening of an attempt, bring it to an end."""
    if isinstance(hand[-1], shared.Stopped | shared.Declared):
        return True
    if isinstance(hand[-1], shared.Looked):
        return any(part.content == shared.HAS_31 for part in hand[-1].parts)
    has_knock = any(isinstance(entry, entries.Moved) and entry.kind == "knock" for entry in hand)
    return has_knock and isinstance(hand[-1], entries.Discarded)


def signatures_in(hand):
    parts = [part for entry in hand for part in getattr(entry, "parts", ())]
    return {getattr(signed, "signature", None) for signed in (*hand, *parts)}


def whose_turn(hand, dealer):
    """At a table of two, the turn changes hands with each discard and each knock."""
    moves = [entry for entry in hand if isinstance(entry, entries.Moved | entries.Discarded)]
    turns = sum(move.move.kind in ("discard", "knock") for move in moves)
    return (dealer + 1 + turns) % 2


class Watched(SharedHostile):
    """Judges all that Ben's program signs, by the invariants of docs/no-peeking-reference.md."""

    def __init__(self, ben):
        self.told_entries = {}
        """Every entry that Ben was ever sent, by its hash."""
        self.last_answered = None
        self.revealed = set()
        """The opening entry of each attempt whose seed he has revealed."""
        super().__init__(ben)

    def send(self, *messages):
        for message in messages:
            if isinstance(message, m.Recorded) and message.index:
                self._remember(message.page.body)
        super().send(*messages)

    def _remember(self, body):
        with contextlib.suppress(Malformed):
            self.told_entries[sha256(body)] = unpack(body, shared.Entry)

    def chain_to(self, digest):
        """The hashes of the entries that lead to this one, oldest first."""
        chain = []
        while digest in self.told_entries:
            chain.insert(0, digest)
            digest = self.told_entries[digest].prev
        return chain

    def hand_at(self, digest):
        """The entries from the opening of an attempt up to this one."""
        told = [self.told_entries[each] for each in self.chain_to(digest)]
        openings = [index for index, entry in enumerate(told) if isinstance(entry, shared.Opened)]
        return told[openings[-1] :]

    def overhear(self, message):
        if isinstance(message, m.DealPart | m.Play):
            self.check_signed(message)
        super().overhear(message)

    def check_signed(self, message):
        record_file = self.ben.session.record.writer.path.stat()
        is_on_disk = synced_sizes.get(record_file.st_ino) == record_file.st_size
        assert is_on_disk, "Ben signed before his record was on the disk"
        assert self.last_answered in (None, *self.chain_to(message.answers)), (
            "Ben answered two versions of one game"
        )
        self.last_answered = message.answers

        if isinstance(message, m.Play):
            first = self.moves.get(message.answers, message)
            assert first == message, "the host has heard two moves, and may know a kept card"

        hand = self.hand_at(message.answers)
        if message.kind == "seed":
            was_spoilt = isinstance(hand[-1], shared.Shares) and signatures_in(hand) & self.lies
            assert is_over(hand) or was_spoilt, "Ben revealed his seed in the middle of a hand"
            self.revealed.add(hand[0])
        else:
            assert hand[0] not in self.revealed, "Ben signed something after revealing his seed"
        if isinstance(message, m.DealPart) and message.kind in ("shares", "draw"):
            self.check_shares(hand, arithmetic.split(message.content))

    def check_shares(self, hand, shares):
        contributor = self.ben.session.record.contributor
        deck = [entry for entry in hand if isinstance(entry, shared.Shuffled)][-1].parts[0].content
        dealer = contributor.dealing.attempt.dealer
        if isinstance(hand[-1], shared.Shuffled):
            due = [*range(0 if dealer == BEN else 1, FIRST_DISCARD, 2), FIRST_DISCARD]
        else:
            *before, draw = hand
            may_draw = whose_turn(before, dealer) == ANN and not is_over(before)
            has_picked_up = isinstance(before[-1], shared.Drawn | entries.Moved) and (
                getattr(before[-1], "kind", "draw") != "knock"
            )
            assert draw.seat == ANN, "Ben gave a share of his own card"
            assert may_draw and not has_picked_up, "Ben gave a share that was not due"
            due = [FIRST_DISCARD + 1 + sum(isinstance(entry, shared.Drawn) for entry in hand)]
        true_shares = [arithmetic.share(deck, place, contributor._secrets()) for place in due]
        assert shares == true_shares, "Ben gave a share of his own card, or of the stock"

    def check_records(self):
        for report in map(verify, record_names(self.ben.home)):
            for finding in report.findings:
                assert (finding.blames, finding.seat) != ("seat", BEN), "Ben was called a liar"
            if report.audit:
                self.check_hands(report)

    def check_hands(self, report):
        ledger = report.audit.ledger
        for digest in self.chain_to(ledger.head):
            entry = self.told_entries[digest]
            if not isinstance(entry, shared.Settled | shared.Cancelled):
                continue
            ann_lied = bool(signatures_in(self.hand_at(digest)) & self.lies)
            if isinstance(entry, shared.Settled):
                assert not ann_lied, "a hand counts, though Ann lied in it"
            elif ann_lied:
                assert ledger.game.departed.get(ANN) == "forfeited", "Ann lied, and did not lose"


class Evening(HostileEvening):
    def __init__(self):
        super().__init__(Watched)

    @property
    def ready(self):
        """The host, connected again if Ben's program has stopped."""
        if not self.ben.session.online:
            self.host.connect()
            self.host.turn_to(self.host.version)
        return self.host

    @initialize(entries_written=st.integers(0, 12), lie=st.sampled_from([None, *LIES]))
    def open_the_table(self, entries_written, lie):
        self.host.status(RULES)
        self.host.next_lie = lie
        self.host.begin()
        self.play(entries_written, insists=False)

    # The host.

    @rule(count=st.integers(1, 4) | st.just(20), insists=st.booleans())
    def play(self, count, insists):
        for _ in range(count):
            self.choose(0)
            self.ready.go_on(insists=insists)

    @rule(lie=st.sampled_from(LIES))
    def have_ann_lie(self, lie):
        self.host.next_lie = lie

    @rule(which=PICK, back=st.integers(1, 4), disk=st.sampled_from(["kept", "cut", "deleted"]))
    def rewind_and_go_another_way(self, which, back, disk):
        """The host goes back, perhaps just as Ben restarts with his record lost."""
        version = self.host.versions[-1 - which % len(self.host.versions)]
        earlier = version.cut(max(1, len(version.pages) - back))
        self.host.version = earlier
        if disk != "kept":
            self.restart_ben(disk, bytes_lost=back * 3000)
        self.ready.turn_to(earlier)
        self.host.go_on(respelt=True)

    @rule(which=PICK, first=st.just(0) | PICK)
    def tell_again(self, which, first):
        versions = self.host.versions
        self.ready.turn_to(versions[which % len(versions)], first)

    @rule(seat=st.sampled_from([ANN, BEN]))
    def stop_the_hand(self, seat):
        self.ready.stop_the_hand(seat)

    @rule()
    def ask_for_a_share_at_any_time(self):
        self.ready.draw_for_ann()

    # Ben.

    @rule(disk=st.sampled_from(["kept", "cut", "deleted"]), bytes_lost=st.integers(1, 9000))
    def restart_ben(self, disk, bytes_lost):
        self.ben.session.disconnected()
        self.ben.disk.close()  # Windows can't delete a file that is open.
        for path in map(Path, record_names(self.ben.home)):
            if disk == "deleted":
                path.unlink()
            elif disk == "cut":
                os.truncate(path, max(1000, path.stat().st_size - bytes_lost))
        self.ben.restart()

    @rule(first=PICK, second=PICK)
    def choose_again_after_a_restart(self, first, second):
        self.choose(first)
        self.restart_ben("kept", bytes_lost=0)
        self.ready.tell()
        self.choose(second)

    @rule(which=PICK)
    def choose(self, which):
        if legal := (session := self.ben.session).legal_moves():
            has_had_a_turn = session.view().turns > 0
            knocks = KNOCK in legal and has_had_a_turn
            session.play(KNOCK if knocks else legal[which % len(legal)])
            self.host.listen()


def test_no_evening_with_a_hostile_host_lets_it_peek_in_a_hand_that_counts(monkeypatch):
    monkeypatch.setattr(files, "sync", note_sync)
    monkeypatch.setattr(files, "sync_folder", lambda _: None)
    run_state_machine_as_test(Evening, settings=search_settings(steps=12))
