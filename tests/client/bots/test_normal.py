from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from client.bots import normal
from client.bots.reach import reach_of
from protocol.game.cards import DECK, decks_for
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE
from protocol.game.rules import Rules
from protocol.game.score import best_score, score
from protocol.game.stand_in import stand_in
from tests.client.bots.positions import STANDARD, played, position, seen


def as_specified(hand, seat):
    """The manual's words, one by one, from the hand itself and in exact arithmetic."""
    held, rules, legal = hand.cards[seat], hand.rules, hand.legal_moves(seat)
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
    for game, hand in played("normal", seats, hands, STANDARD.changed(settings)):
        assert normal.choose(*seen(game, hand)) == as_specified(hand, hand.to_move)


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


@pytest.mark.parametrize("three_of_a_kind", ["off", "30", "30.5"])
def test_the_reach_of_a_hand_agrees_with_trying_every_discard(three_of_a_kind):
    rules, chance = Rules(three_of_a_kind=three_of_a_kind), Random(0)
    # Few ranks from several decks, so that pairs, twins and totals over 31 are common.
    for deck in (DECK, [card for card in DECK if card.rank in "AK2"] * 3):
        for _ in range(1500):
            four = chance.sample(deck, 4)
            assert reach_of(four[:3], rules).after(four[3]) == best_score(four, rules), four
