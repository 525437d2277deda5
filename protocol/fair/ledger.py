"""The fold: a game as its entries tell it. The host, every client and `verify` share it.

    between -Shuffle-> commit -Commitments-> reveal -Deal-> play -Showdown-> between
                         ^---Shuffle--- voided <-Void-'

`Finished` and `Abandoned` lead to `ended`. The ledger judges what entries say; the audit judges who
signed them. After a `Falsehood` a ledger must not be used again. It never reads a clock.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from protocol.fair import entries
from protocol.fair.findings import Falsehood
from protocol.fair.shuffle import commitment, seal
from protocol.fair.story import Attempt, Step, Story, play
from protocol.game.cards import Card
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.support.text import called, fit_name, listed

Phase = Literal["between", "commit", "reveal", "voided", "play", "ended"]

VOIDS_ALLOWED = 2

_FOLLOWS: dict[type, tuple[Phase, ...]] = {
    entries.Shuffle: ("between", "voided"),
    entries.Commitments: ("commit",),
    entries.Void: ("reveal",),
    entries.Deal: ("reveal",),
    entries.Moved: ("play",),
    entries.Discarded: ("play",),
    entries.Showdown: ("play",),
}
_DUE: dict[Phase, str] = {
    "between": "a new shuffle",
    "commit": "the list of commitments",
    "reveal": "the deal",
    "voided": "a new shuffle",
    "play": "a move or the showdown",
}


class Ledger:
    def __init__(self, start: entries.Start, game_id: bytes) -> None:
        self.start = start
        self.id = game_id
        self.rules = start.rules
        self.names = [fit_name(seat.name) for seat in start.seats]
        self.called = [called(name) for name in self.names]
        """The names as they go into a sentence."""
        self.game = Game(start.rules, len(start.seats))
        self.phase: Phase = "between"
        self.length = 1
        self.head = game_id
        self.position_hash = game_id
        """The hash that the next move must sign: of the deal, or of the move before."""
        self.seal = seal(game_id)
        self.seals: list[str] = []
        """Of each hand that was closed."""
        self.story = Story(0, (), None)
        """The current or last hand. Before the first there is an empty one, numbered 0."""
        self.hand: Hand | None = None
        """From the deal until the next shuffle. After the reveal all its cards are known."""
        self.abandoned = False
        self.signers: set[int] = set()
        """The seats that have a commitment or a move of their own in the record."""
        self._voids: Counter[int] = Counter()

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
        """Voiding an attempt costs a seat its say in that hand, and twice, in the game."""
        return (
            seat in self.story.seats
            and self._voids[seat] < VOIDS_ALLOWED
            and not any(seat in attempt.missing for attempt in self.story.attempts)
        )

    def commitment(self, who: int | Literal["host"], seed: bytes) -> bytes:
        """The commitment to `seed` in the running attempt."""
        return commitment(self.id, self.story.number, self.story.attempt.number, who, seed)

    def check_place(self, entry: entries.Entry) -> None:
        """Whether an entry of this kind can come next."""
        kind = type(entry).__name__.lower()
        if entry.prev != self.head:
            raise Falsehood(f"entry {self.length} does not follow from the entry before it")
        if self.phase == "ended" or (self.game.over and not isinstance(entry, entries.Finished)):
            raise Falsehood(f"the game was over, but it went on with another entry ({kind})")
        if self.phase not in _FOLLOWS.get(type(entry), (self.phase,)):
            raise Falsehood(f"{_DUE[self.phase]} was due, but a {kind} entry came")

    def apply(
        self,
        entry: entries.Entry,
        digest: bytes,
        told: Mapping[int, Sequence[Card]],
        host_seed: bytes | None = None,
    ) -> None:
        """Fold in an entry that passed `check_place`.

        A seat passes the cards in its note as `told`; the host passes its running seed.
        """
        match entry:
            case entries.Moved() | entries.Discarded():
                self._move(entry, digest, told)
                self.signers.update([entry.seat] if entry.signature else ())
            case entries.Shuffle():
                self._shuffle(entry, digest)
            case entries.Commitments():
                self._list(entry, digest)
                self.signers.update(given.seat for given in entry.commitments)
            case entries.Void():
                self._void(entry)
            case entries.Deal():
                self._deal(entry, digest, told, host_seed)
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

    def who(self, seats: Sequence[int]) -> str:
        """Names for seat numbers, which a dishonest host may have made up."""
        return (
            listed(self.called[s] if s < len(self.names) else f"seat {s}" for s in seats)
            or "nobody"
        )

    def _shuffle(self, entry: entries.Shuffle, digest: bytes) -> None:
        if self.phase == "between":
            self.game.begin_hand()
            self.story = Story(
                self.game.hand_number, tuple(self.game.seats_in), self.game.next_dealer
            )
            self.hand = None
        story, attempt = self.story, len(self.story.attempts) + 1
        if (entry.hand, entry.attempt) != (story.number, attempt):
            raise Falsehood(
                f"attempt {attempt} at hand {story.number} was due, "
                f"but attempt {entry.attempt} at hand {entry.hand} was opened"
            )
        if entry.seats != story.seats:
            raise Falsehood(
                f"{self.who(story.seats)} are in, but {self.who(entry.seats)} were dealt in"
            )
        story.attempts.append(Attempt(attempt, digest, entry.commitment))
        self.phase = "commit"

    def _list(self, entry: entries.Commitments, digest: bytes) -> None:
        seats = [given.seat for given in entry.commitments]
        if seats != sorted(set(seats)):
            raise Falsehood("the list of commitments is not one for each seat, lowest seat first")
        if barred := [seat for seat in seats if not self.may_contribute(seat)]:
            raise Falsehood(f"{self.who(barred)} had no say in this shuffle, but was listed")
        self.story.attempt.commitments = {c.seat: c.commitment for c in entry.commitments}
        self.story.attempt.list_digest = digest
        self.phase = "reveal"

    def _void(self, entry: entries.Void) -> None:
        attempt = self.story.attempt
        self._open_host_seed(entry.seed)
        if not entry.missing or list(entry.missing) != [
            s for s in attempt.commitments if s in entry.missing
        ]:
            raise Falsehood(
                f"only listed seats can void a shuffle, but {self.who(entry.missing)} did"
            )
        attempt.missing = entry.missing
        self._voids.update(entry.missing)
        self.phase = "voided"

    def _deal(
        self,
        entry: entries.Deal,
        digest: bytes,
        told: Mapping[int, Sequence[Card]],
        host_seed: bytes | None,
    ) -> None:
        story, promised = self.story, self.story.attempt.commitments
        if len(entry.seeds) != len(promised):
            raise Falsehood(
                f"{len(promised)} seeds were promised, but the deal used {len(entry.seeds)}"
            )
        seeds = dict(zip(promised, entry.seeds, strict=True))
        if false := [s for s, seed in seeds.items() if self.commitment(s, seed) != promised[s]]:
            raise Falsehood(f"the seed used for {self.who(false)} is not the one committed to")
        dealers = story.seats if story.dealer is None else [story.dealer]
        if entry.dealer not in dealers:
            raise Falsehood(
                f"the deal falls to {self.who(dealers)}, but {self.who([entry.dealer])} dealt"
            )
        story.attempt.seeds = seeds
        story.dealer, story.first_discard, story.told = (
            entry.dealer,
            entry.first_discard,
            dict(told),
        )
        if host_seed is None:
            self.hand = Hand(self.rules, story.seats, entry.dealer, entry.first_discard, told)
        else:
            deck, dealer = story.shuffle(self.id, host_seed, seeds, self.rules)
            self.hand = Hand.deal(self.rules, story.seats, dealer, deck)
        self.position_hash = digest
        self.phase = "play"

    def _move(
        self,
        entry: entries.Moved | entries.Discarded,
        digest: bytes,
        told: Mapping[int, Sequence[Card]],
    ) -> None:
        assert self.hand
        imposed = entry.signature is None
        if not imposed and entry.seat in self.game.departed:
            raise Falsehood(f"the stand-in plays for {self.who([entry.seat])}, but did not move")
        drawn = told[entry.seat][0] if told else None
        self.story.steps.append(
            play(self.hand, Step(entry.seat, entry.move, imposed, drawn), self.called)
        )
        self.position_hash = digest

    def _showdown(self, entry: entries.Showdown, digest: bytes) -> None:
        self._open_host_seed(entry.seed)
        hand = self.story.reveal(self.id, entry.seed, self.rules, self.called)
        if hand.ending != entry.ending:
            truth = f"it ended by {hand.ending}" if hand.ending else "it was not over"
            raise Falsehood(f"the host ended the hand by {entry.ending}, but by the cards {truth}")
        outcome = self.game.outcome(hand)
        scores, owed = outcome.rows()
        if entry.scores != scores:
            raise Falsehood(
                f"the cards score {_row(scores)}, but the host said {_row(entry.scores)}"
            )
        if entry.owed != owed:
            raise Falsehood(f"the seats owe {_row(owed)}, but the host said {_row(entry.owed)}")
        if entry.won != outcome.won:
            raise Falsehood(
                f"{self.who(outcome.won)} won the hand, but the host said {self.who(entry.won)}"
            )
        self.story.outcome = self.game.settle(hand)
        self.hand = hand
        self._seal_hand(digest)
        self.phase = "between"

    def _depart(self, entry: entries.Left | entries.Removed) -> None:
        if not self.game.plays_on(entry.seat):
            raise Falsehood(
                f"{self.who([entry.seat])} was no longer playing, but was made to leave"
            )
        self.game.depart(entry.seat, "left" if isinstance(entry, entries.Left) else "removed")
        self.story.left.append(entry.seat)

    def _finish(self, entry: entries.Finished) -> None:
        if not self.game.over:
            raise Falsehood("the game was not over, but the host declared it finished")
        if entry.winner != self.game.winner:
            won, said = (
                self.who([] if s is None else [s]) for s in (self.game.winner, entry.winner)
            )
            raise Falsehood(f"the winner is {won}, but the host said {said}")
        self.phase = "ended"

    def _abandon(self, entry: entries.Abandoned, digest: bytes) -> None:
        if self.game.in_hand:
            self._seal_hand(digest)
            if entry.seed is not None:
                self._open_host_seed(entry.seed)
                if self.phase == "play":
                    self.hand = self.story.reveal(self.id, entry.seed, self.rules, self.called)
        self.game.abandon()
        self.abandoned = True
        self.phase = "ended"

    def _seal_hand(self, digest: bytes) -> None:
        self.seal = seal(digest)
        self.seals.append(self.seal)

    def _open_host_seed(self, seed: bytes) -> None:
        if self.commitment("host", seed) != self.story.attempt.host_commitment:
            raise Falsehood("the seed that the host revealed is not the one that it committed to")
        self.story.attempt.host_seed = seed


def _row(numbers: Sequence[float]) -> str:
    return ", ".join(f"{number:g}" for number in numbers)
