"""Holds the running seed, checks what players send, and writes each entry of a game."""

from collections.abc import Callable, Collection

from host.game.record import HostRecord
from host.refusal import Refusal
from protocol.fair import claims, entries
from protocol.fair.keys import is_signed
from protocol.fair.shuffle import commitment
from protocol.game.hand import HAND_SIZE
from protocol.game.moves import Move
from protocol.game.stand_in import stand_in
from protocol.wire import messages


class Dealer:
    def __init__(self, record: HostRecord, seed: bytes | None = None) -> None:
        self.record = record
        self.ledger = record.ledger
        self._seed = seed or b""
        self._commitments: dict[int, entries.Commitment] = {}
        self._seeds: dict[int, bytes] = {}

    @property
    def has_seed(self) -> bool:
        return self.record.opens_with(self._seed)

    def restore(self, entry: entries.Entry, page: entries.Page) -> None:
        """Put back an entry of ours that the disk lost."""
        self.record.add(entry, page, self._seed)
        if isinstance(entry, entries.Shuffle):
            self._commitments, self._seeds = {}, {}

    def took_part(self, seat: int) -> bool:
        """Whether a seat has signed anything for this game."""
        return seat in self._commitments or seat in self.ledger.signers

    def awaited(self) -> list[int]:
        """The seats that have yet to commit, or to reveal."""
        ledger = self.ledger
        if ledger.phase == "reveal":
            return [seat for seat in ledger.story.attempt.commitments if seat not in self._seeds]
        return [
            s for s in ledger.story.seats if s not in self._commitments and ledger.may_contribute(s)
        ]

    def open_shuffle(self, saved_seed: Callable[[], bytes]) -> None:
        ledger, game = self.ledger, self.ledger.game
        hand, attempt = game.hand_number + 1, 1
        if game.in_hand:
            hand, attempt = game.hand_number, ledger.story.attempt.number + 1
        self._seed, self._commitments, self._seeds = saved_seed(), {}, {}
        promise = commitment(ledger.id, hand, attempt, "host", self._seed)
        self.record.write(
            entries.Shuffle(ledger.head, hand, attempt, tuple(game.seats_in), promise)
        )

    def commit(self, seat: int, sent: messages.Commit) -> bool:
        """Take a seat's one commitment for this attempt. False if it is late or not signed."""
        ledger = self.ledger
        if ledger.phase != "commit" or seat in self._commitments or not ledger.may_contribute(seat):
            return False
        claim = claims.commitment(ledger.id, seat, ledger.story.attempt.digest, sent.commitment)
        if signed := self._signed(seat, claim, sent.signature):
            self._commitments[seat] = entries.Commitment(seat, sent.commitment, sent.signature)
        return signed

    def publish_commitments(self, gone: Collection[int]) -> None:
        """Seats that have `gone` since they committed are left off: they would only void it."""
        listed = tuple(
            given for seat, given in sorted(self._commitments.items()) if seat not in gone
        )
        self.record.write(entries.Commitments(self.ledger.head, listed))

    def reveal(self, seat: int, seed: bytes) -> bool:
        """Take a seat's seed. One that fails its commitment counts as none."""
        ledger = self.ledger
        if ledger.phase != "reveal" or seat in self._seeds:
            return False
        if true := ledger.story.attempt.commitments.get(seat) == ledger.commitment(seat, seed):
            self._seeds[seat] = seed
        return true

    def deal_or_void(self) -> None:
        ledger, story = self.ledger, self.ledger.story
        if missing := self.awaited():
            self.record.write(entries.Void(ledger.head, self._seed, tuple(missing)))
            return
        deck, dealer = story.shuffle(ledger.id, self._seed, self._seeds, ledger.rules)
        seeds = tuple(self._seeds[seat] for seat in story.attempt.commitments)
        first_discard = deck[HAND_SIZE * len(story.seats)]
        self.record.write(entries.Deal(ledger.head, seeds, dealer, first_discard), self._seed)

    def play(self, seat: int, sent: messages.Play) -> None:
        ledger, move = self.ledger, Move(sent.kind, sent.card)
        if ledger.phase != "play" or not ledger.hand:
            raise Refusal("No hand is being played.")
        if seat in ledger.game.departed:
            raise Refusal("You have left this game.")
        if reason := ledger.hand.objection(seat, move):
            raise Refusal(reason)
        if sent.answers != ledger.position_hash:
            raise Refusal("That move came too late: the table has moved on.")
        if not self._signed(
            seat, claims.move(ledger.id, seat, ledger.position_hash, move), sent.signature
        ):
            raise Refusal("That move does not carry your signature.")
        self._write_move(seat, move, sent.signature)

    def impose(self) -> None:
        hand = self.ledger.hand
        assert hand
        seat = hand.to_move
        self._write_move(seat, stand_in(hand.cards[seat], hand.legal_moves(seat), hand.rules), None)

    def show_down(self) -> None:
        hand = self.ledger.hand
        assert hand
        outcome = self.ledger.game.outcome(hand)
        scores, owed = outcome.rows()
        self.record.write(
            entries.Showdown(
                self.ledger.head, self._seed, outcome.ending, scores, owed, outcome.won
            )
        )

    def in_play(self, seat: int | None) -> bool:
        game = self.ledger.game
        return seat is not None and not game.over and game.plays_on(seat)

    def leave(self, seat: int, signature: bytes | None) -> None:
        if not (signature and self._signed(seat, claims.leave(self.ledger.id, seat), signature)):
            raise Refusal("Leaving a game needs your signature.")
        self.record.write(entries.Left(self.ledger.head, seat, signature))

    def remove(self, seat: int) -> None:
        self.record.write(entries.Removed(self.ledger.head, seat))

    def end(self) -> None:
        """Write the last entry, whether or not the game has run its course."""
        ledger, game = self.ledger, self.ledger.game
        if game.over:
            self.record.write(entries.Finished(ledger.head, game.winner))
        else:
            running = game.in_hand and ledger.phase != "voided"
            self.record.write(entries.Abandoned(ledger.head, self._seed if running else None))

    def _write_move(self, seat: int, move: Move, signature: bytes | None) -> None:
        if move.kind == "discard":
            assert move.card
            self.record.write(entries.Discarded(self.ledger.head, seat, move.card, signature))
        else:
            self.record.write(entries.Moved(self.ledger.head, seat, move.kind, signature))

    def _signed(self, seat: int, claim: bytes, signature: bytes) -> bool:
        return is_signed(self.ledger.start.seats[seat].key, claim, signature)
