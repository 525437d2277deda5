"""The `normal` bot plays exactly as the manual says."""

from fractions import Fraction
from itertools import combinations

import pytest

from client.bots import normal
from protocol.game.cards import DECK, decks_for
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE
from protocol.game.score import score
from protocol.game.stand_in import stand_in
from tests.client.bots.positions import STANDARD, before_each_move, position, position_in


def as_specified(hand, seat):
    """Choose a move by following the manual word for word, in exact arithmetic."""
    held = hand.cards[seat]
    rules = hand.rules
    legal = hand.legal_moves(seat)
    if hand.picked_up:
        return stand_in(held, legal, rules)
    threshold = Fraction({2: "24.65", 3: "22.15"}.get(len(hand.seats), "20.65"))
    threshold += Fraction("0.65") * min(hand.turns[seat], 4)
    if KNOCK in legal and score(held, rules) >= threshold:
        return KNOCK

    def best_with(card):
        return Fraction(max(score(three, rules) for three in combinations([*held, card], 3)))

    unseen = list(DECK) * decks_for(len(hand.seats))
    taken = [card for other in hand.seats if other != seat for card in hand.shown[other]]
    for card in [*held, *hand.discards, *taken]:
        unseen.remove(card)
    kept = best_with(hand.discards[-1])
    if kept > score(held, rules) and kept >= sum(map(best_with, unseen)) / len(unseen):
        return TAKE
    return DRAW if hand.stock else STAND


@pytest.mark.parametrize(("seats", "hands"), [(2, 20), (3, 12), (4, 10), (10, 4), (11, 2)])
@pytest.mark.parametrize("settings", [{}, {"three-of-a-kind": "30.5", "knock-minimum": 27}])
def test_normal_plays_exactly_as_specified(seats, hands, settings):
    for game, hand in before_each_move("normal", seats, hands, STANDARD.changed(settings)):
        assert normal.choose(*position_in(game, hand)) == as_specified(hand, hand.to_move)


@pytest.mark.parametrize(
    ("seats", "enough", "too_little"),
    [(2, "KH QH 5H", "KH QH 4H"), (3, "KH QH 3H", "KH QH 2H"), (4, "KH AH 2S", "KH QH 2S")],
)
def test_normal_knocks_at_once_on_25_23_or_21_by_the_size_of_the_table(seats, enough, too_little):
    others = ["2C 3D 4S", "3C 4D 5S", "4C 5D 6S"][: seats - 1]
    assert normal.choose(*position(enough, *others, top="2D")) == KNOCK
    assert normal.choose(*position(too_little, *others, top="2D")) == DRAW


def test_normal_passes_a_gain_that_is_less_than_a_draw_would_bring():
    assert normal.choose(*position("KH 9S 8D", "2C 3D 4S", top="2H")) == DRAW
    assert normal.choose(*position("KH 9S 8D", "2C 3D 4S", top="9H")) == TAKE
