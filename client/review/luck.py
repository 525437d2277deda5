"""A player's deals and draws against their exact odds.

A deal is held against every three cards of the deck, and a draw against every card that the stock
really had. Those are the true odds whatever anyone did, so skill can't pass for luck.
"""

import contextlib
import functools
import itertools
import math
import statistics
from collections import Counter
from pathlib import Path

from client.bots.reach import reach_of
from client.storage.summary import GameStats, Luck
from protocol.fair import entries
from protocol.fair.findings import Tampering
from protocol.fair.record import Reader, open_to_read
from protocol.fair.report import open_record
from protocol.fair.story import Story
from protocol.game.cards import Card
from protocol.game.hand import HAND_SIZE, Hand
from protocol.game.rules import Rules
from protocol.game.score import score
from protocol.support.errors import BadInput, Malformed


def form_of(path: Path) -> GameStats:
    """As far as the record can be read. Its signatures are left to `verify`."""
    form = GameStats()
    with contextlib.suppress(BadInput, Malformed, Tampering), open_to_read(path) as stream:
        opening = open_record(items := iter(Reader(stream)))
        if opening is None or (seat := opening[1].owner) is None:
            return form
        audit, ledger = opening[1], opening[1].ledger
        for page in itertools.takewhile(lambda _: not audit.broken, items):
            entry = audit.add(page, trusted=True) if isinstance(page, entries.Page) else None
            if isinstance(entry, entries.Showdown) and seat in ledger.story.seats:
                add_hand(form, ledger.story, ledger.rules, seat)
            form.finished = (ledger.game.over and not ledger.abandoned) or seat in ledger.game.gone
            form.won = ledger.game.winner == seat
    return form


def add_hand(form: GameStats, story: Story, rules: Rules, seat: int) -> None:
    assert story.dealer is not None and story.outcome
    hand = Hand.deal(rules, story.seats, story.dealer, story.deck)
    mean, variance = _deal_odds(
        tuple(sorted(story.deck)), Rules(three_of_a_kind=rules.three_of_a_kind)
    )
    form.hands += 1
    form.deals += Luck(1, score(hand.cards[seat], rules) - mean, variance)
    for step in story.steps:
        if step.seat == seat and step.move.kind == "draw":
            reach = reach_of(hand.cards[seat], rules)
            could_be = [reach.after(card) for card in story.deck[-hand.stock :]]
            mean = statistics.fmean(could_be)
            form.draws += Luck(
                1, could_be[0] - mean, statistics.fmean((it - mean) ** 2 for it in could_be)
            )
        hand.play(step.seat, step.move)
    if hand.knocker == seat:
        outcome = story.outcome
        form.knocks += 1
        lost = (
            seat in outcome.owed
            or outcome.spared
            or (rules.goal == "highest-wins" and seat not in outcome.won)
        )
        form.knocks_held += not lost


@functools.cache
def _deal_odds(deck: tuple[Card, ...], rules: Rules) -> tuple[float, float]:
    """The mean and the variance of a dealt hand's score."""
    copies, ways = Counter(deck), Counter[float]()
    for cards in itertools.combinations_with_replacement(copies, HAND_SIZE):
        ways[score(cards, rules)] += math.prod(
            math.comb(copies[it], cards.count(it)) for it in set(cards)
        )
    mean = sum(points * n for points, n in ways.items()) / ways.total()
    return mean, sum((points - mean) ** 2 * n for points, n in ways.items()) / ways.total()
