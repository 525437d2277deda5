"""The `normal` bot knocks at a threshold, and looks one card ahead."""

from collections.abc import Sequence

from client.bots.reach import reach_of
from protocol.game.moves import KNOCK, TAKE, Move
from protocol.game.score import score
from protocol.game.stand_in import stand_in
from protocol.game.view import View

_FIRST_THRESHOLD_BY_SEATS = {2: 24.65, 3: 22.15}
_FIRST_THRESHOLD_AT_LARGER_TABLES = 20.65
_RISE_PER_TURN = 0.65
_MOST_RISES = 4
_SHORT_DECK_EXTRA_POINTS = 3
"""The 32-card deck has no low cards, so every hand scores more."""
_HIGHEST_THRESHOLD = 30


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    if KNOCK in legal_moves and score(view.cards, view.rules) >= _knock_threshold(view):
        return KNOCK
    if TAKE in legal_moves and _is_worth_taking(view):
        return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


def _knock_threshold(view: View) -> float:
    # Where only the highest hand is safe, a large table is no shelter.
    seats = 2 if view.rules.who_pays == "all-but-highest" else len(view.seats)
    threshold = _FIRST_THRESHOLD_BY_SEATS.get(seats, _FIRST_THRESHOLD_AT_LARGER_TABLES)
    threshold += _RISE_PER_TURN * min(view.turns, _MOST_RISES)
    if view.rules.deck == 32:
        return min(threshold + _SHORT_DECK_EXTRA_POINTS, _HIGHEST_THRESHOLD)
    return threshold


def _is_worth_taking(view: View) -> bool:
    """Say whether the top discard lifts the hand, by at least as much as the average draw."""
    reach = reach_of(view.cards, view.rules)
    score_if_taken = reach.after(view.discards[-1])
    if score_if_taken <= reach.score:
        return False
    scores_if_drawn = [reach.after(card) for card in view.unseen()]
    return score_if_taken * len(scores_if_drawn) >= sum(scores_if_drawn)
