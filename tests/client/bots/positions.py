"""Positions for bots to move in, written out or reached by play."""

import copy
from collections.abc import Iterator, Sequence
from random import Random

from client.bots.bot import load_bot
from protocol.game.cards import DECK, Card
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import Move
from protocol.game.rules import Rules
from protocol.game.view import View, view_of
from thirtyone_net.arena.games import deal

STANDARD = Rules.preset("standard")

Position = tuple[View, list[Move]]
"""A position is the two arguments that a bot is called with."""


def cards(text: str) -> list[Card]:
    return [Card.parse(code) for code in text.split()]


def move(text: str) -> Move:
    kind, *card = text.split()
    return Move(kind, *map(Card.parse, card))


def position(
    *hands: str,
    top: str,
    stock: str = "",
    moves: str = "",
    rules: Rules = STANDARD,
    chips: Sequence[int] = (),
) -> Position:
    """Deal `hands`, play the comma-separated `moves`, and return the next seat's position.

    The first hand moves first. `top` is the first discard, and `stock` the first cards to be drawn.
    """
    held = {seat: cards(hand) for seat, hand in enumerate(hands)}
    named = cards(" ".join([*hands, top, stock]))
    rest = [card for card in DECK if card not in named]
    game = Game(rules, len(hands))
    if chips:
        game.chips = list(chips)
    dealer = len(hands) - 1
    hand = Hand(rules, game.seats_in, dealer, Card.parse(top), held, cards(stock) + rest)
    if moves:
        for text in moves.split(","):
            hand.play(hand.to_move, move(text))
    return position_in(game, hand)


def position_in(game: Game, hand: Hand) -> Position:
    return view_of(game, hand, hand.to_move), hand.legal_moves(hand.to_move)


def before_each_move(
    level: str, seats: int, hands: int, rules: Rules = STANDARD
) -> Iterator[tuple[Game, Hand]]:
    """Play hands among bots of one level, with random chips, and yield before every move."""
    bot = load_bot(level)
    chance = Random(f"{level} {seats}")
    for _ in range(hands):
        game = Game(rules, seats)
        fewest = 1 if rules.out_when == "none-left" else 0
        game.chips = [chance.randint(fewest, rules.chips) for _ in range(seats)]
        hand = deal(game, chance)
        while not hand.ending:
            yield game, hand
            hand.play(hand.to_move, bot.choose(*position_in(game, hand)))


def with_hidden_cards_shuffled(hand: Hand, chance: Random) -> Hand:
    """Copy `hand`, and deal again every card that the seat to move cannot see."""
    hidden = {seat: list(held) for seat, held in hand.cards.items() if seat != hand.to_move}
    pool = list(hand._stock_cards)
    for seat, held in hidden.items():
        for card in hand.shown[seat]:
            held.remove(card)
        pool += held
    chance.shuffle(pool)

    twin = copy.copy(hand)
    twin.cards = dict(hand.cards)
    for seat, held in hidden.items():
        twin.cards[seat] = hand.shown[seat] + [pool.pop() for _ in held]
    twin._stock_cards = pool
    return twin
