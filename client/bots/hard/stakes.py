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
    answered_by_31: float = 0
    """The worth of having knocked when another seat makes 31."""


def against_lowest(view: View) -> bool:
    """With two seats, the other's hand is both the lowest and the highest."""
    rules = view.rules
    return rules.goal == "lowest-pays" and (rules.who_pays == "lowest" or len(view.seats) == 2)


def stakes_of(view: View) -> Stakes:
    rules = view.rules
    if rules.goal == "highest-wins":
        payoffs = Payoffs(1, _SHARED_WIN, 0)
        return _with_ties(view, Stakes(1, payoffs, payoffs, 0))

    def strength(seat: int, owed: int) -> float:
        chips = view.chips[seat]
        if puts_out(rules, chips, owed):
            return 0
        lives = max(chips - owed, 0) + (rules.out_when != "none-left")
        return math.pow(lives, _LEAD)

    others = [seat for seat in view.seats if seat != view.seat]
    theirs = sum(strength(seat, 0) for seat in others)
    one_pays, knocker_pays, pays_on_31 = (
        (theirs - sum(strength(seat, owed) for seat in others)) / len(others)
        for owed in (1, rules.knocker_pays, rules.knocker_pays_on_31)
    )

    def chance(owed: int, payers: float) -> float:
        mine, rest = _EDGE * strength(view.seat, owed), theirs - payers * one_pays
        # If everyone would go out, nobody does.
        return mine / (mine + rest) if mine + rest > 0 else 1 / len(view.seats)

    def worth(owed: int, payers: float) -> float:
        return chance(owed, payers) - chance(1, len(others) - 1)

    everyone, price = len(others), rules.knocker_pays
    if rules.who_pays == "all-but-highest":
        safe = worth(0, everyone), worth(0, everyone - 1)
        as_knocker = Payoffs(*safe, worth(price, everyone - 1))
        as_other = Payoffs(*safe, worth(1, everyone - 1))
    else:
        tie = {"safe": worth(0, 1), "pays": worth(price, 1), "pays-alone": worth(price, 0)}
        level = worth(1, everyone > 1)
        if everyone == 1 and rules.knocker_tie != "safe":  # The other seat is the knocker.
            level = worth(rules.knocker_tie == "pays", knocker_pays / one_pays)
        as_knocker = Payoffs(worth(0, 1), tie[rules.knocker_tie], worth(price, 0))
        as_other = Payoffs(worth(0, 1), level, worth(1, 0))
    knocked = view.knocker is not None
    stakes = Stakes(
        thirty_one=worth(0, everyone + knocked * (pays_on_31 / one_pays - 1)),
        as_knocker=as_knocker,
        as_other=as_other,
        caught=against_lowest(view) * (worth(0, knocker_pays / one_pays) - worth(0, 1)),
        answered_by_31=worth(rules.knocker_pays_on_31, everyone - 1),
    )
    return _with_ties(view, stakes)


def _with_ties(view: View, stakes: Stakes) -> Stakes:
    """Where the cards break a tie, it goes either way."""

    def broken(payoffs: Payoffs) -> Payoffs:
        return payoffs._replace(level=(payoffs.above + payoffs.below) / 2)

    if view.rules.ties == "equal":
        return stakes
    return stakes._replace(as_knocker=broken(stakes.as_knocker), as_other=broken(stakes.as_other))
