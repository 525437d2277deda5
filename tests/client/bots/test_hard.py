import msgspec
import pytest

from client.bots.bot import load_bot
from client.bots.hard import play as hard
from client.bots.hard.clues import turns_by_seat
from client.bots.hard.model import Model, model
from client.bots.hard.rivals import collects, read, spread_now
from protocol.game.moves import DRAW, KNOCK
from protocol.game.rules import Rules
from protocol.game.score import score
from tests.client.bots.positions import STANDARD, move, played, position, seen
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
    assert (
        hard.choose(*position(JUNK[0], "KH QH 6H", top="AS", stock="KS", moves=takes_two)) != KNOCK
    )


@pytest.mark.parametrize(("taken", "safe"), [("KS", "9D"), ("KD", "9S")])
def test_hard_keeps_back_the_suit_that_the_next_seat_collects(taken, safe):
    moves = "take, discard 2C, draw"
    seen = position("2C 3D 4S", "KH 9S 9D", top=taken, stock="8H", moves=moves)
    assert hard.choose(*seen) == move(f"discard {safe}")


def test_hard_keeps_a_pair_only_where_three_of_a_kind_scores():
    def discard(preset):
        rules = Rules.preset(preset)
        return hard.choose(
            *position("AH 7S 7D", "2C 5D 4S", top="2D", stock="8C", moves="draw", rules=rules)
        )

    assert discard("standard") == move("discard 8C")
    assert discard("markers").card.rank == "7"


def test_hard_keeps_the_highest_score_when_its_discard_ends_the_hand():
    seen = position(JUNK[0], "AH 3S 3D", top="2D", stock="9S", moves="knock, draw")
    assert hard.choose(*seen) == move("discard 3D")


def test_hard_keeps_the_highest_score_when_it_has_drawn_the_stocks_last_card():
    view, legal_moves = position("2S 3S 9S", "4C 5D 6S", top="2D", stock="AH", moves="draw")
    assert hard.choose(view, legal_moves) != move("discard AH")
    assert hard.choose(msgspec.structs.replace(view, stock=0), legal_moves) == move("discard AH")


def test_hard_wins_most_games_against_normal():
    tally = play_games([load_bot("hard"), load_bot("normal")], STANDARD, 0, range(40))
    assert tally.interval(0)[0] > 0.5


def test_hard_reads_the_scores_and_suits_of_the_others_from_their_play():
    errors, suits = [], []
    for game, hand in played("normal", 2, 60):
        view, _ = seen(game, hand)
        other = 1 - view.seat
        if turns := turns_by_seat(view)[other]:
            spread = spread_now(read(view, other, turns, laps=1))
            expected = sum(points * chance for points, chance in enumerate(spread))
            errors.append(expected - score(hand.cards[other], view.rules))
            suits.append(collects(view, other, turns)[fit.suit_of(hand.cards[other])])
    assert abs(sum(errors)) / len(errors) < 1
    assert sum(map(abs, errors)) / len(errors) < 3.5
    assert sum(suits) / len(suits) > 0.5


@pytest.mark.parametrize("deck", [52, 32])
def test_the_fitting_script_writes_a_model_under_the_clues_that_the_shipped_one_has(deck):
    fitted = msgspec.json.decode(fit.as_json(fit.fit(120, deck)), type=Model)
    assert fitted.score_weights
    assert fitted.score_weights.keys() <= model(deck).score_weights.keys()
    assert fitted.suit_weights.keys() <= model(deck).suit_weights.keys()
