"""These helpers let a test write out a hand or a game literally, as cards, moves and scores."""

from protocol.game.cards import DECK, Card, decks_for
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import Move
from protocol.game.rules import Rules

STANDARD, MARKERS, HIGHEST = map(Rules.preset, ("standard", "markers", "highest"))

# Hands named for their scores, for positions in which the very cards don't matter.
WORTH = {
    12: "8C 4C 2D",
    17: "TC 7C 2D",
    19: "TC 9C 2D",
    20: "TC JC 2D",
    22: "TC 9C 3C",
    25: "TC 9C 6C",
    26: "TC 9C 7C",
    28: "TC JC 8C",
    31: "TC JC AC",
}


def house(preset=STANDARD, **settings):
    """Return a preset with house rules, as in `house(chips=5)`."""
    return preset.changed(settings)


def hand(text):
    """Read cards such as "KH 8H 4C"."""
    return [Card.parse(code) for code in text.split()]


def move(text):
    """Read a move such as "draw" or "discard 4C"."""
    kind, *card = text.split()
    return Move(kind, *map(Card.parse, card))


def dealt(*hands, top="2S", stock="", left=None, rules=STANDARD, seats=None):
    """Deal these hands, with `top` turned up. The last seat deals, so the first moves first.

    The stock starts with the cards in `stock`, and `left` cuts it down to so many cards.
    """
    seats = seats or range(len(hands))
    held = dict(zip(seats, map(hand, hands), strict=True))
    named = hand(" ".join([*hands, top, stock]))
    rest = [card for card in DECK * decks_for(len(hands)) if card not in named]
    position = Hand(rules, seats, seats[-1], Card.parse(top), held, hand(stock) + rest)
    position.stock = left or position.stock
    return position


def play(position, moves):
    """Make moves such as "draw, discard 4C, knock", each by the seat whose turn it is."""
    for text in moves.split(","):
        position.play(position.to_move, move(text))
    return position


def idle(position, turns):
    """Take the discard and put it back, which changes nobody's cards."""
    for _ in range(turns):
        play(position, f"take, discard {position.discards[-1]}")
    return position


def legal(position):
    """Return the moves that the seat whose turn it is may make, as text."""
    return {str(option) for option in position.legal_moves(position.to_move)}


def finished(game, scores):
    """Play a hand among the seats still in to scores such as "22* 26 20". A * marks the knocker."""
    marks = scores.split()
    knocker = next(turn for turn, mark in enumerate(marks) if mark.endswith("*"))
    hands = [WORTH[int(mark.rstrip("*"))] for mark in marks]
    # A 31 has to be made after the knock: dealt, it would end the hand at once.
    position = dealt(
        *(cards.replace("AC", "3D") for cards in hands),
        stock="AC",
        rules=game.rules,
        seats=list(game.seats_in),
    )
    play(idle(position, knocker), "knock")
    while not position.ending:
        if hands[position.seats.index(position.to_move)] == WORTH[31]:
            play(position, "draw, discard 3D")
        else:
            idle(position, 1)
    return position


def game_with(rules=STANDARD, *, chips=(), wins=()):
    """Return a game that is under way, with these chips or wins for its seats."""
    game = Game(rules, len(chips or wins))
    if chips:
        game.chips = list(chips)
    if wins:
        game.wins = list(wins)
    return game


def settle(game, scores):
    """Play and settle the game's next hand, with scores written as for `finished`."""
    game.begin_hand()
    return game.settle(finished(game, scores))


def outcome_of(position):
    return Game(position.rules, len(position.seats)).outcome(position)


def owed(position):
    """What each seat owes, lowest seat first."""
    debts = outcome_of(position).owed
    return [debts.get(seat, 0) for seat in position.seats]
