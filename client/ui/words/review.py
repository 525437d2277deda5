"""Words the short review that follows a game against bots."""

from client.bots.hint import hint
from client.review.decisions import BestHand, Decision, Review
from client.ui.words.voice import Voice, worth
from protocol.game.moves import Move
from protocol.game.rules import Rules
from protocol.game.score import score

_PAST_TENSE = {
    "draw": "drew a card",
    "take": "took {}",
    "knock": "knocked",
    "stand": "stood",
    "discard": "discarded {}",
}
_INFINITIVE = {
    "draw": "draw",
    "take": "take {}",
    "knock": "knock",
    "stand": "stand",
    "discard": "discard {}",
}


def tell_review(review: Review, voice: Voice) -> tuple[str, ...]:
    """Return three sentences: the best hand, the best decision, and the turn to learn from."""
    return (
        _tell_best_hand(review.best_hand, review.rules),
        _tell_best_decision(review.best_decision, voice),
        _tell_mistake(review.biggest_mistake, voice),
    )


def _tell_best_hand(best: BestHand, rules: Rules) -> str:
    # A player may have held more for a moment, so this says which moment is meant.
    return f"Your best hand was {worth(best.cards, rules)}, at the end of hand {best.hand_number}."


def _tell_best_decision(decision: Decision | None, voice: Voice) -> str:
    if decision is None:
        return "No decision stood out as your best."
    view = decision.view
    top_discard = voice.card(view.discards[-1])
    if decision.made.kind == "knock":
        choice = f"to knock with {score(view.cards, view.rules):g}"
    elif decision.made.kind == "take":
        choice = f"to take {top_discard} instead of drawing"
    else:
        choice = f"to draw instead of taking {top_discard}"
    return f"Your best decision was {choice} (hand {decision.hand_number})."


def _tell_mistake(decision: Decision | None, voice: Voice) -> str:
    if decision is None:
        return "The hard bot found no clear mistake in your play."

    def worded(move: Move, wordings: dict[str, str]) -> str:
        return wordings[move.kind].format(voice.card(move.card or decision.view.discards[-1]))

    _, reason = hint(decision.view, decision.legal_moves, voice.card, instead_of=decision.made)
    return (
        f"In hand {decision.hand_number} you {worded(decision.made, _PAST_TENSE)}, "
        f"but the hard bot would {worded(decision.best, _INFINITIVE)}: {reason}."
    )
