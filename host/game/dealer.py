"""The dealer checks what players send, and writes each entry of a game.

Every hand begins with a shuffle in three steps, so that nobody can choose the deck:

1. `open_shuffle`: the host commits to a secret seed, by publishing its hash.
2. `commit` and `publish_commitments`: each seat commits to a seed of its own.
3. `reveal` and `deal_or_void`: the seats reveal their seeds, and all the seeds make the deck. If a
   seat holds its seed back, the attempt is void and the shuffle begins again.

The host's seed stays secret until the showdown. The dealer knows nothing of time: `Match` decides
when to stop waiting for a seat.
"""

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
    """Writes one game's entries, and holds the parts of a shuffle that are not yet published."""

    def __init__(self, record: HostRecord, seed: bytes | None = None) -> None:
        """For a resumed game, `seed` is the host's seed as it was last saved."""
        self.record = record
        self.ledger = record.ledger
        self._host_seed = seed or b""
        # These hold what each seat has sent for the running attempt at a shuffle.
        self._commitments: dict[int, entries.Commitment] = {}
        self._revealed_seeds: dict[int, bytes] = {}

    @property
    def has_seed(self) -> bool:
        """Whether the dealer has the seed that the host committed to. An old backup may not."""
        return self.record.is_running_seed(self._host_seed)

    def restore(self, entry: entries.Entry, page: entries.Page) -> None:
        """Put back an entry that this host signed and its disk lost."""
        self.record.add(entry, page, self._host_seed)
        if isinstance(entry, entries.Shuffle):
            self._forget_contributions()

    def took_part(self, seat: int) -> bool:
        """Whether a seat has signed anything for this game."""
        return seat in self._commitments or seat in self.ledger.signers

    def awaited_seats(self) -> list[int]:
        """List the seats that the shuffle is waiting for, to commit or to reveal."""
        story = self.ledger.story
        if self.ledger.phase == "reveal":
            return [seat for seat in story.attempt.commitments if seat not in self._revealed_seeds]
        return [seat for seat in story.seats if self._owes_commitment(seat)]

    def open_shuffle(self, saved_seed: Callable[[], bytes]) -> None:
        """Begin the next hand's shuffle, or another attempt at a shuffle that was void.

        `saved_seed` must make a new seed and save it, so that a resumed host can still reveal it.
        """
        ledger = self.ledger
        game = ledger.game
        if game.in_hand:
            hand_number = game.hand_number
            attempt = ledger.story.attempt.number + 1
        else:
            hand_number = game.hand_number + 1
            attempt = 1
        self._host_seed = saved_seed()
        self._forget_contributions()
        host_commitment = commitment(ledger.id, hand_number, attempt, "host", self._host_seed)
        seats = tuple(game.seats_in)
        self.record.write(
            entries.Shuffle(ledger.head, hand_number, attempt, seats, host_commitment)
        )

    def commit(self, seat: int, sent: messages.Commit) -> bool:
        """Take a seat's one commitment for this attempt. Return False if it is late or unsigned."""
        ledger = self.ledger
        if ledger.phase != "commit" or not self._owes_commitment(seat):
            return False
        claim = claims.commitment(ledger.id, seat, ledger.story.attempt.digest, sent.commitment)
        if not self._is_signed_by(seat, claim, sent.signature):
            return False
        self._commitments[seat] = entries.Commitment(seat, sent.commitment, sent.signature)
        return True

    def publish_commitments(self, gone: Collection[int]) -> None:
        """Write the list of commitments, after which the listed seats must reveal their seeds.

        Seats that have `gone` since they committed are left off, as they would void the attempt.
        """
        seats = [seat for seat in sorted(self._commitments) if seat not in gone]
        listed = tuple(self._commitments[seat] for seat in seats)
        self.record.write(entries.Commitments(self.ledger.head, listed))

    def reveal(self, seat: int, seed: bytes) -> bool:
        """Take a seat's seed. Return False if it is late, or is not the seed committed to."""
        ledger = self.ledger
        if ledger.phase != "reveal" or seat in self._revealed_seeds:
            return False
        if ledger.story.attempt.commitments.get(seat) != ledger.commitment(seat, seed):
            return False
        self._revealed_seeds[seat] = seed
        return True

    def deal_or_void(self) -> None:
        """Deal if every listed seat has revealed its seed, and otherwise void the attempt."""
        ledger = self.ledger
        story = ledger.story
        if missing := self.awaited_seats():
            self.record.write(entries.Void(ledger.head, self._host_seed, tuple(missing)))
            return
        deck, dealer = story.shuffle(ledger.id, self._host_seed, self._revealed_seeds, ledger.rules)
        seeds = tuple(self._revealed_seeds[seat] for seat in story.attempt.commitments)
        first_discard = deck[HAND_SIZE * len(story.seats)]
        self.record.write(entries.Deal(ledger.head, seeds, dealer, first_discard), self._host_seed)

    def play(self, seat: int, sent: messages.Play) -> None:
        """Write a seat's move, or raise a `Refusal` that says why the move can't be made."""
        ledger = self.ledger
        move = Move(sent.kind, sent.card)
        if ledger.phase != "play" or not ledger.hand:
            raise Refusal("No hand is being played.")
        if seat in ledger.game.departed:
            raise Refusal("You have left this game.")
        if reason := ledger.hand.objection(seat, move):
            raise Refusal(reason)
        if sent.answers != ledger.position_hash:
            raise Refusal("That move came too late: the game had already moved on.")
        claim = claims.move(ledger.id, seat, ledger.position_hash, move)
        if not self._is_signed_by(seat, claim, sent.signature):
            raise Refusal("That move was not made, as nothing shows that it came from you.")
        self._write_move(seat, move, sent.signature)

    def play_stand_in_move(self) -> None:
        """Make the stand-in's move for the seat whose turn it is, without that seat's signature."""
        hand = self.ledger.hand
        assert hand
        seat = hand.to_move
        move = stand_in(hand.cards[seat], hand.legal_moves(seat), hand.rules)
        self._write_move(seat, move, signature=None)

    def show_down(self) -> None:
        """Write a finished hand's result with the host's seed, which reveals the whole deck."""
        ledger = self.ledger
        assert ledger.hand
        outcome = ledger.game.outcome(ledger.hand)
        scores, owed = outcome.rows()
        self.record.write(
            entries.Showdown(
                ledger.head, self._host_seed, outcome.ending, scores, owed, outcome.won
            )
        )

    def in_play(self, seat: int | None) -> bool:
        """Whether the game is still going, and `seat` is still playing in it."""
        game = self.ledger.game
        return seat is not None and not game.over and game.plays_on(seat)

    def leave(self, seat: int, signature: bytes | None) -> None:
        """Write that a seat left of its own accord, which only that seat's signature can prove."""
        claim = claims.leave(self.ledger.id, seat)
        if not signature or not self._is_signed_by(seat, claim, signature):
            raise Refusal("The game had already started, so you are still in it.")
        self.record.write(entries.Left(self.ledger.head, seat, signature))

    def remove(self, seat: int) -> None:
        """Write that the host took a seat out of the game."""
        self.record.write(entries.Removed(self.ledger.head, seat))

    def end(self) -> None:
        """Write the last entry, whether or not the game has run its course."""
        ledger = self.ledger
        game = ledger.game
        if game.over:
            self.record.write(entries.Finished(ledger.head, game.winner))
            return
        # The running hand can only be verified with its seed. A void attempt has revealed its own.
        seed_is_secret = game.in_hand and ledger.phase != "voided"
        seed = self._host_seed if seed_is_secret else None
        self.record.write(entries.Abandoned(ledger.head, seed))

    def _owes_commitment(self, seat: int) -> bool:
        return seat not in self._commitments and self.ledger.may_contribute(seat)

    def _forget_contributions(self) -> None:
        self._commitments = {}
        self._revealed_seeds = {}

    def _write_move(self, seat: int, move: Move, signature: bytes | None) -> None:
        if move.kind == "discard":
            assert move.card
            self.record.write(entries.Discarded(self.ledger.head, seat, move.card, signature))
        else:
            self.record.write(entries.Moved(self.ledger.head, seat, move.kind, signature))

    def _is_signed_by(self, seat: int, claim: bytes, signature: bytes) -> bool:
        return is_signed(self.ledger.start.seats[seat].key, claim, signature)
