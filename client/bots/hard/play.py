"""The `hard` bot: it reads the other seats from their play, and makes the move worth most.

clues and rivals   what the others are likely to hold, by the weights in model.json
stakes             what each ending does for its chance of the game
outlook            what each score is worth, now and in the laps to come
prospects          what its own next turn could bring
judge              what each move is worth, from all of these
"""

from collections.abc import Sequence

from client.bots.hard.judge import Judge
from client.bots.reach import reach_of
from protocol.game.cards import Card
from protocol.game.hand import left_of
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE, Move
from protocol.game.score import THIRTY_ONE, best_score, merit, score, without
from protocol.game.stand_in import stand_in
from protocol.game.view import View


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    if TAKE in legal_moves:
        return _begin_turn(view, legal_moves)
    choices = [move.card for move in legal_moves if move.card]
    if best_score(view.cards, view.rules) == THIRTY_ONE or _ends_the_hand(view):
        left = {card: merit(without(view.cards, card), view.rules) for card in choices}
        best = [Move("discard", card) for card in left if left[card] == max(left.values())]
        return stand_in(view.cards, best, view.rules)
    if view.history[-1].kind == "take":
        choices = _lifting(view, view.cards) or choices
    return Move("discard", _best_discard(Judge(view), view.cards, choices))


def regret(view: View, made: Move, better: Move) -> float:
    """How much less `made` is worth than `better`, as a share of what making 31 would be."""
    judge = Judge(view)

    def worth(move: Move) -> float:
        if move.card:
            return judge.keep(without(view.cards, move.card), move.card)
        four = (*view.cards, view.discards[-1])
        if move == TAKE:
            return max(judge.keep(without(four, card), card) for card in four)
        if move == STAND:
            return judge.keep(view.cards, view.discards[-1])
        return judge.knock() if move == KNOCK else judge.draw()

    return (worth(better) - worth(made)) / judge.won if judge.won > 0 else 0.0


def score_after_taking(view: View) -> float:
    """The score that `hard` would keep if it took a top discard that lifts its hand."""
    four = (*view.cards, view.discards[-1])
    best = best_score(four, view.rules)
    if best == THIRTY_ONE or _ends_the_hand(view):
        return best
    discard = _best_discard(Judge(view), four, _lifting(view, four))
    return score(without(four, discard), view.rules)


def _begin_turn(view: View, legal_moves: Sequence[Move]) -> Move:
    reach, top = reach_of(view.cards, view.rules), view.discards[-1]
    lifts = reach.after(top) > reach.score
    if reach.after(top) == THIRTY_ONE:
        return TAKE
    if DRAW not in legal_moves:
        return TAKE if lifts else STAND
    may_stand = STAND in legal_moves and not (lifts or _ends_the_hand(view))
    if not (lifts or may_stand or KNOCK in legal_moves):
        return DRAW
    judge = Judge(view)
    worth = {DRAW: judge.draw()}
    if KNOCK in legal_moves:
        worth[KNOCK] = judge.knock()
    if may_stand:
        worth[STAND] = judge.keep(view.cards, top)
    if lifts:
        four = (*view.cards, top)
        worth[TAKE] = max(judge.keep(without(four, card), card) for card in _lifting(view, four))
    return max(worth, key=worth.__getitem__)


def _best_discard(judge: Judge, four: Sequence[Card], choices: Sequence[Card]) -> Card:
    return max(choices, key=lambda card: (judge.keep(without(four, card), card), -card.points))


def _lifting(view: View, four: Sequence[Card]) -> list[Card]:
    """The discards after which the new card, which is the last, has raised the score."""
    held = four[:-1]
    before = score(held, view.rules)
    return [card for card in held if score(without(four, card), view.rules) > before]


def _ends_the_hand(view: View) -> bool:
    """Whether nobody plays after this turn, so that only the score counts."""
    if view.knocker is None:
        return not view.stock
    return view.knocker == left_of(view.seat, view.seats)
