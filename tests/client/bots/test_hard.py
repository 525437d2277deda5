"""The `hard` bot's choices in telling positions, how well it reads others, and its fitting."""

from statistics import fmean

import msgspec
import pytest

from client.bots.bot import load_bot
from client.bots.hard import play as hard
from client.bots.hard.clues import exchanges_by_seat
from client.bots.hard.model import Model, load_model
from client.bots.hard.rivals import read_rival, spread_now, suit_chances
from protocol.game.moves import DRAW, KNOCK
from protocol.game.rules import Rules
from protocol.game.score import score
from tests.client.bots.positions import STANDARD, before_each_move, move, position, position_in
from tests.tools import fit
from thirtyone_net.arena.games import play_games

JUNK = ["2C 3D 4S", "3C 4D 5S", "4C 5D 6S"]


def test_hard_knocks_at_once_on_18_at_a_table_of_six_but_not_where_the_highest_wins():
    hands = ["9H 7H 2H", *JUNK, "5C 6D 7S", "6C 7D 8S"]
    assert hard.choose(*position(*hands, top="2D")) == KNOCK
    assert hard.choose(*position(*hands, top="2D", rules=Rules.preset("highest"))) == DRAW


def test_hard_does_not_knock_into_a_better_hand_that_it_saw_taken():
    takes_two = "take, discard 2C, draw, discard KS, take, discard 3D"
    assert hard.choose(*position("KH QH 6H", JUNK[0], top="2D")) == KNOCK
    after_two_takes = position(JUNK[0], "KH QH 6H", top="AS", stock="KS", moves=takes_two)
    assert hard.choose(*after_two_takes) != KNOCK


@pytest.mark.parametrize(("taken", "safe"), [("KS", "9D"), ("KD", "9S")])
def test_hard_keeps_back_the_suit_that_the_next_seat_collects(taken, safe):
    moves = "take, discard 2C, draw"
    dealt = position("2C 3D 4S", "KH 9S 9D", top=taken, stock="8H", moves=moves)
    assert hard.choose(*dealt) == move(f"discard {safe}")


def test_hard_keeps_a_pair_only_where_three_of_a_kind_scores():
    def discard(preset):
        rules = Rules.preset(preset)
        return hard.choose(
            *position("AH 7S 7D", "2C 5D 4S", top="2D", stock="8C", moves="draw", rules=rules)
        )

    assert discard("standard") == move("discard 8C")
    assert discard("markers").card.rank == "7"


def test_hard_keeps_the_highest_score_when_its_discard_ends_the_hand():
    dealt = position(JUNK[0], "AH 3S 3D", top="2D", stock="9S", moves="knock, draw")
    assert hard.choose(*dealt) == move("discard 3D")


def test_hard_keeps_the_highest_score_when_it_has_drawn_the_stocks_last_card():
    view, legal_moves = position("2S 3S 9S", "4C 5D 6S", top="2D", stock="AH", moves="draw")
    assert hard.choose(view, legal_moves) != move("discard AH")
    assert hard.choose(msgspec.structs.replace(view, stock=0), legal_moves) == move("discard AH")


def test_hard_wins_most_games_against_normal():
    results = play_games(
        [load_bot("hard"), load_bot("normal")], STANDARD, seed=0, numbers=range(40)
    )
    win_rate_at_least, _ = results.win_rate_interval(0)
    assert win_rate_at_least > 0.5


def test_hard_reads_the_scores_and_suits_of_the_others_from_their_play():
    score_errors = []
    chances_of_true_suit = []
    for game, hand in before_each_move("normal", seats=2, hands=60):
        view, _ = position_in(game, hand)
        other = 1 - view.seat
        exchanges = exchanges_by_seat(view)[other]
        if not exchanges:
            continue
        spread = spread_now(read_rival(view, other, exchanges, laps=1))
        expected_score = sum(points * chance for points, chance in enumerate(spread))
        score_errors.append(expected_score - score(hand.cards[other], view.rules))
        true_suit = fit.collected_suit(hand.cards[other])
        chances_of_true_suit.append(suit_chances(view, other, exchanges)[true_suit])
    assert abs(fmean(score_errors)) < 1
    assert fmean(abs(error) for error in score_errors) < 3.5
    assert fmean(chances_of_true_suit) > 0.5


@pytest.mark.parametrize("deck", [52, 32])
def test_the_fitting_script_writes_a_model_under_the_clues_that_the_shipped_one_has(deck):
    fitted = msgspec.json.decode(fit.as_json(fit.fit(120, deck)), type=Model)
    assert fitted.score_weights
    assert fitted.score_weights.keys() <= load_model(deck).score_weights.keys()
    assert fitted.suit_weights.keys() <= load_model(deck).suit_weights.keys()
