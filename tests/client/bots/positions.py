"""Positions for bots to move in, written out or reached by play."""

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
    """What the seat to move sees after `moves`, of which the first hand makes the first."""
    held = {seat: cards(hand) for seat, hand in enumerate(hands)}
    named = cards(" ".join([*hands, top, stock]))
    rest = [card for card in DECK if card not in named]
    game = Game(rules, len(hands))
    game.chips = list(chips) or game.chips
    hand = Hand(rules, game.seats_in, len(hands) - 1, Card.parse(top), held, cards(stock) + rest)
    for text in filter(None, moves.split(",")):
        hand.play(hand.to_move, move(text))
    return seen(game, hand)


def seen(game: Game, hand: Hand) -> Position:
    return view_of(game, hand, hand.to_move), hand.legal_moves(hand.to_move)


def played(
    level: str, seats: int, hands: int, rules: Rules = STANDARD
) -> Iterator[tuple[Game, Hand]]:
    """Stop before every move of some hands among bots of one level, with any chips in front."""
    bot, chance = load_bot(level), Random(f"{level} {seats}")
    for _ in range(hands):
        game = Game(rules, seats)
        fewest = 1 if rules.out_when == "none-left" else 0
        game.chips = [chance.randint(fewest, rules.chips) for _ in range(seats)]
        hand = deal(game, chance)
        while not hand.ending:
            yield game, hand
            hand.play(hand.to_move, bot.choose(*seen(game, hand)))
