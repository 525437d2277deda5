"""The move that `hard` would make, with a reason that a beginner can follow."""

from collections.abc import Callable, Sequence

from client.bots.hard import play as hard
from client.bots.hard.judge import Judge
from protocol.game.cards import Card
from protocol.game.moves import KNOCK, Move
from protocol.game.score import THIRTY_ONE, best_score, score, without
from protocol.game.stand_in import stand_in
from protocol.game.view import View

_TEMPTS_A_KNOCK = 27


def hint(
    view: View, legal_moves: Sequence[Move], name_card: Callable[[Card], str]
) -> tuple[Move, str]:
    """The reason is worded to follow the move, as in "take 9♠: it lifts you from 18 to 27"."""
    move = hard.choose(view, legal_moves)
    if move.card:
        return move, _why_discard(view, legal_moves, move.card, name_card)
    held, top = score(view.cards, view.rules), view.discards[-1]
    offered = best_score((*view.cards, top), view.rules)
    if move.kind == "knock":
        if view.rules.opening_knock == "showdown" and not view.history:
            return move, f"it ends the hand at once, and {held:g} is good for a deal"
        return move, f"with {held:g}, waiting helps the others more than you"
    if move.kind == "stand" and view.stock:
        return move, "a draw would seldom help you, and its discard might help the next player"
    if move.kind == "take":
        return move, f"it lifts you from {held:g} to {hard.score_after_taking(view):g}"
    if held >= _TEMPTS_A_KNOCK and KNOCK in legal_moves:
        return move, f"even with {held:g}, playing on is a better bet than a knock"
    if offered > held:
        return move, f"{name_card(top)} makes {offered:g}, but a draw is the better bet"
    return move, f"{name_card(top)} would not raise your {held:g}"


def _why_discard(
    view: View, legal_moves: Sequence[Move], card: Card, name_card: Callable[[Card], str]
) -> str:
    obvious = stand_in(view.cards, legal_moves, view.rules).card
    assert obvious
    kept, highest = without(view.cards, card), without(view.cards, obvious)
    left = score(kept, view.rules)
    if left == THIRTY_ONE:
        return "it leaves you 31, which ends the hand"
    if left == score(highest, view.rules):
        return f"it leaves you {left:g}, the most that you can keep"
    judge = Judge(view)
    if judge.hand(kept) > judge.hand(highest):
        return f"it leaves only {left:g}, but better chances to improve"
    if judge.feeds(obvious) > judge.feeds(card):
        return f"the next player may want {name_card(obvious)}"
    if view.knocker is not None:
        return "it may give the next player 31, and that would suit you"
    return "the next player is then likelier to knock too soon"
