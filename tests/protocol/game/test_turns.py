"""The deal, and what a seat may and may not do on its turn."""

from copy import deepcopy

import pytest

from protocol.game.cards import DECK, decks_for
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import IllegalMove
from protocol.game.view import view_of
from tests.protocol.game.positions import STANDARD, dealt, hand, house, idle, legal, move, play

HANDS = "KH 8H 4C", "9D 7D 3S", "QS 5C 6H"


def refusal(position, text, seat=None):
    """Return why a move is refused, having asserted that trying it changed nothing."""
    if seat is None:
        seat = position.to_move
    before = deepcopy(vars(position))
    assert move(text) not in position.legal_moves(seat)
    with pytest.raises(IllegalMove) as refused:
        position.play(seat, move(text))
    assert vars(position) == before
    return str(refused.value)


@pytest.mark.parametrize(
    ("seats", "decks"), [(2, 1), (10, 1), (11, 2), (20, 2), (21, 3), (31, 3), (32, 4), (100, 10)]
)
def test_a_larger_table_plays_with_more_decks(seats, decks):
    assert decks_for(seats) == decks


def test_a_sorted_deck_runs_from_the_ace_of_clubs_to_the_king_of_spades():
    assert list(DECK[:14]) == hand("AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD")
    assert list(DECK[12::13]) == hand("KC KD KH KS")


def test_cards_go_out_one_at_a_time_from_the_dealers_left():
    position = Hand.deal(STANDARD, [0, 2, 5], dealer=2, deck=DECK)
    assert position.cards == {5: hand("AC 4C 7C"), 0: hand("2C 5C 8C"), 2: hand("3C 6C 9C")}
    assert position.discards == hand("TC")
    assert position.stock == 42


def test_the_stock_is_drawn_from_the_front():
    position = Hand.deal(STANDARD, [0, 1], dealer=1, deck=DECK)
    play(position, "draw, discard AC, draw")
    assert str(position.cards[0][0]) == "8C"
    assert str(position.cards[1][-1]) == "9C"


def test_play_starts_left_of_the_dealer_and_passes_left_among_the_seats_in():
    position = Hand.deal(STANDARD, [0, 2, 5], dealer=2, deck=DECK)
    assert position.to_move == 5
    assert idle(position, 1).to_move == 0
    assert idle(position, 1).to_move == 2
    assert idle(position, 1).to_move == 5


def test_a_turn_opens_with_a_draw_a_take_or_a_knock():
    position = dealt(*HANDS)
    assert legal(position) == {"draw", "take", "knock"}
    assert position.legal_moves(1) == position.legal_moves(2) == []


def test_after_a_draw_any_of_the_four_cards_may_go():
    position = play(dealt(*HANDS, stock="JD", rules=house(take_back="forbidden")), "draw")
    assert legal(position) == {"discard KH", "discard 8H", "discard 4C", "discard JD"}


def test_a_discard_covers_the_pile_and_the_new_card_takes_its_place_in_the_hand():
    position = play(dealt(*HANDS, top="2S", stock="JD"), "draw, discard 8H")
    assert position.cards[0] == hand("KH JD 4C")
    assert position.discards == hand("2S 8H")
    assert position.stock == 41


def test_a_take_lifts_the_top_discard_and_leaves_the_stock_alone():
    position = play(dealt(*HANDS, top="2S", stock="JD"), "draw, discard 8H, take, discard 3S")
    assert position.cards[1] == hand("9D 7D 8H")
    assert position.discards == hand("2S 3S")
    assert position.stock == 41


@pytest.mark.parametrize(
    ("before", "attempt", "reason"),
    [
        ("draw", "draw", "now discard"),
        ("draw", "take", "now discard"),
        ("take", "knock", "now discard"),
        ("take", "stand", "now discard"),
        ("draw", "discard 9D", "don't hold"),
        ("draw", "discard", "which card"),
        ("draw, discard 4C", "discard 9D", "before you discard"),
        ("draw, discard 4C", "draw AS", "Only a discard names a card"),
        ("draw, discard 4C", "stand", "only stand after a knock, and when the stock is empty"),
        ("knock", "stand", "when the stock is empty"),
        ("knock", "knock", "already knocked"),
        ("knock, draw, discard 3S, draw, discard 5C", "draw", "hand is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(before, attempt, reason):
    assert reason in refusal(play(dealt(*HANDS), before), attempt)


@pytest.mark.parametrize("seat", [1, 2, 7])
@pytest.mark.parametrize("attempt", ["draw", "take", "knock", "stand", "discard 9D"])
def test_a_move_out_of_turn_is_refused(seat, attempt):
    assert "not your turn" in refusal(dealt(*HANDS), attempt, seat)


def test_a_move_that_the_game_does_not_have_is_refused():
    assert "'fold' is not a move" in refusal(dealt(*HANDS), "fold")


def test_the_card_just_taken_may_go_back_by_default():
    assert "discard 2S" in legal(play(dealt(*HANDS, top="2S"), "take"))


def test_the_card_just_taken_stays_when_take_back_is_forbidden():
    position = play(dealt(*HANDS, top="2S", rules=house(take_back="forbidden")), "take")
    assert legal(position) == {"discard KH", "discard 8H", "discard 4C"}
    assert "can't go back" in refusal(position, "discard 2S")


def test_a_taken_card_is_free_to_go_on_a_later_turn():
    position = dealt(*HANDS[:2], top="2S", rules=house(take_back="forbidden"))
    assert "discard 2S" in legal(play(position, "take, discard 4C, draw, discard 3S, take"))


def test_the_twin_of_the_card_just_taken_may_go_back():
    position = dealt(*HANDS, top="4C", rules=house(take_back="forbidden"))
    assert play(position, "take, discard 4C").cards[0] == hand("KH 8H 4C")


def test_a_knock_needs_at_least_the_minimum():
    assert "knock" in legal(dealt("KH 8H 4C", "9D 7D 3S", rules=house(knock_minimum=18)))
    position = dealt("KH 8H 4C", "9D 7D 3S", rules=house(knock_minimum=19))
    assert "19 or more" in refusal(position, "knock")


def test_a_forbidden_first_turn_knock_binds_each_seat_for_its_own_first_turn():
    position = dealt(*HANDS, rules=house(first_turn_knock="forbidden"))
    for _ in HANDS:
        assert "first turn" in refusal(position, "knock")
        idle(position, 1)
    assert "knock" in legal(position)


def test_the_last_lap_gives_one_turn_to_everyone_but_the_knocker():
    position = play(idle(dealt(*HANDS), 1), "knock")
    assert position.to_move == 2
    assert position.ending is None
    idle(position, 1)
    assert position.to_move == 0
    assert position.ending is None
    assert idle(position, 1).ending == "knock"


def test_a_seat_may_take_or_stand_once_the_last_lap_has_emptied_the_stock():
    position = play(dealt(*HANDS, left=1), "knock, draw, discard 3S")
    assert legal(position) == {"take", "stand"}
    assert "stock is empty" in refusal(position, "draw")
    assert play(position, "stand").cards[2] == hand("QS 5C 6H")
    assert position.ending == "knock"


def test_a_view_shows_what_others_took_but_not_what_they_drew():
    position = play(dealt(*HANDS, top="2S", stock="JD"), "take, discard 4C, draw, discard 3S")
    view = view_of(Game(STANDARD, 3), position, seat=2)
    assert view.shown == {0: tuple(hand("2S")), 1: (), 2: ()}
    assert set(DECK) - set(view.unseen()) == set(hand("QS 5C 6H 2S 4C 3S"))
    assert "JD" not in repr(view)
