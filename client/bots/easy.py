"""The `easy` bot plays like someone on their first evening with the game.

It grabs small gains, overlooks the discard pile, and knocks by mood, whatever the size of the
table. It never throws away points, knocks on a hopeless hand or misses a 31.
"""

from collections.abc import Sequence
from random import Random

from client.bots.reach import reach_of
from protocol.game.moves import DRAW, KNOCK, TAKE, Move
from protocol.game.score import THIRTY_ONE
from protocol.game.stand_in import stand_in
from protocol.game.view import View

_KNOCK_THRESHOLDS = (17, 19, 22, 25, 27, 28, 29, 30)
"""The bot picks one of these for each hand, so it is now and then rash, and more often timid."""
_SHORT_DECK_EXTRA_POINTS = 4
"""The 32-card deck has no low cards, so every hand scores more."""
_CHANCE_TO_OVERLOOK_PILE = 0.4


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    if TAKE in legal_moves:
        reach = reach_of(view.cards, view.rules)
        score_if_taken = reach.after(view.discards[-1])
        if score_if_taken == THIRTY_ONE:
            return TAKE
        if KNOCK in legal_moves and reach.score >= _knock_threshold(view):
            return KNOCK
        if score_if_taken > reach.score and _notices_pile(view, legal_moves):
            return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


def _knock_threshold(view: View) -> int:
    threshold = _repeatable_random(view, "mood").choice(_KNOCK_THRESHOLDS)
    if view.rules.deck == 32:
        return min(threshold + _SHORT_DECK_EXTRA_POINTS, max(_KNOCK_THRESHOLDS))
    return threshold


def _notices_pile(view: View, legal_moves: Sequence[Move]) -> bool:
    if DRAW not in legal_moves:
        return True  # With no stock to draw from, the pile is all that there is to look at.
    return _repeatable_random(view, str(view.turns)).random() >= _CHANCE_TO_OVERLOOK_PILE


def _repeatable_random(view: View, purpose: str) -> Random:
    """Seed a generator from the hand, so that a restarted client plays on as it would have."""
    return Random(f"{view.seat} {view.first_discard} {view.chips} {view.wins} {purpose}")
