"""A style that `hard` was not fitted or tuned on: collect patiently, and feed nobody."""

from itertools import combinations

from thirtyone_net import Move, score


def choose(view, legal_moves):
    place = view.seats.index(view.seat)
    left = view.seats[(place + 1) % len(view.seats)]
    wanted = {card.suit for card in view.shown[left]}

    def merit(move):
        cards = list(view.cards)
        cards.remove(move.card)
        return score(cards, view.rules), move.card.suit not in wanted, -move.card.points

    if len(view.cards) == 4:
        return max(legal_moves, key=merit)
    held = score(view.cards, view.rules)
    four = (*view.cards, view.discards[-1])
    if Move("knock") in legal_moves and held >= 27:
        return Move("knock")
    if max(score(three, view.rules) for three in combinations(four, 3)) >= held + 3:
        return Move("take")
    return Move("draw") if view.stock else Move("stand")
