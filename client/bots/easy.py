"""The `easy` bot: it plays like someone's first evening with the game.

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

_KNOCKS_AT = (17, 19, 22, 25, 27, 28, 29, 30)
"""One of these is its mood for a hand: now and then rash, more often timid."""
_OVERLOOKS = 0.4


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    if TAKE in legal_moves:
        reach = reach_of(view.cards, view.rules)
        kept = reach.after(view.discards[-1])
        if kept == THIRTY_ONE:
            return TAKE
        if KNOCK in legal_moves and reach.score >= _knocks_at(view):
            return KNOCK
        # With no stock to draw from, the pile is all that there is to look at.
        looks = DRAW not in legal_moves or _dice(view, view.turns).random() >= _OVERLOOKS
        if looks and kept > reach.score:
            return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


def _knocks_at(view: View) -> int:
    mood = _dice(view, "mood").choice(_KNOCKS_AT)
    return min(mood + 4, _KNOCKS_AT[-1]) if view.rules.deck == 32 else mood


def _dice(view: View, occasion: object) -> Random:
    """Chance that stays put for a hand, so that a restarted client plays on as it would have."""
    return Random(f"{view.seat} {view.first_discard} {view.chips} {view.wins} {occasion}")
