"""The shortcut by which bots tell what one more card would make of a hand."""

from random import Random

import pytest

from client.bots.reach import reach_of
from protocol.game.cards import DECK
from protocol.game.rules import Rules
from protocol.game.score import best_score

# With few ranks from several decks, pairs, identical cards and totals over 31 are common.
FEW_RANKS = [card for card in DECK if card.rank in "AK2"] * 3


@pytest.mark.parametrize("three_of_a_kind", ["off", "30", "30.5"])
def test_the_reach_of_a_hand_agrees_with_trying_every_discard(three_of_a_kind):
    rules = Rules(three_of_a_kind=three_of_a_kind)
    chance = Random(0)
    for deck in (DECK, FEW_RANKS):
        for _ in range(1500):
            four = chance.sample(deck, 4)
            assert reach_of(four[:3], rules).after(four[3]) == best_score(four, rules), four
