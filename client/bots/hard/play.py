"""The `hard` bot reads the other seats from their play, and makes the move that is worth most.

The worth of a move is what it adds to the bot's chance of winning the game. The other modules of
this package work that out, and are best read in this order:

model              what the bot has learned from watching other bots play
clues and rivals   what the other seats are likely to hold, by the model's weights
stakes             what each ending of the hand is worth
outlook            what each score is worth, now and in the laps to come
prospects          what the bot's own next turn could bring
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
    return _end_turn(view, legal_moves)


def regret(view: View, made: Move, better: Move) -> float:
    """Say how much less `made` is worth than `better`, as a share of the worth of making 31."""
    judge = Judge(view)
    if judge.worth_of_31 <= 0:
        return 0.0
    loss = _worth_of_move(judge, view, better) - _worth_of_move(judge, view, made)
    return loss / judge.worth_of_31


def score_after_taking(view: View) -> float:
    """Work out the score that `hard` would keep if it took a top discard that lifts its hand."""
    four_cards = _with_top_discard(view)
    best = best_score(four_cards, view.rules)
    if best == THIRTY_ONE or _is_last_turn_of_hand(view):
        return best
    discard = _best_discard(Judge(view), four_cards, _lifting_discards(view, four_cards))
    return score(without(four_cards, discard), view.rules)


def _begin_turn(view: View, legal_moves: Sequence[Move]) -> Move:
    """Choose whether to draw, take, knock or stand."""
    reach = reach_of(view.cards, view.rules)
    score_if_taken = reach.after(view.discards[-1])
    if score_if_taken == THIRTY_ONE:
        return TAKE
    taking_lifts = score_if_taken > reach.score
    if DRAW not in legal_moves:
        return TAKE if taking_lifts else STAND
    may_stand = STAND in legal_moves and not taking_lifts and not _is_last_turn_of_hand(view)
    if not (taking_lifts or may_stand or KNOCK in legal_moves):
        return DRAW

    judge = Judge(view)
    worths = {DRAW: judge.worth_of_draw()}
    if KNOCK in legal_moves:
        worths[KNOCK] = judge.worth_of_knock()
    if may_stand:
        worths[STAND] = judge.worth_of_stand()
    if taking_lifts:
        four_cards = _with_top_discard(view)
        discards = _lifting_discards(view, four_cards)
        worths[TAKE] = max(judge.worth_of_discard(four_cards, card) for card in discards)
    return max(worths, key=lambda move: worths[move])


def _end_turn(view: View, legal_moves: Sequence[Move]) -> Move:
    """Choose which of the four cards to discard."""
    choices = [move.card for move in legal_moves if move.card]
    if best_score(view.cards, view.rules) == THIRTY_ONE or _is_last_turn_of_hand(view):
        return _discard_for_showdown(view, choices)
    if view.history[-1].kind == "take":
        # A hint can be asked for after a take that lifts nothing, and then any discard will do.
        choices = _lifting_discards(view, view.cards) or choices
    return Move("discard", _best_discard(Judge(view), view.cards, choices))


def _discard_for_showdown(view: View, choices: Sequence[Card]) -> Move:
    """Keep the hand that compares best, since nobody will play again."""
    merits = {card: merit(without(view.cards, card), view.rules) for card in choices}
    highest = max(merits.values())
    best_moves = [Move("discard", card) for card in merits if merits[card] == highest]
    return stand_in(view.cards, best_moves, view.rules)


def _best_discard(judge: Judge, four_cards: Sequence[Card], choices: Sequence[Card]) -> Card:
    """Pick the discard that is worth most, and among equals the lowest card."""
    return max(choices, key=lambda card: (judge.worth_of_discard(four_cards, card), -card.points))


def _worth_of_move(judge: Judge, view: View, move: Move) -> float:
    if move.card:
        return judge.worth_of_discard(view.cards, move.card)
    if move == TAKE:
        four_cards = _with_top_discard(view)
        return max(judge.worth_of_discard(four_cards, card) for card in four_cards)
    if move == STAND:
        return judge.worth_of_stand()
    if move == KNOCK:
        return judge.worth_of_knock()
    return judge.worth_of_draw()


def _with_top_discard(view: View) -> tuple[Card, ...]:
    return (*view.cards, view.discards[-1])


def _lifting_discards(view: View, four_cards: Sequence[Card]) -> list[Card]:
    """List the discards after which the new card, the last of the four, has raised the score."""
    held = four_cards[:-1]
    before = score(held, view.rules)
    return [card for card in held if score(without(four_cards, card), view.rules) > before]


def _is_last_turn_of_hand(view: View) -> bool:
    """Say whether nobody plays after this turn, so that only the score counts."""
    if view.knocker is None:
        return view.stock == 0
    return view.knocker == left_of(view.seat, view.seats)
