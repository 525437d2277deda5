"""What the record says about one hand, and playing it again from the revealed deck."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from protocol.fair.findings import Falsehood
from protocol.fair.shuffle import deck_key, derive
from protocol.game.cards import Card
from protocol.game.game import Outcome
from protocol.game.hand import Hand
from protocol.game.moves import IllegalMove, Move
from protocol.game.rules import Rules
from protocol.game.stand_in import stand_in


class Attempt(Struct):
    """One attempt at a shuffle."""

    number: int
    digest: bytes
    """The hash of the entry that opened it."""
    host_commitment: bytes
    commitments: dict[int, bytes] = field(default_factory=dict)
    list_digest: bytes | None = None
    seeds: dict[int, bytes] = field(default_factory=dict)
    host_seed: bytes | None = None
    missing: tuple[int, ...] = ()
    """Who did not reveal, if the attempt was voided."""


class Step(NamedTuple):
    seat: int
    move: Move
    imposed: bool
    card: Card | None
    """The card that moved. For another seat's draw it is None until the reveal."""


class Story:
    def __init__(self, number: int, seats: tuple[int, ...], dealer: int | None) -> None:
        self.number = number
        self.seats = seats
        self.dealer = dealer
        """None in the first hand, until its deal."""
        self.attempts: list[Attempt] = []
        self.first_discard: Card | None = None
        self.told: dict[int, Sequence[Card]] = {}
        """The cards that the host's note says were dealt to the record's owner."""
        self.steps: list[Step] = []
        self.deck: list[Card] = []
        """Empty until the reveal."""
        self.outcome: Outcome | None = None
        self.left: list[int] = []

    @property
    def attempt(self) -> Attempt:
        return self.attempts[-1]

    @property
    def voided(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.missing]

    def shuffle(
        self, game: bytes, host_seed: bytes, seeds: dict[int, bytes], rules: Rules
    ) -> tuple[list[Card], int]:
        """The deck and the dealer that these seeds give."""
        key = deck_key(game, self.number, self.attempt.number, host_seed, seeds)
        deck, first_dealer = derive(key, self.seats, rules.deck)
        return deck, first_dealer if self.number == 1 or self.dealer is None else self.dealer

    def reveal(self, game: bytes, host_seed: bytes, rules: Rules, names: Sequence[str]) -> Hand:
        """Play the hand again from its true deck, checking all that was taken on trust."""
        deck, dealer = self.shuffle(game, host_seed, self.attempt.seeds, rules)
        if dealer != self.dealer:
            raise Falsehood(f"the seeds make {names[dealer]} the dealer, but another seat dealt")
        hand = Hand.deal(rules, self.seats, dealer, deck)
        if hand.first_discard != self.first_discard:
            raise Falsehood(
                f"the deck turns up {hand.first_discard}, but {self.first_discard} was turned up"
            )
        for seat, told in self.told.items():
            if list(told) != hand.cards[seat]:
                raise Falsehood(
                    f"the deck deals {names[seat]} {_spelled(hand.cards[seat])}, "
                    f"but the host dealt {_spelled(told)}"
                )
        self.steps = [play(hand, step, names) for step in self.steps]
        self.deck = deck
        return hand


def play(hand: Hand, step: Step, names: Sequence[str]) -> Step:
    """Make a recorded move, judging it as far as the cards are known."""
    seat, move, name = step.seat, step.move, names[step.seat]
    if hand.ending:
        how = "on a 31" if hand.ending == "thirty-one" else f"({hand.ending})"
        raise Falsehood(f"the hand had ended {how}, but play went on with {name}'s {move}")
    legal_moves = step.imposed and hand.legal_moves(seat)
    expected = stand_in(hand.cards.get(seat, ()), legal_moves, hand.rules) if legal_moves else move
    try:
        card = hand.play(seat, move, step.card)
    except IllegalMove as reason:
        raise Falsehood(
            f'{name}\'s move "{move}" was accepted against the rules: {reason}'
        ) from None
    if move != expected:
        raise Falsehood(
            f'the stand-in\'s move for {name} is "{expected}", but "{move}" was imposed'
        )
    if step.card and step.card != card:
        raise Falsehood(f"the deck gives {name} {card}, but the host gave {step.card}")
    return step if step.card == card else Step(seat, move, step.imposed, card)


def _spelled(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))
