"""What holds for each built-in bot, whatever the rules and the size of the table."""

import os
import pickle
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from client.bots.bot import LEVELS, load_bot
from protocol.game.moves import KNOCK, STAND, TAKE
from protocol.game.rules import PRESETS, SETTINGS
from protocol.game.score import best_score, score, without
from tests.client.bots.positions import (
    STANDARD,
    before_each_move,
    position,
    position_in,
    with_hidden_cards_shuffled,
)


def house_rules():
    """Change one setting at a time: to each of its words, or to each end of its range."""
    rules = {}
    for name, setting in SETTINGS.items():
        base = PRESETS["highest"] if name == "wins" else STANDARD
        for value in setting.values:
            is_an_end = value in (setting.values[0], setting.values[-1])
            if value != setting.of(STANDARD) and (isinstance(value, str) or is_an_end):
                rules[f"{name}={value}"] = base.changed({name: value})
    return rules


ALL_RULES = PRESETS | house_rules()

pytestmark = pytest.mark.parametrize("level", LEVELS)


def assert_is_sensible(view, legal_moves, move):
    assert move in legal_moves
    if move.card:
        assert_discard_is_sensible(view, move.card)
    else:
        assert_start_of_turn_is_sensible(view, move)


def assert_discard_is_sensible(view, discard):
    best = best_score(view.cards, view.rules)
    kept = score(without(view.cards, discard), view.rules)
    if best >= 25:
        assert kept >= 20, "broke up a good hand"
    if best == 31:
        assert kept == 31, "threw away 31"


def assert_start_of_turn_is_sensible(view, move):
    held = score(view.cards, view.rules)
    score_if_taken = best_score((*view.cards, view.discards[-1]), view.rules)
    if move == TAKE:
        assert score_if_taken > held, "took a card that does not help"
    if move == STAND:
        assert score_if_taken == held, "passed up a free gain"
    if move == KNOCK and view.rules.goal == "highest-wins":
        assert held >= 17, "knocked with no hope of the highest hand"
    if move == KNOCK and len(view.seats) <= 4:
        assert held >= 12, "knocked with a single card"


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_a_bot_plays_legally_and_sensibly_under_every_preset_and_setting(level, rules):
    bot = load_bot(level)
    for game, hand in before_each_move(level, seats=3, hands=2, rules=rules):
        view, legal_moves = position_in(game, hand)
        assert_is_sensible(view, legal_moves, bot.strategy(view, legal_moves))


@pytest.mark.parametrize("seats", [2, 4, 6, 10, 11, 30, 100])
def test_a_bot_plays_legally_and_sensibly_at_any_size_of_table(level, seats):
    bot = load_bot(level)
    for game, hand in before_each_move(level, seats, hands=1):
        view, legal_moves = position_in(game, hand)
        assert_is_sensible(view, legal_moves, bot.strategy(view, legal_moves))


def test_a_bot_takes_the_card_that_makes_31(level):
    assert load_bot(level).choose(*position("AH KH 2C", "2D 3D 4S", top="QH")) == TAKE


@pytest.mark.parametrize(("top", "expected"), [("9H", TAKE), ("2D", STAND)])
def test_with_no_stock_left_a_bot_takes_a_gain_or_else_stands(level, top, expected):
    view, _ = position("2C 3D 4S", "KH 8H 3C", top=top, moves="knock")
    assert load_bot(level).choose(replace(view, stock=0), [TAKE, STAND]) == expected


def test_a_choice_does_not_change_with_the_cards_hidden_from_the_bot(level):
    bot = load_bot(level)
    chance = Random(0)
    for game, hand in before_each_move(level, seats=4, hands=4):
        twin = with_hidden_cards_shuffled(hand, chance)
        assert twin.cards != hand.cards
        assert bot.choose(*position_in(game, twin)) == bot.choose(*position_in(game, hand))


def test_a_restarted_bot_makes_the_same_choices_even_in_another_order(level):
    positions = [
        position_in(game, hand) for game, hand in before_each_move(level, seats=3, hands=3)
    ]
    expected = [load_bot(level).choose(*each) for each in positions]
    restarted = (
        "import pickle, sys; from client.bots.bot import load_bot\n"
        "for each in reversed(pickle.load(sys.stdin.buffer)):\n"
        f"    print(load_bot({level!r}).choose(*each))"
    )
    answer = subprocess.run(
        [sys.executable, "-c", restarted],
        input=pickle.dumps(positions),
        env=os.environ | {"PYTHONHASHSEED": "31"},
        capture_output=True,
        check=True,
    )
    assert answer.stdout.decode().splitlines() == [str(move) for move in reversed(expected)]
