"""The stand-in moves for an absent seat by a fixed rule, so that anyone can check its moves."""

from itertools import permutations

import pytest

from protocol.game.stand_in import stand_in
from tests.protocol.game.positions import MARKERS, dealt, house, play

RIVAL = "9D 7D 5S"


def choice(position):
    seat = position.to_move
    return str(stand_in(position.cards[seat], position.legal_moves(seat), position.rules))


def test_the_stand_in_draws_rather_than_knock_on_30_or_take_a_31():
    assert choice(dealt("KS QS JS", RIVAL, top="AS")) == "draw"


def test_the_stand_in_stands_when_the_stock_is_empty():
    position = dealt("2C 3D 4H", "AS 3H 6C", "KS QS JS", left=1)
    assert choice(play(position, "knock, draw, discard AS")) == "stand"


@pytest.mark.parametrize(
    ("cards", "discard"),
    [
        ("2H 3H 8H AC", "AC"),
        ("KH 8H 4H 5H", "4H"),
        ("4C 4D 4S AH", "AH"),
        # The same score is left either way, so the lowest value goes.
        ("KH 8H 9C 3S", "3S"),
        ("KH 8H AC QS", "QS"),
        # The same value too, so the first in a sorted deck goes.
        ("KH 8H 4S 4C", "4C"),
        ("AH 8H KC TD", "KC"),
        ("KH QH JH TH", "TH"),
    ],
)
def test_the_stand_in_discards_by_score_then_value_then_deck_order(cards, discard):
    for *held, drawn in permutations(cards.split()):
        position = play(dealt(" ".join(held), RIVAL, stock=drawn), "draw")
        assert choice(position) == f"discard {discard}"


def test_the_stand_in_scores_by_the_tables_rules():
    position = dealt("4C 4D 4S", RIVAL, stock="AH", rules=MARKERS)
    assert choice(play(position, "draw")) == "discard 4C"


@pytest.mark.parametrize(("take_back", "discard"), [("allowed", "2S"), ("forbidden", "4H")])
def test_taking_over_after_a_take_it_makes_the_best_discard_that_is_legal(take_back, discard):
    position = dealt("KH 8H 4H", RIVAL, top="2S", rules=house(take_back=take_back))
    assert choice(play(position, "take")) == f"discard {discard}"
