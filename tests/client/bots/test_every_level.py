"""What holds for each built-in bot, whatever the rules and the size of the table."""

import copy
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
from tests.client.bots.positions import STANDARD, played, position, seen

HOUSE_RULES = {
    f"{name}={value}": (PRESETS["highest"] if name == "wins" else STANDARD).changed({name: value})
    for name, setting in SETTINGS.items()
    for value in setting.values
    if value != setting.of(STANDARD)
    and (isinstance(value, str) or value in (setting.values[0], setting.values[-1]))
}
ALL_RULES = PRESETS | HOUSE_RULES

pytestmark = pytest.mark.parametrize("level", LEVELS)


def check_is_sensible(view, legal_moves, move):
    assert move in legal_moves
    if move.card:
        best, kept = best_score(view.cards, view.rules), without(view.cards, move.card)
        assert best < 25 or score(kept, view.rules) >= 20, "broke up a good hand"
        assert best < 31 or score(kept, view.rules) == 31, "threw away 31"
        return
    held, offered = score(view.cards, view.rules), (*view.cards, view.discards[-1])
    if move == TAKE:
        assert best_score(offered, view.rules) > held, "took a card that does not help"
    if move == STAND:
        assert best_score(offered, view.rules) == held, "passed up a free gain"
    if move == KNOCK and view.rules.goal == "highest-wins":
        assert held >= 17, "knocked with no hope of the highest hand"
    if move == KNOCK and len(view.seats) <= 4:
        assert held >= 12, "knocked with a single card"


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_a_bot_plays_legally_and_sensibly_under_every_preset_and_setting(level, rules):
    bot = load_bot(level)
    for game, hand in played(level, 3, 2, rules):
        view, legal_moves = seen(game, hand)
        check_is_sensible(view, legal_moves, bot.strategy(view, legal_moves))


@pytest.mark.parametrize("seats", [2, 4, 6, 10, 11, 30, 100])
def test_a_bot_plays_legally_and_sensibly_at_any_size_of_table(level, seats):
    bot = load_bot(level)
    for game, hand in played(level, seats, 1):
        view, legal_moves = seen(game, hand)
        check_is_sensible(view, legal_moves, bot.strategy(view, legal_moves))


def test_a_bot_takes_the_card_that_makes_31(level):
    assert load_bot(level).choose(*position("AH KH 2C", "2D 3D 4S", top="QH")) == TAKE


@pytest.mark.parametrize(("top", "expected"), [("9H", TAKE), ("2D", STAND)])
def test_with_no_stock_left_a_bot_takes_a_gain_or_else_stands(level, top, expected):
    view, _ = position("2C 3D 4S", "KH 8H 3C", top=top, moves="knock")
    assert load_bot(level).choose(replace(view, stock=0), [TAKE, STAND]) == expected


def with_hidden_cards_shuffled(hand, chance):
    twin = copy.copy(hand)
    hidden = {seat: list(cards) for seat, cards in hand.cards.items() if seat != hand.to_move}
    for seat, cards in hidden.items():
        for card in hand.shown[seat]:
            cards.remove(card)
    pool = [*hand._stock_cards, *(card for cards in hidden.values() for card in cards)]
    chance.shuffle(pool)
    twin.cards = hand.cards | {
        seat: hand.shown[seat] + [pool.pop() for _ in cards] for seat, cards in hidden.items()
    }
    twin._stock_cards = pool
    return twin


def test_a_choice_does_not_change_with_the_cards_hidden_from_the_bot(level):
    bot, chance = load_bot(level), Random(0)
    for game, hand in played(level, 4, 4):
        twin = with_hidden_cards_shuffled(hand, chance)
        assert twin.cards != hand.cards
        assert bot.choose(*seen(game, twin)) == bot.choose(*seen(game, hand))


def test_a_restarted_bot_makes_the_same_choices_even_in_another_order(level):
    positions = [seen(game, hand) for game, hand in played(level, 3, 3)]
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
