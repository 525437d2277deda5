"""What `hard` has learned about how seats play. `python -m tests.tools.fit` writes model.json.

A list of `SCORES` numbers is indexed by score, with 30.5 counted as 30.
"""

import functools
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from protocol.game.score import THIRTY_ONE

SCORES = THIRTY_ONE + 1
MODEL_FILES = {
    52: Path(__file__).with_name("model.json"),
    32: Path(__file__).with_name("model-32.json"),
}
"""By the size of the deck."""

Step = list[list[float]]
"""`step[before][after]` is the chance that one turn changes a score so."""
StepName = Literal["usual_turn", "starved_turn", "fed_turn"]


class Model(msgspec.Struct, frozen=True):
    score_weights: dict[str, list[float]]
    """What each clue adds to the log odds of each score."""
    suit_weights: dict[str, float]
    """What each clue adds to the log odds that a seat collects a suit."""
    knocks: dict[str, list[float]]
    """For each occasion, the chance of a knock at each score."""
    usual_turn: Step
    starved_turn: Step
    """A turn when the top discard is not of the seat's suit."""
    fed_turn: Step
    """A turn when the top discard is of the seat's suit and worth ten."""
    feeds: dict[int, float]
    """By points, how much a card of its suit helps a seat, where one worth ten helps 1."""
    throws_in_suit: dict[int, float]
    """By points, how readily a seat discards a card of the suit that it collects."""
    throws_off_suit: dict[int, float]


@functools.cache
def model(deck: int) -> Model:
    return msgspec.json.decode(MODEL_FILES[deck].read_bytes(), type=Model)


def chances(log_odds: Iterable[float]) -> list[float]:
    odds = list(map(math.exp, log_odds))
    total = sum(odds)
    return [each / total for each in odds]


def added(rows: Iterable[Sequence[float]]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))
