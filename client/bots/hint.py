"""A hint is the move that `hard` would make, with a reason that a beginner can follow."""

from collections.abc import Callable, Sequence

from client.bots.hard import play as hard
from client.bots.hard.judge import Judge
from protocol.game.cards import Card
from protocol.game.moves import KNOCK, Move
from protocol.game.score import THIRTY_ONE, best_score, score, without
from protocol.game.stand_in import stand_in
from protocol.game.view import View

_SCORE_THAT_TEMPTS_A_KNOCK = 27


def hint(
    view: View, legal_moves: Sequence[Move], name_card: Callable[[Card], str]
) -> tuple[Move, str]:
    """Return a move and a reason worded to follow it: "take 9♠: it lifts you from 18 to 27"."""
    move = hard.choose(view, legal_moves)
    if move.card:
        reason = _why_discard(view, legal_moves, move.card, name_card)
    elif move.kind == "knock":
        reason = _why_knock(view)
    elif move.kind == "take":
        reason = _why_take(view)
    elif move.kind == "stand" and view.stock:
        reason = "a draw would seldom help you, and its discard might help the next player"
    else:
        reason = _why_neither_knock_nor_take(view, legal_moves, name_card)
    return move, reason


def _why_knock(view: View) -> str:
    held = score(view.cards, view.rules)
    if view.rules.opening_knock == "showdown" and not view.history:
        return f"it ends the hand at once, and {held:g} is good for a deal"
    return f"with {held:g}, waiting helps the others more than you"


def _why_take(view: View) -> str:
    held = score(view.cards, view.rules)
    return f"it lifts you from {held:g} to {hard.score_after_taking(view):g}"


def _why_neither_knock_nor_take(
    view: View, legal_moves: Sequence[Move], name_card: Callable[[Card], str]
) -> str:
    held = score(view.cards, view.rules)
    if held >= _SCORE_THAT_TEMPTS_A_KNOCK and KNOCK in legal_moves:
        return f"even with {held:g}, playing on is a better bet than a knock"
    top = view.discards[-1]
    score_if_taken = best_score((*view.cards, top), view.rules)
    if score_if_taken > held:
        return f"{name_card(top)} makes {score_if_taken:g}, but a draw is the better bet"
    return f"{name_card(top)} would not raise your {held:g}"


def _why_discard(
    view: View, legal_moves: Sequence[Move], discard: Card, name_card: Callable[[Card], str]
) -> str:
    """Explain a discard by comparing it with the obvious one, which keeps the highest score."""
    obvious_discard = stand_in(view.cards, legal_moves, view.rules).card
    assert obvious_discard
    kept = without(view.cards, discard)
    highest_hand = without(view.cards, obvious_discard)
    kept_score = score(kept, view.rules)
    if kept_score == THIRTY_ONE:
        return "it leaves you 31, which ends the hand"
    if kept_score == score(highest_hand, view.rules):
        return f"it leaves you {kept_score:g}, the most that you can keep"
    judge = Judge(view)
    if judge.worth_of_hand(kept) > judge.worth_of_hand(highest_hand):
        return f"it leaves only {kept_score:g}, but better chances to improve"
    if judge.help_to_left(obvious_discard) > judge.help_to_left(discard):
        return f"the next player may want {name_card(obvious_discard)}"
    if view.knocker is not None:
        return "it may give the next player 31, and that would suit you"
    return "the next player is then likelier to knock too soon"
