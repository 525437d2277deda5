"""What another seat is likely to hold, now and after each of its next turns.

A seat that makes 31 ends the hand, so its chance is left out of every list here. What a list
lacks of 1 is the chance that the hand has ended, by that or by a knock.
"""

import functools
from collections.abc import Sequence
from operator import mul, sub
from typing import NamedTuple

from client.bots.hard.clues import Turn, occasion, score_clues, shown_points, suit_clues
from client.bots.hard.model import SCORES, StepName, added, chances, model
from protocol.game.cards import SUITS, Suit
from protocol.game.hand import HAND_SIZE
from protocol.game.score import THIRTY_ONE, score
from protocol.game.view import View

Spread = Sequence[float]
"""The chance of each score below 31."""


class Rival(NamedTuple):
    """All that the forecast of a seat depends on."""

    clues: tuple[str, ...]
    scores: range
    """The scores that it can have."""
    occasions: tuple[str | None, ...]
    """Its next turns, with None where it may not knock."""
    knock_minimum: int
    deck: int
    next_turn: StepName = "usual_turn"
    later_turns: StepName = "usual_turn"


class Lap(NamedTuple):
    """A seat's turn in one lap, if it has not knocked before."""

    knocks: Spread
    """It knocks, and has this score."""
    waits: Spread
    """It plays on, and then has this score."""
    answers: Spread
    """Someone else has knocked, and its last turn leaves it this score."""


# Cached because many seats, and a turn's two moves, have the same forecast.
@functools.lru_cache(maxsize=512)
def spread_now(rival: Rival) -> Spread:
    weights = model(rival.deck).score_weights
    log_odds = added([[0.0] * SCORES, *(weights[clue] for clue in rival.clues if clue in weights)])
    low, high = rival.scores.start, rival.scores.stop
    return [0.0] * low + chances(log_odds[low:high]) + [0.0] * (THIRTY_ONE - high)


@functools.lru_cache(maxsize=512)
def lap_of(rival: Rival, lap: int) -> Lap:
    before = lap_of(rival, lap - 1).waits if lap else spread_now(rival)
    step = rival.later_turns if lap else rival.next_turn
    tempted = _knock_chances(rival.occasions[lap], rival.knock_minimum, rival.deck)
    knocks = list(map(mul, before, tempted))
    answers = _after_turn(before, step, rival.deck)
    return Lap(knocks, _after_turn(list(map(sub, before, knocks)), step, rival.deck), answers)


def _after_turn(before: Spread, step: StepName, deck: int) -> Spread:
    return [sum(map(mul, before, column)) for column in _columns(step, deck)]


@functools.cache
def _columns(step: StepName, deck: int) -> list[tuple[float, ...]]:
    columns = zip(*getattr(model(deck), step), strict=True)
    return [column[: after + 1] for after, column in enumerate(columns)][:THIRTY_ONE]


@functools.cache
def _knock_chances(when: str | None, minimum: int, deck: int) -> Sequence[float]:
    if when is None:
        return [0.0] * SCORES
    return [0.0] * minimum + model(deck).knocks[when][minimum:]


def read(view: View, seat: int, turns: Sequence[Turn], laps: int) -> Rival:
    """What the public play says about `seat`, to forecast its next `laps` turns and one more."""
    rules, shown = view.rules, view.shown[seat]
    lowest, highest = max(shown_points(shown, suit) for suit in SUITS), THIRTY_ONE - 1
    if seat == view.knocker:
        lowest = max(lowest, rules.knock_minimum)
    if len(shown) == HAND_SIZE:
        lowest = highest = min(int(score(shown, rules)), highest)
    at_once = rules.first_turn_knock == "allowed"
    coming = range(len(turns), len(turns) + laps + 1)
    return Rival(
        score_clues(view, seat, turns),
        range(lowest, highest + 1),
        tuple(occasion(view, turn) if turn or at_once else None for turn in coming),
        rules.knock_minimum,
        rules.deck,
    )


def collects(view: View, seat: int, turns: Sequence[Turn]) -> dict[Suit, float]:
    """The chance that each suit is the one that `seat` scores in."""
    weights = model(view.rules.deck).suit_weights
    by_suit = suit_clues(view, seat, turns)
    log_odds = (sum(weights.get(clue, 0) for clue in clues) for clues in by_suit)
    return dict(zip(SUITS, chances(log_odds), strict=True))
