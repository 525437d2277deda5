"""What a seat's next turn could bring it: a draw, or the discard of the seat on its right."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from client.bots.hard.model import model
from client.bots.hard.outlook import Worth
from client.bots.reach import SUIT_INDEX, Reach
from protocol.game.cards import SUITS, Card, Rank, Suit
from protocol.game.score import THIRTY_ONE

Gain = tuple[int, float, float]
"""The score that a card would give, the chance of drawing it, and that of being offered it."""


class Prospects:
    def __init__(self, unseen: Sequence[Card], hoarded: Mapping[Suit, float], deck: int) -> None:
        """`hoarded` is the chance that the seat on the right collects each suit."""
        self.draws = {card: copies / len(unseen) for card, copies in Counter(unseen).items()}
        offers = {
            card: n * _thrown(card, hoarded[card.suit], deck) for card, n in self.draws.items()
        }
        total = sum(offers.values())
        self._by_suit: list[list[tuple[int, Rank, float, float]]] = [[] for _ in SUITS]
        self._by_rank: defaultdict[Rank | None, list[tuple[Card, float, float]]] = defaultdict(list)
        for card, drawn in self.draws.items():
            offered = offers[card] / total
            self._by_suit[SUIT_INDEX[card.suit]].append((card.points, card.rank, drawn, offered))
            self._by_rank[card.rank].append((card, drawn, offered))
        for cards in self._by_suit:
            cards.sort(reverse=True)

    def gains(self, reach: Reach) -> list[Gain]:
        """The cards that would help. Each suit is searched only as far down as it does."""
        held, pair = reach.score, reach.pair
        gains = [(int(reach.after(c)), drawn, offered) for c, drawn, offered in self._by_rank[pair]]
        for base, cards in zip(reach.bases, self._by_suit, strict=True):
            for points, rank, drawn, offered in cards:
                if base + points <= held:
                    break
                if rank != pair:
                    gains.append((min(base + points, THIRTY_ONE), drawn, offered))
        return gains


def turn_worth(held: int, gains: Sequence[Gain], worth: Worth) -> float:
    """The worth of a turn in which the seat takes the top discard if that beats a draw."""
    drawing = unchanged = worth[held]
    for after, drawn, _ in gains:
        drawing += drawn * (worth[after] - unchanged)
    total = drawing
    for after, _, offered in gains:
        if worth[after] > drawing:
            total += offered * (worth[after] - drawing)
    return total


def _thrown(card: Card, hoarded: float, deck: int) -> float:
    fitted, points = model(deck), card.points
    return hoarded * fitted.throws_in_suit[points] + (1 - hoarded) * fitted.throws_off_suit[points]
