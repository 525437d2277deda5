"""What each way of ending a hand is worth to a seat.

Worth is counted from the ending that a seat can do least about: another seat making 31 is 0.
"""

import math
from typing import NamedTuple

from protocol.game.showdown import puts_out
from protocol.game.view import View

_LEAD = 2.0
"""A seat's chance of the game is taken to grow as this power of the hands it can afford to lose."""
_EDGE = 2.5
"""How many seats with as many chips `hard` takes itself to be a match for."""
_SHARED_WIN = 0.7
"""A hand won together with another seat brings both nearer the game."""


class Payoffs(NamedTuple):
    """A showdown's worth by how a score compares with the mark: the others' lowest or highest."""

    above: float
    level: float
    below: float


class Stakes(NamedTuple):
    thirty_one: float
    as_knocker: Payoffs
    as_other: Payoffs
    caught: float
    """What it adds when the lowest hand is that of another seat which knocked."""


def stakes_of(view: View) -> Stakes:
    rules = view.rules
    if rules.goal == "highest-wins":
        payoffs = Payoffs(1, _SHARED_WIN, 0)
        return Stakes(1, payoffs, payoffs, 0)

    def strength(seat: int, owed: int) -> float:
        chips = view.chips[seat]
        if puts_out(rules, chips, owed):
            return 0
        lives = max(chips - owed, 0) + (rules.out_when != "none-left")
        return math.pow(lives, _LEAD)

    others = [seat for seat in view.seats if seat != view.seat]
    theirs = sum(strength(seat, 0) for seat in others)
    one_pays, knocker_pays = (
        (theirs - sum(strength(seat, owed) for seat in others)) / len(others)
        for owed in (1, rules.knocker_pays)
    )

    def chance(owed: int, payers: float) -> float:
        mine, rest = _EDGE * strength(view.seat, owed), theirs - payers * one_pays
        # If everyone would go out, nobody does.
        return mine / (mine + rest) if mine + rest > 0 else 1 / len(view.seats)

    def worth(owed: int, payers: float) -> float:
        return chance(owed, payers) - chance(1, len(others) - 1)

    knocker_tie = rules.knocker_pays if rules.knocker_tie == "pays" else 0
    return Stakes(
        thirty_one=worth(0, len(others)),
        as_knocker=Payoffs(worth(0, 1), worth(knocker_tie, 1), worth(rules.knocker_pays, 0)),
        as_other=Payoffs(worth(0, 1), worth(1, len(others) > 1), worth(1, 0)),
        caught=worth(0, knocker_pays / one_pays) - worth(0, 1),
    )
