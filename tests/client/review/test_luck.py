import itertools
import random
import statistics

import pytest

from client.bots import easy, normal
from client.review.luck import _deal_odds, add_hand
from client.storage.summary import GameStats
from protocol.fair.story import Step, Story
from protocol.game.cards import DECK
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.game.score import score
from protocol.game.view import view_of


def honest_hand(dice, bots):
    game, story = Game(Rules(), len(bots)), Story(1, tuple(range(len(bots))), 0)
    story.deck = dice.sample(DECK, len(DECK))
    hand = Hand.deal(game.rules, story.seats, 0, story.deck)
    while not hand.ending:
        seat = hand.to_move
        move = bots[seat](view_of(game, hand, seat), hand.legal_moves(seat))
        story.steps.append(Step(seat, move, False, hand.play(seat, move)))
    story.outcome = game.outcome(hand)
    return story


@pytest.mark.parametrize("bot", [easy.choose, normal.choose])
def test_luck_is_calibrated_however_well_one_plays(bot):
    dice, games = random.Random(31), [GameStats() for _ in range(400)]
    for form in games:
        for _ in range(8):
            add_hand(form, honest_hand(dice, [bot, normal.choose]), Rules(), 0)
    for luck in ([it.deals for it in games], [it.draws for it in games]):
        scores = [it.z for it in luck]
        assert abs(statistics.fmean(scores)) < 0.15
        assert 0.88 < statistics.pstdev(scores) < 1.12
        assert 0.02 < statistics.fmean(abs(z) > 1.96 for z in scores) < 0.08


def test_a_deals_odds_are_those_of_every_three_cards_even_of_two_decks():
    deck = DECK[:20] * 2
    scores = [score(cards, Rules()) for cards in itertools.combinations(deck, 3)]
    expected = statistics.fmean(scores), statistics.pvariance(scores)
    assert _deal_odds(deck, Rules()) == pytest.approx(expected)
