"""How a hand ends, and who pays or wins."""

import pytest

from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import DRAW
from tests.protocol.game.positions import (
    HIGHEST,
    STANDARD,
    dealt,
    finished,
    hand,
    house,
    idle,
    outcome_of,
    owed,
    play,
)

# Two seats on 19 and two on 16, so that each goal has a tie to settle.
TIED = "KH 9H 4C", "9D 7D 3S", "QS 9S 6H", "TC 6C 5H"


def after_a_knock(scores, rules=STANDARD):
    return finished(Game(rules, len(scores.split())), scores)


def emptied(rules):
    return play(dealt(*TIED, stock="2D", left=1, rules=rules), "draw, discard 2D")


def stalled(rules):
    return idle(dealt(*TIED, rules=rules), 40)


def test_a_dealt_31_ends_the_hand_before_anyone_moves():
    position = dealt("KH 8H 4C", "AS KS TS", "9D 7D 3S")
    assert position.ending == "thirty-one"
    assert owed(position) == [1, 0, 1]
    assert position.legal_moves(0) == []


def test_a_31_counts_only_once_its_discard_is_made():
    position = play(dealt("AS KS 4C", "9D 7D 3S", stock="TS"), "draw")
    assert position.ending is None
    assert play(position, "discard 4C").ending == "thirty-one"
    assert owed(position) == [0, 1]


def test_a_31_that_is_thrown_away_ends_nothing():
    assert play(dealt("AS KS 4C", "9D 7D 3S", stock="TS"), "draw, discard AS").ending is None


def test_a_total_over_31_ends_the_hand_too():
    assert dealt("AS AS KS", "9D 7D 3S").ending == "thirty-one"


def test_three_of_a_kind_does_not_end_the_hand():
    assert dealt("AS AH AD", "9D 7D 3S", rules=house(three_of_a_kind="30.5")).ending is None


def test_every_seat_with_31_is_safe():
    assert owed(dealt("AS KS TS", "3C 3D 3H", "AH QH JH")) == [0, 1, 0]


def test_every_seat_with_31_wins_when_the_highest_wins():
    position = dealt("AS KS TS", "KC QC JC", "AH QH JH", rules=HIGHEST)
    assert outcome_of(position).won == (0, 2)
    assert owed(position) == [0, 0, 0]


@pytest.mark.parametrize(
    ("scores", "pays"),
    [
        ("22* 26 20 17", [0, 0, 0, 1]),
        ("17* 26 20", [2, 0, 0]),
        ("20* 26 20", [0, 0, 1]),
        ("25* 19 19", [0, 1, 1]),
        ("12* 31 28", [1, 0, 1]),
    ],
)
def test_the_standard_game_settles_a_knock(scores, pays):
    assert owed(after_a_knock(scores)) == pays


@pytest.mark.parametrize(
    ("scores", "knocker_pays", "knocker_tie", "pays"),
    [
        ("19 25* 19", 2, "pays", [1, 0, 1]),
        ("26 17* 20", 1, "safe", [0, 1, 0]),
        ("26 17* 20", 2, "safe", [0, 2, 0]),
        ("20 20* 26 20", 2, "safe", [1, 0, 0, 1]),
        ("20 20* 26 20", 2, "pays", [1, 2, 0, 1]),
        ("20 20* 26 20", 1, "pays", [1, 1, 0, 1]),
        ("20 20*", 2, "safe", [1, 0]),
    ],
)
def test_the_settings_decide_what_a_lowest_knocker_pays(scores, knocker_pays, knocker_tie, pays):
    rules = house(knocker_pays=knocker_pays, knocker_tie=knocker_tie)
    assert owed(after_a_knock(scores, rules)) == pays


@pytest.mark.parametrize(("value", "pays"), [("off", [0, 1]), ("30", [0, 1]), ("30.5", [2, 0])])
def test_half_a_point_can_decide_a_showdown(value, pays):
    position = dealt("KH QH JH", "3C 3D 3S", rules=house(three_of_a_kind=value))
    assert owed(idle(play(position, "knock"), 1)) == pays


@pytest.mark.parametrize(
    ("scores", "won"), [("22* 26 20", (1,)), ("26* 26 20", (0, 1)), ("28* 31 20", (1,))]
)
def test_each_top_score_wins_a_knock_when_the_highest_wins(scores, won):
    outcome = outcome_of(after_a_knock(scores, HIGHEST))
    assert outcome.won == won
    assert outcome.owed == {}


@pytest.mark.parametrize(("end", "ending"), [(emptied, "empty-stock"), (stalled, "stalled")])
@pytest.mark.parametrize(
    ("preset", "empty_stock", "pays", "won"),
    [
        (STANDARD, "draw", [0, 0, 0, 0], ()),
        (STANDARD, "showdown", [0, 1, 0, 1], ()),
        (HIGHEST, "draw", [0, 0, 0, 0], ()),
        (HIGHEST, "showdown", [0, 0, 0, 0], (0, 2)),
    ],
)
def test_a_hand_without_a_knock_is_drawn_or_shown_down(end, ending, preset, empty_stock, pays, won):
    position = end(house(preset, empty_stock=empty_stock))
    assert position.ending == ending
    assert owed(position) == pays
    assert outcome_of(position).won == won


def test_the_turn_that_empties_the_stock_is_finished_first():
    assert play(dealt(*TIED, left=1), "draw").ending is None


def test_two_seats_empty_the_stock_in_45_draws():
    position = dealt("KH 8H 4C", "9D 7D 3S")
    while not position.ending:
        drawn = position.play(position.to_move, DRAW)
        play(position, f"discard {drawn}")
    assert position.ending == "empty-stock"
    assert position.turns.total() == 45


def test_a_hand_stalls_after_ten_laps_of_takes_and_no_sooner():
    position = idle(dealt(*TIED[:3]), 29)
    assert position.ending is None
    assert idle(position, 1).ending == "stalled"


def test_a_draw_starts_the_count_of_takes_again():
    position = play(idle(dealt(*TIED[:3], stock="2D"), 29), "draw, discard 2D")
    assert idle(position, 29).ending is None
    assert idle(position, 1).ending == "stalled"


def test_31_comes_before_the_end_of_the_last_lap():
    position = play(dealt("KH 8H 4C", "AS KS 3D", stock="TS"), "knock, draw, discard 3D")
    assert position.ending == "thirty-one"
    assert owed(position) == [1, 0]


def test_31_comes_before_an_empty_stock():
    position = dealt("AS KS 3D", "KH 8H 4C", stock="TS", left=1)
    assert play(position, "draw, discard 3D").ending == "thirty-one"


def test_31_comes_before_a_stall():
    position = idle(dealt("KH 8H 4C", "AS KS 3D", top="TS"), 19)
    assert play(position, "take, discard 3D").ending == "thirty-one"


def test_a_knock_comes_before_an_empty_stock():
    position = play(dealt("KH 8H 4C", "9D 7D 3S", left=1), "knock, draw, discard 3S")
    assert position.ending == "knock"


def test_a_seat_that_knows_only_its_own_cards_sees_its_own_31():
    position = Hand(STANDARD, [0, 1], 1, *hand("TS"), {0: hand("AS KS 3D")})
    assert play(position, "take, discard 3D").ending == "thirty-one"
