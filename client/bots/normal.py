"""The `normal` bot: it knocks at a threshold and looks one card ahead."""

from collections.abc import Sequence

from client.bots.reach import reach_of
from protocol.game.moves import KNOCK, TAKE, Move
from protocol.game.score import score
from protocol.game.stand_in import stand_in
from protocol.game.view import View


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    if KNOCK in legal_moves and score(view.cards, view.rules) >= _knocks_at(view):
        return KNOCK
    if TAKE in legal_moves and _worth_taking(view):
        return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


def _knocks_at(view: View) -> float:
    # Where only the highest is safe, a large table is no shelter. A short deck has no low cards.
    seats = 2 if view.rules.who_pays == "all-but-highest" else len(view.seats)
    usual = {2: 24.65, 3: 22.15}.get(seats, 20.65) + 0.65 * min(view.turns, 4)
    return min(usual + 3, 30) if view.rules.deck == 32 else usual


def _worth_taking(view: View) -> bool:
    reach = reach_of(view.cards, view.rules)
    kept = reach.after(view.discards[-1])
    if kept <= reach.score:
        return False
    draws = [reach.after(card) for card in view.unseen()]
    return kept * len(draws) >= sum(draws)
