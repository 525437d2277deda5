"""A style that `hard` was not fitted or tuned on: knock early, and bother only with high cards."""

from thirtyone_net import Move, score


def choose(view, legal_moves):
    def score_without(card):
        cards = list(view.cards)
        cards.remove(card)
        return score(cards, view.rules)

    if len(view.cards) == 4:
        return max(legal_moves, key=lambda move: (score_without(move.card), -move.card.points))
    held = score(view.cards, view.rules)
    top = view.discards[-1]
    if Move("knock") in legal_moves and held >= 17 + 2 * min(view.turns, 3):
        return Move("knock")
    best = max(score([*view.cards[:n], top, *view.cards[n + 1 :]], view.rules) for n in range(3))
    if best > held and top.points >= 7:
        return Move("take")
    return Move("draw") if view.stock else Move("stand")
