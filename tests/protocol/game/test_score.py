"""A hand scores its best suit, or what the table gives for three of a kind."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations

import pytest

from protocol.game.cards import DECK
from protocol.game.score import best_score, counting, score
from tests.protocol.game.positions import MARKERS, STANDARD, hand, house

VALUES = {"A": 11, "T": 10, "J": 10, "Q": 10, "K": 10} | {str(n): n for n in range(2, 10)}


@pytest.mark.parametrize(
    ("cards", "standard", "markers"),
    [
        ("8H TD KH", 18, 18),
        ("AD TD KH", 21, 21),
        ("TS JS AS", 31, 31),
        ("3C 3D 3S", 30, 3),
        ("AC 6S 4S", 11, 11),
    ],
)
def test_a_hand_scores_the_same_in_any_order(cards, standard, markers):
    for order in permutations(hand(cards)):
        assert score(order, STANDARD) == standard
        assert score(order, MARKERS) == markers


@pytest.mark.parametrize(("value", "expected"), [("off", 7), ("30", 30), ("30.5", 30.5)])
def test_three_of_a_kind_scores_what_the_table_chose(value, expected):
    assert score(hand("7C 7D 7H"), house(three_of_a_kind=value)) == expected


def test_three_of_a_kind_means_one_rank_and_not_one_value():
    assert score(hand("TC JD KH"), STANDARD) == 10


def test_three_of_a_kind_never_lowers_a_score():
    assert score(hand("AS AS AS"), house(three_of_a_kind="30.5")) == 31


@pytest.mark.parametrize("cards", ["AS AS KS", "AS AS 9S", "AS AS AS"])
def test_a_total_of_31_or_more_from_several_decks_counts_as_31(cards):
    assert score(hand(cards), MARKERS) == 31


def test_the_hands_of_one_deck_have_the_known_spread_of_scores():
    spread = Counter(score(cards, STANDARD) for cards in combinations(DECK, 3))
    assert spread.total() == 22_100
    assert spread[31] == 24
    assert spread[30] == 84
    assert spread[10] == 5_716


def test_every_hand_from_any_number_of_decks_scores_its_best_suit():
    for cards in combinations_with_replacement(DECK, 3):
        totals = dict.fromkeys("CDHS", 0)
        for rank, suit in cards:
            totals[suit] += VALUES[rank]
        assert score(cards, MARKERS) == min(31, max(totals.values())), cards


def test_four_cards_are_worth_their_best_three():
    assert best_score(hand("9H 4C 4D 4S"), STANDARD) == 30
    assert best_score(hand("9H 4C 4D 4S"), MARKERS) == 9


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("8H TD KH", "8H KH"), ("AC 6S 4S", "AC"), ("3C 3D 3S", "3C 3D 3S"), ("AS AS KS", "AS AS KS")],
)
def test_the_cards_that_count_are_those_that_make_the_score(cards, expected):
    assert counting(hand(cards), STANDARD) == hand(expected)
