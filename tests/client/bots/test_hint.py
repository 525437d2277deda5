"""A hint gives the move that `hard` would make, with a reason that is short and true."""

import re

import pytest

from client.bots.hard import play as hard
from client.bots.hint import hint
from protocol.game.moves import DRAW, KNOCK, TAKE
from protocol.game.score import best_score, score, without
from tests.client.bots.positions import before_each_move, move, position, position_in

OTHER = "2C 3D 4S"


@pytest.mark.parametrize(
    ("held", "top", "expected"),
    [
        ("KH 8H TD", "9H", (TAKE, "it raises your score from 18 to 27")),
        ("KH 8H TD", "2S", (DRAW, "taking 2S would not raise your score of 18")),
        ("KH 9S 8D", "2H", (DRAW, "taking 2H gives only 12, and a draw may give more")),
        ("KH QH 6H", "2S", (KNOCK, "waiting gives the others time to beat your 26")),
    ],
)
def test_a_hint_says_why_to_begin_the_turn_that_way(held, top, expected):
    assert hint(*position(held, OTHER, top=top), str) == expected


def test_a_hint_to_draw_with_a_strong_hand_speaks_of_the_knock():
    dealt = position("KH QH JH", OTHER, "3C 4D 5S", top="2S")
    assert hint(*dealt, str) == (DRAW, "even with 30, it is better to play on than to knock")


def test_the_reason_against_a_knock_that_was_made_speaks_of_the_knock():
    dealt = position("KH 8H TD", OTHER, top="2S")
    assert hint(*dealt, str, instead_of=KNOCK) == (DRAW, "with 18, it is too early to knock")


def test_a_hint_says_what_a_discard_leaves():
    dealt = position("KH 8H TD", OTHER, top="9H", moves="take")
    assert hint(*dealt, str) == (
        move("discard TD"),
        "that leaves you 27 points, the most you can keep",
    )


def test_in_the_last_lap_a_hint_expects_no_more_knocks():
    hands = ("8D JH 3S", "AH 9H 8H", "TC 4D KS")
    moves = "take, discard JH, knock, draw"
    dealt = position(*hands, top="9D", stock="TD", moves=moves, chips=[2, 1, 3])
    _, reason = hint(*dealt, str)
    assert reason == "if the next player gets 31 with it, you are better off"


def test_after_a_useless_take_the_hint_can_be_to_put_the_card_back():
    dealt = position("KH QH 9H", OTHER, top="2S", moves="take")
    hinted, _ = hint(*dealt, str)
    assert hinted == move("discard 2S")


@pytest.mark.parametrize("seats", [2, 4])
def test_every_hint_is_hards_move_with_a_short_reason_whose_numbers_are_true(seats):
    promised = None
    for game, hand in before_each_move("hard", seats, hands=8):
        view, legal_moves = position_in(game, hand)
        hinted, reason = hint(view, legal_moves, str)
        assert hinted == hard.choose(view, legal_moves)
        assert reason.isascii()
        assert len(reason) <= 55
        numbers = [float(number) for number in re.findall(r"\b\d+\b", reason)]
        if hinted.card:
            left = score(without(view.cards, hinted.card), view.rules)
            assert numbers in ([], [left])
            if "the most" in reason:
                assert left == best_score(view.cards, view.rules)
            if view.history[-1].kind != "draw":
                assert left == promised
        elif hinted == TAKE:
            before, promised = numbers
            assert before == score(view.cards, view.rules)
            assert before < promised
