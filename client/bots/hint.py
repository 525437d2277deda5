"""The move that `hard` would make, with a reason that a beginner can follow."""

from collections.abc import Callable, Sequence

from client.bots import hard
from protocol.game.cards import Card
from protocol.game.moves import Move
from protocol.game.score import best_score, score, without
from protocol.game.view import View


def hint(
    view: View, legal_moves: Sequence[Move], name_card: Callable[[Card], str]
) -> tuple[Move, str]:
    move = hard.choose(view, legal_moves)
    if move.card:
        return move, f"it leaves you {score(without(view.cards, move.card), view.rules):g}"
    now, top = score(view.cards, view.rules), view.discards[-1]
    kept = best_score((*view.cards, top), view.rules)
    if move.kind == "knock":
        return move, f"with {now:g}, waiting helps the others more than you"
    if move.kind == "take":
        return move, f"it lifts you from {now:g} to {kept:g}"
    return move, f"{name_card(top)} does too little for you"
