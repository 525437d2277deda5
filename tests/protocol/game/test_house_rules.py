"""The settings that came after format 1, in worked positions."""

import pytest

from protocol.game.cards import decks_for, pack_for
from protocol.game.rules import PRESETS, Rules
from protocol.game.rules_file import read_rules
from protocol.game.score import merit
from protocol.game.stand_in import stand_in
from protocol.support.errors import BadInput
from tests.protocol.game.positions import (
    STANDARD,
    dealt,
    game_with,
    hand,
    house,
    idle,
    legal,
    outcome_of,
    owed,
    play,
    settle,
)

HIGHEST = PRESETS["highest"]
BY_CARDS = house(ties="highest-card")
THREE = "KH 9H 2C", "KD 8D 3C", "KS 7S 4C"


def test_a_player_may_stand_after_a_knock_but_the_stand_in_still_draws():
    position = dealt(*THREE, rules=house(stand="after-knock"))
    assert legal(position) == {"draw", "take", "knock"}
    assert legal(play(position, "knock")) == {"draw", "take", "stand"}
    assert str(stand_in(position.cards[1], position.legal_moves(1), position.rules)) == "draw"
    assert play(position, "stand, stand").ending == "knock"
    assert legal(play(dealt(*THREE), "knock")) == {"draw", "take"}


def test_a_short_deck_is_the_usual_one_without_its_low_cards():
    assert list(pack_for(6, 32)[:9]) == hand("AC 7C 8C 9C TC JC QC KC AD")
    assert [decks_for(seats, 32) for seats in (2, 6, 7, 12, 13, 100)] == [1, 1, 2, 2, 3, 16]
    assert dealt("KH 9H 7C", "KD 8D 8C", rules=house(deck=32)).stock == 25


@pytest.mark.parametrize(
    ("settings", "scores", "debts"),
    [
        ({"knocker-pays-on-31": 2}, "28* 31 20", {0: 2, 2: 1}),
        ({"knocker-pays-on-31": 2}, "22* 26 20", {2: 1}),
        ({"who-pays": "all-but-highest"}, "22* 26 20", {0: 2, 2: 1}),
        ({"who-pays": "all-but-highest"}, "26* 26 20", {2: 1}),
        ({"who-pays": "all-but-highest"}, "20* 20 20", {}),
        ({"who-pays": "all-but-highest"}, "20* 20 26", {0: 2, 1: 1}),
        ({"who-pays": "all-but-highest"}, "28* 31 20", {0: 1, 2: 1}),
        ({"who-pays": "all-but-highest", "knocker-tie": "pays-alone"}, "20* 20 26", {0: 2, 1: 1}),
        ({"who-pays": "all-but-highest", "knocker-pays": 1}, "22* 26 20", {0: 1, 2: 1}),
        ({"knocker-tie": "pays-alone"}, "20* 20 26", {0: 2}),
        ({"knocker-tie": "pays-alone"}, "26* 20 20", {1: 1, 2: 1}),
    ],
)
def test_who_pays(settings, scores, debts):
    assert settle(game_with(house(**settings), chips=(3, 3, 3)), scores).owed == debts


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("AH 9H 2C", "KD QD 2S"),
        ("KH TH 2C", "QD JD AS"),
        ("KH QH 5H", "KD JD 5D"),
        ("KH QH JH", "7C 7D 7H"),
        ("AC AD AH", "KH QH JH"),
        ("AH 9C 2C", "8D 3D 2S"),  # The first makes its 11 in two ways.
    ],
)
def test_equal_scores_are_told_apart_by_the_cards_that_made_them(better, worse):
    assert merit(hand(better), STANDARD) == merit(hand(worse), STANDARD)
    assert merit(hand(better), BY_CARDS) > merit(hand(worse), BY_CARDS)


@pytest.mark.parametrize(("one", "other"), [("KH 9H AC", "KD 9D 2S"), ("AH KH QH", "AD JD TD")])
def test_the_same_ranks_or_31_stay_tied(one, other):
    assert merit(hand(one), BY_CARDS) == merit(hand(other), BY_CARDS)


def test_a_broken_tie_decides_who_pays_and_who_wins():
    def ended(rules):
        return idle(play(dealt("QH JH 2C", "KD TD 3C", rules=rules), "knock"), 1)

    assert owed(ended(STANDARD)) == [0, 1]
    assert owed(ended(BY_CARDS)) == [2, 0]
    assert outcome_of(ended(house(HIGHEST, ties="highest-card"))).won == (1,)


def test_only_a_knock_that_is_the_very_first_move_ends_a_hand_at_once():
    rules = house(opening_knock="showdown")
    position = play(dealt(*THREE, rules=rules), "knock")
    assert position.ending == "knock"
    assert owed(position) == [0, 0, 1]
    assert play(idle(dealt(*THREE, rules=rules), 1), "knock").ending is None


def test_a_short_game_goes_to_the_first_sole_leader_from_its_last_hand_on():
    game = game_with(house(hands=2), chips=(3, 3, 3))
    for scores in ("26* 22 20", "26* 22 20"):
        settle(game, scores)
    assert game.chips == [3, 3, 1]
    assert game.over is False
    settle(game, "26* 20 22")
    assert game.winner == 0
    assert game.standings() == [(1, 0), (2, 1), (3, 2)]


def test_a_short_game_for_wins_goes_to_the_leader_after_its_last_hand():
    game = game_with(house(HIGHEST, hands=2), wins=(0, 0))
    settle(game, "26* 22")
    assert not game.over
    settle(game, "26* 26")
    assert game.winner == 0


def test_presets_and_settings_are_known_by_their_other_names_too():
    scat = house(three_of_a_kind="off", take_back="forbidden")
    assert Rules.preset("scat") == Rules.preset("Blitz") == scat
    from_a_file = read_rules(b"preset = blitz\nlives = 4\ndeck = 32\nhands = none", "house.toml")
    assert from_a_file == house(scat, chips=4, deck=32)


def test_settings_that_contradict_each_other_are_refused_with_the_reason():
    with pytest.raises(BadInput, match="needs a knock on the first turn"):
        house(opening_knock="showdown", first_turn_knock="forbidden")
    with pytest.raises(BadInput, match="not used when the goal"):
        house(HIGHEST, who_pays="all-but-highest")
    with pytest.raises(BadInput, match="two values"):
        house(chips=2, lives=4)
