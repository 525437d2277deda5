"""What one more card would make of a hand, without trying each discard in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from protocol.game.cards import POINTS, SUITS, Card, Rank
from protocol.game.rules import Rules
from protocol.game.score import THIRTY_ONE, score


class Reach(NamedTuple):
    """All that matters about three cards when a fourth is added."""

    score: float
    bases: tuple[int, ...]
    """For each of `SUITS`, the points of the best two cards held in it."""
    pair: Rank | None
    """The rank that would make three of a kind, where that scores."""
    three_of_a_kind: float

    def after(self, card: Card) -> float:
        """The best score that the hand could keep with `card`."""
        rank, suit = card
        best: float = self.bases[SUIT_INDEX[suit]] + POINTS[rank]
        if best >= THIRTY_ONE:
            return THIRTY_ONE
        if rank == self.pair and best < self.three_of_a_kind:
            best = self.three_of_a_kind
        return best if best > self.score else self.score


SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)}


def reach_of(cards: Sequence[Card], rules: Rules) -> Reach:
    a, b, c = cards
    bases = [0] * len(SUITS)
    for rank, suit in cards:
        bases[SUIT_INDEX[suit]] += POINTS[rank]
    if a.suit == b.suit == c.suit:
        bases[SUIT_INDEX[a.suit]] -= min(a.points, b.points, c.points)
    pair = a.rank if a.rank in (b.rank, c.rank) else b.rank if b.rank == c.rank else None
    if pair is None or rules.three_of_a_kind == "off":
        return Reach(score(cards, rules), tuple(bases), None, 0)
    return Reach(score(cards, rules), tuple(bases), pair, float(rules.three_of_a_kind))
