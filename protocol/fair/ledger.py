"""The ledger works out the state of a game from the entries of its record, one at a time.

The host, every client and `verify` all use this class, so they agree on what a record means. It
moves through these phases, on the entries named on the arrows:

    between -Shuffle-> commit -Commitments-> reveal -Deal-> play -Showdown-> between
                         ^---Shuffle--- voided <-Void-'

`Finished` and `Abandoned` lead to `ended`. The ledger judges what entries say, and the audit judges
who signed them. A ledger that has raised a `Falsehood` must not be used again. It never reads a
clock.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from protocol.fair import entries
from protocol.fair.findings import Falsehood
from protocol.fair.shuffle import commitment, seal
from protocol.fair.story import ENDINGS_IN_WORDS, Attempt, Step, Story, play
from protocol.game.cards import Card
from protocol.game.game import Game, Outcome
from protocol.game.hand import Hand
from protocol.support.text import called, counted, fit_name, listed

Phase = Literal["between", "commit", "reveal", "voided", "play", "ended"]

VOIDS_ALLOWED = 2
"""A seat that has voided this many shuffles contributes to no more in that game."""

# A kind of entry that is not listed here, such as `Left`, may come in any phase before the end.
_PHASES_THAT_ALLOW: dict[type, tuple[Phase, ...]] = {
    entries.Shuffle: ("between", "voided"),
    entries.Commitments: ("commit",),
    entries.Void: ("reveal",),
    entries.Deal: ("reveal",),
    entries.Moved: ("play",),
    entries.Discarded: ("play",),
    entries.Showdown: ("play",),
}
_DUE_IN_PHASE: dict[Phase, str] = {
    "between": "a new shuffle",
    "commit": "the list of who helps to shuffle",
    "reveal": "the deal",
    "voided": "a new shuffle",
    "play": "a move or the showdown",
}
_ENTRIES_IN_WORDS: dict[type, str] = {
    entries.Shuffle: "a new shuffle",
    entries.Commitments: "a list of who helps to shuffle",
    entries.Void: "a cancelled shuffle",
    entries.Deal: "a deal",
    entries.Moved: "a move",
    entries.Discarded: "a discard",
    entries.Showdown: "a showdown",
}


class Ledger:
    """The state of one game. Give each entry to `check_can_follow`, then to `apply`."""

    def __init__(self, start: entries.Start, game_id: bytes) -> None:
        self.start = start
        self.id = game_id
        """The game is identified by the hash of its first entry."""
        self.rules = start.rules
        self.names = [fit_name(seat.name) for seat in start.seats]
        self.called = [called(name) for name in self.names]
        """The names as they go into a sentence, in quotation marks where those are needed."""
        self.game = Game(start.rules, len(start.seats))
        self.phase: Phase = "between"
        self.length = 1
        """How many entries have been applied, counting the first."""
        self.head = game_id
        """The hash of the latest entry."""
        self.position_hash = game_id
        """The hash that the next move must sign: of the deal, or of the move before."""
        self.seal = seal(game_id)
        """The code that players compare: of the last closed hand, or else of the first entry."""
        self.seals: list[str] = []
        """The seal of each hand that was closed, in order."""
        self.story = Story(0, (), None)
        """The current or last hand. Before the first hand this is an empty story, numbered 0."""
        self.hand: Hand | None = None
        """The cards, from the deal until the next shuffle. After the reveal all are known."""
        self.abandoned = False
        self.signers: set[int] = set()
        """The seats that have a commitment or a move of their own in the record."""
        self._voids_by_seat: Counter[int] = Counter()

    @property
    def finished(self) -> bool:
        """Whether the game was played until the rules ended it."""
        return self.phase == "ended" and not self.abandoned

    @property
    def deck_is_open(self) -> bool:
        """Whether the last hand was left unsettled after the host could know its deck."""
        story = self.story
        return story.outcome is None and any(attempt.list_digest for attempt in story.attempts)

    def may_contribute(self, seat: int) -> bool:
        """Whether `seat` may add a seed to this hand's shuffle.

        A seat that voids an attempt loses its say in that hand. If it does so twice, it loses its
        say for the rest of the game.
        """
        return (
            seat in self.story.seats
            and self._voids_by_seat[seat] < VOIDS_ALLOWED
            and not any(seat in attempt.missing for attempt in self.story.attempts)
        )

    def commitment(self, who: int | Literal["host"], seed: bytes) -> bytes:
        """Compute the commitment that `who` would make to `seed` in the current attempt."""
        return commitment(self.id, self.story.number, self.story.attempt.number, who, seed)

    def who(self, seats: Sequence[int]) -> str:
        """List these seats by name. A dishonest host may have made up some of the numbers."""
        names = [self.called[seat] if seat < len(self.names) else f"seat {seat}" for seat in seats]
        return listed(names) or "nobody"

    def check_can_follow(self, entry: entries.Entry) -> None:
        """Raise `Falsehood` unless `entry` links to the latest entry and its kind can come next."""
        if entry.prev != self.head:
            raise Falsehood(
                f"the host's step {self.length} does not follow from the step before it"
            )
        if self.phase == "ended" or (self.game.over and not isinstance(entry, entries.Finished)):
            raise Falsehood("the game was over, but the host went on with it")
        phases = _PHASES_THAT_ALLOW.get(type(entry))
        if phases is not None and self.phase not in phases:
            raise Falsehood(
                f"{_DUE_IN_PHASE[self.phase]} should have come next, "
                f"but the host sent {_ENTRIES_IN_WORDS[type(entry)]}"
            )

    def apply(
        self,
        entry: entries.Entry,
        digest: bytes,
        noted_cards: Mapping[int, Sequence[Card]],
        host_seed: bytes | None = None,
    ) -> None:
        """Advance the game by an entry that passed `check_can_follow`, or raise `Falsehood`.

        `digest` is the entry's hash. Entries hold no hidden cards, so each caller adds what it
        knows. A player passes the cards in the host's note as `noted_cards`, under their own seat
        number. The host passes its seed for this hand, from which all the cards follow.
        """
        match entry:
            case entries.Moved() | entries.Discarded():
                self._move(entry, digest, noted_cards)
            case entries.Shuffle():
                self._open_attempt(entry, digest)
            case entries.Commitments():
                self._list_commitments(entry, digest)
            case entries.Void():
                self._void_attempt(entry)
            case entries.Deal():
                self._deal(entry, digest, noted_cards, host_seed)
            case entries.Showdown():
                self._showdown(entry, digest)
            case entries.Left() | entries.Removed():
                self._depart(entry)
            case entries.Finished():
                self._finish(entry)
            case entries.Abandoned():
                self._abandon(entry, digest)
        self.head = digest
        self.length += 1

    # Shuffling and dealing.

    def _open_attempt(self, entry: entries.Shuffle, digest: bytes) -> None:
        if self.phase == "between":
            self._begin_hand()
        story = self.story
        attempt_number = len(story.attempts) + 1
        if entry.hand != story.number or entry.attempt != attempt_number:
            raise Falsehood(
                f"shuffle {attempt_number} of hand {story.number} should have come next, "
                f"but the host began shuffle {entry.attempt} of hand {entry.hand}"
            )
        if entry.seats != story.seats:
            raise Falsehood(
                f"{self.who(story.seats)} are in the game, "
                f"but the host dealt in {self.who(entry.seats)}"
            )
        story.attempts.append(Attempt(attempt_number, digest, entry.commitment))
        self.phase = "commit"

    def _begin_hand(self) -> None:
        game = self.game
        game.begin_hand()
        self.story = Story(game.hand_number, tuple(game.seats_in), game.next_dealer)
        self.hand = None

    def _list_commitments(self, entry: entries.Commitments, digest: bytes) -> None:
        seats = [given.seat for given in entry.commitments]
        if seats != sorted(set(seats)):
            raise Falsehood(
                "the host's list of who helps to shuffle repeats a player or is out of order"
            )
        barred = [seat for seat in seats if not self.may_contribute(seat)]
        if barred:
            raise Falsehood(
                f"the host let {self.who(barred)} help with this shuffle, against the rules"
            )
        attempt = self.story.attempt
        attempt.commitments = {given.seat: given.commitment for given in entry.commitments}
        attempt.list_digest = digest
        self.signers.update(seats)
        self.phase = "reveal"

    def _void_attempt(self, entry: entries.Void) -> None:
        attempt = self.story.attempt
        self._accept_host_seed(entry.seed)
        # Comparing with the list's own order also refuses a seat that is named twice.
        listed_and_missing = tuple(seat for seat in attempt.commitments if seat in entry.missing)
        if not entry.missing or tuple(entry.missing) != listed_and_missing:
            raise Falsehood(
                "the host cancelled a shuffle without a valid reason: "
                f"it named {self.who(entry.missing)} as missing from it"
            )
        attempt.missing = entry.missing
        self._voids_by_seat.update(entry.missing)
        self.phase = "voided"

    def _deal(
        self,
        entry: entries.Deal,
        digest: bytes,
        noted_cards: Mapping[int, Sequence[Card]],
        host_seed: bytes | None,
    ) -> None:
        story = self.story
        seeds = self._checked_seeds(entry)
        self._check_dealer(entry.dealer)
        story.attempt.seeds = seeds
        story.dealer = entry.dealer
        story.first_discard = entry.first_discard
        story.noted_cards = dict(noted_cards)
        if host_seed is None:
            self.hand = Hand(
                self.rules, story.seats, entry.dealer, entry.first_discard, noted_cards
            )
        else:
            deck, dealer = story.shuffle(self.id, host_seed, seeds, self.rules)
            self.hand = Hand.deal(self.rules, story.seats, dealer, deck)
        self.position_hash = digest
        self.phase = "play"

    def _checked_seeds(self, entry: entries.Deal) -> dict[int, bytes]:
        """Return the deal's seeds by seat, if each is the seed that its seat committed to."""
        promised = self.story.attempt.commitments
        if len(entry.seeds) != len(promised):
            raise Falsehood(
                f"the shuffle should have used {counted(len(promised), 'secret number')} "
                f"from the players, but the host used {len(entry.seeds)}"
            )
        seeds = dict(zip(promised, entry.seeds, strict=True))
        mismatched = [
            seat for seat, seed in seeds.items() if self.commitment(seat, seed) != promised[seat]
        ]
        if mismatched:
            raise Falsehood(
                f"the host shuffled with a secret number for {self.who(mismatched)} "
                "that is not the one they had picked"
            )
        return seeds

    def _check_dealer(self, dealer: int) -> None:
        story = self.story
        # The shuffle picks the first hand's dealer, so until the reveal any seat is believed.
        possible = story.seats if story.dealer is None else [story.dealer]
        if dealer not in possible:
            raise Falsehood(
                f"the dealer should have been {self.who(possible)}, "
                f"but the host made it {self.who([dealer])}"
            )

    def _accept_host_seed(self, seed: bytes) -> None:
        if self.commitment("host", seed) != self.story.attempt.host_commitment:
            raise Falsehood(
                "the host swapped its secret number for the shuffle after it had picked one"
            )
        self.story.attempt.host_seed = seed

    # Playing a hand.

    def _move(
        self,
        entry: entries.Moved | entries.Discarded,
        digest: bytes,
        noted_cards: Mapping[int, Sequence[Card]],
    ) -> None:
        assert self.hand
        imposed = entry.signature is None
        if not imposed and entry.seat in self.game.departed:
            raise Falsehood(
                f"{self.who([entry.seat])} had left the game, but the host let them choose a move"
            )
        drawn = noted_cards[entry.seat][0] if noted_cards else None
        step = play(self.hand, Step(entry.seat, entry.move, imposed, drawn), self.called)
        self.story.steps.append(step)
        if not imposed:
            self.signers.add(entry.seat)
        self.position_hash = digest

    def _showdown(self, entry: entries.Showdown, digest: bytes) -> None:
        self._accept_host_seed(entry.seed)
        hand = self.story.reveal(self.id, entry.seed, self.rules, self.called)
        if hand.ending != entry.ending:
            said = ENDINGS_IN_WORDS[entry.ending]
            truth = (
                f"it ended {ENDINGS_IN_WORDS[hand.ending]}" if hand.ending else "it was not over"
            )
            raise Falsehood(f"the host said that the hand ended {said}, but {truth}")
        outcome = self.game.outcome(hand)
        self._check_result(entry, outcome)
        self.story.outcome = self.game.settle(hand, outcome)
        self.hand = hand
        self._seal_hand(digest)
        self.phase = "between"

    def _check_result(self, entry: entries.Showdown, outcome: Outcome) -> None:
        """Compare the result that the host announced with the outcome of the true cards."""
        scores, owed = outcome.rows()
        if entry.scores != scores:
            raise Falsehood(
                f"the cards score {_with_commas(scores)}, "
                f"but the host said {_with_commas(entry.scores)}"
            )
        if entry.owed != owed:
            raise Falsehood(
                f"the players should pay {_with_commas(owed)} in chips, "
                f"but the host said {_with_commas(entry.owed)}"
            )
        if entry.won != outcome.won:
            raise Falsehood(
                f"{self.who(outcome.won)} won the hand, but the host said {self.who(entry.won)}"
            )

    def _seal_hand(self, digest: bytes) -> None:
        self.seal = seal(digest)
        self.seals.append(self.seal)

    # Leaving and ending.

    def _depart(self, entry: entries.Left | entries.Removed) -> None:
        if not self.game.plays_on(entry.seat):
            raise Falsehood(
                f"{self.who([entry.seat])} was no longer playing, but the host took them out again"
            )
        self.game.depart(entry.seat, "left" if isinstance(entry, entries.Left) else "removed")
        self.story.left.append(entry.seat)

    def _finish(self, entry: entries.Finished) -> None:
        if not self.game.over:
            raise Falsehood("the game was not over, but the host declared it finished")
        if entry.winner != self.game.winner:
            raise Falsehood(
                f"the winner is {self._name_or_nobody(self.game.winner)}, "
                f"but the host said {self._name_or_nobody(entry.winner)}"
            )
        self.phase = "ended"

    def _name_or_nobody(self, seat: int | None) -> str:
        return self.who([] if seat is None else [seat])

    def _abandon(self, entry: entries.Abandoned, digest: bytes) -> None:
        if self.game.in_hand:
            self._seal_hand(digest)
            if entry.seed is not None:
                self._accept_host_seed(entry.seed)
                if self.phase == "play":
                    self.hand = self.story.reveal(self.id, entry.seed, self.rules, self.called)
        self.game.abandon()
        self.abandoned = True
        self.phase = "ended"


def _with_commas(numbers: Sequence[float]) -> str:
    return ", ".join(f"{number:g}" for number in numbers)
