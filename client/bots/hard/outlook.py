"""What each score would be worth to a seat, given how the rest of the hand is likely to go.

The other seats are taken to be independent of each other, which lets every way in which the hand
can end be summed, with no sampling.
"""

import functools
import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import add, mul
from typing import NamedTuple

from client.bots.hard.model import model
from client.bots.hard.rivals import Rival, Spread, lap_of, spread_now
from client.bots.hard.stakes import Payoffs, Stakes
from protocol.game.score import THIRTY_ONE

_OWN_LUCK = 0.12
"""`hard` improves faster than the bots it was fitted on, as if fed on this share of its turns."""

Worth = Sequence[float]
"""The worth of each score, weighted by the chance that the hand gets that far."""

Bounds = list[float]
"""For each score, the chance that some seats all have at least that (where the lowest pays) or
all have less (where the highest wins). Those of two groups of seats multiply."""


class Table(NamedTuple):
    rivals: tuple[Rival, ...]
    """In the order of play, starting on the left."""
    stakes: Stakes
    lowest_pays: bool
    """Whether a score is held against the others' lowest. If not, against their highest."""
    knock_minimum: int
    deck: int


class Outlook(NamedTuple):
    """The worth of each score, in a turn before which nobody has knocked."""

    knock: Worth
    keep: Worth
    """Of playing this turn and ending it with that score, on an average hand."""
    last_turn: Worth
    """Of ending the next turn with it, where someone has knocked by then."""
    knock_next: Worth
    keep_next: Worth
    """As `knock` and `keep` for the next turn, where nobody has."""
    play_next: Worth
    """Of beginning that turn with it and not knocking, on an average hand."""


# A turn's pick-up and discard have the same outlook.
@functools.lru_cache(maxsize=8)
def outlook(table: Table, laps: int) -> Outlook:
    """Work back from `laps` ahead, knocking wherever that is worth more than playing on."""
    stakes, least = table.stakes, table.knock_minimum
    furthest = _all_answer(table, laps)
    knock = _knock(table, laps)
    keep = _showdown(table, furthest, stakes.as_other)
    for lap in reversed(range(laps)):
        knock_next, keep_next, play_next = knock, keep, _before_turn(keep, table.deck)
        last_turn = _after_their_knock(table, lap)
        best_next = [*play_next[:least], *map(max, play_next[least:], knock_next[least:])]
        knock = _knock(table, lap)
        keep = list(map(add, _before_turn(last_turn, table.deck), best_next))
        keep[THIRTY_ONE] = stakes.thirty_one * _still_open(table, lap)
    return Outlook(knock, keep, last_turn, knock_next, keep_next, play_next)


def last_lap(table: Table, still_to_play: int) -> Worth:
    """The worth of each final score after a knock that so many seats have yet to answer."""
    spreads = [lap_of(rival, 0).answers for rival in table.rivals[:still_to_play]]
    spreads += map(spread_now, table.rivals[still_to_play:])
    return _showdown(table, _together(table, spreads), table.stakes.as_other)


def at_once(table: Table) -> Worth:
    """The worth of a knock that nobody may answer."""
    spreads = [spread_now(rival) for rival in table.rivals]
    return _showdown(table, _together(table, spreads), table.stakes.as_knocker)


def _knock(table: Table, lap: int) -> Worth:
    bounds = _all_answer(table, lap)
    worth = _showdown(table, bounds, table.stakes.as_knocker)
    if not table.stakes.answered_by_31:
        return worth
    makes_31 = _still_open(table, lap) - max(bounds[0], bounds[-1])
    return [each + makes_31 * table.stakes.answered_by_31 for each in worth]


def _still_open(table: Table, lap: int) -> float:
    """The chance that nobody knocks or makes 31 before that lap."""
    return math.prod(sum(lap_of(rival, lap - 1).waits) for rival in table.rivals) if lap else 1


def _all_answer(table: Table, lap: int) -> Bounds:
    return _together(table, [lap_of(rival, lap).answers for rival in table.rivals])


def _after_their_knock(table: Table, lap: int) -> list[float]:
    """Go round the table, tracking the hands in which nobody and someone has knocked so far."""
    nobody, someone = [1.0] * (THIRTY_ONE + 1), [0.0] * (THIRTY_ONE + 1)
    caught = [0.0] * THIRTY_ONE  # The knocker has this score, and the others more.
    for rival in table.rivals:
        now = lap_of(rival, lap)
        knocks, answers = _bounds(table, now.knocks), _bounds(table, now.answers)
        someone = list(map(add, map(mul, someone, answers), map(mul, nobody, knocks)))
        caught = list(map(add, map(mul, caught, answers[1:]), map(mul, nobody[1:], now.knocks)))
        # A seat before the knocker plays twice, as its last turn comes after ours.
        nobody = list(map(mul, nobody, _bounds(table, lap_of(rival, lap + 1).answers)))
    worth = _showdown(table, someone, table.stakes.as_other)
    for held, chance in enumerate(accumulate(caught[:-1]), start=1):
        worth[held] += table.stakes.caught * chance
    return worth


def _together(table: Table, spreads: Sequence[Spread]) -> Bounds:
    bounds = _bounds(table, spreads[0])
    for spread in spreads[1:]:
        bounds = list(map(mul, bounds, _bounds(table, spread)))
    return bounds


def _bounds(table: Table, spread: Spread) -> Bounds:
    if table.lowest_pays:
        return list(accumulate(reversed(spread), initial=0.0))[::-1]
    return list(accumulate(spread, initial=0.0))


def _showdown(table: Table, bounds: Bounds, payoffs: Payoffs) -> list[float]:
    reached = bounds[0] if table.lowest_pays else bounds[-1]
    mark_is_less = [reached - chance for chance in bounds] if table.lowest_pays else bounds
    above, level, below = payoffs
    worth = [
        above * less + level * (no_more - less) + below * (reached - no_more)
        for less, no_more in pairwise(mark_is_less)
    ]
    return [*worth, table.stakes.thirty_one * reached]


def _before_turn(worth: Worth, deck: int) -> list[float]:
    """The worth of beginning a turn with each score, given that of ending it with each."""
    return [sum(map(mul, row, worth[held:])) for held, row in enumerate(_own_step(deck))]


@functools.cache
def _own_step(deck: int) -> list[list[float]]:
    """The step of `hard`'s own turns, without the zeros for a score that falls."""
    return [
        [usually + _OWN_LUCK * (fed - usually) for usually, fed in zip(*rows, strict=True)][held:]
        for held, rows in enumerate(zip(model(deck).usual_turn, model(deck).fed_turn, strict=True))
    ]
