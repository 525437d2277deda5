"""Whole games between bots, on the real rules but with no network, record or signatures."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from client.bots.bot import Bot
from protocol.game.cards import pack_for
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.game.view import view_of

_PATIENCE = 20
"""A game is given up after this many times the hands it could take if each had a result."""
_Z_95 = 1.959964


@dataclass
class ArenaResults:
    """What some games came to. Tallies add up to the same in any order."""

    winners: Counter[int | None] = field(default_factory=Counter)
    """Games by the seat that won them, with None for no winner."""
    endings: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    thinking: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Moves by seat and by the tenths of a millisecond that they took, rounded up."""

    @property
    def games(self) -> int:
        return self.winners.total()

    @property
    def hands(self) -> int:
        return self.endings.total()

    def add(self, other: "ArenaResults") -> None:
        self.winners += other.winners
        self.endings += other.endings
        self.turns += other.turns
        self.thinking += other.thinking

    def interval(self, seat: int) -> tuple[float, float]:
        """Wilson's 95% interval for a seat's win rate, which holds up near 0 and 1 too."""
        games, wins, z = self.games, self.winners[seat], _Z_95
        middle = (wins + z**2 / 2) / (games + z**2)
        margin = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
        return max(0.0, middle - margin), min(1.0, middle + margin)

    def milliseconds(self, seat: int, share: float) -> float:
        """The time within which a seat made that share of its moves."""
        times = sorted((time, n) for (mover, time), n in self.thinking.items() if mover == seat)
        wanted = share * sum(moves for _, moves in times)
        for tenths, moves in times:
            wanted -= moves
            if wanted <= 0:
                return tenths / 10
        return 0.0


def play_games(
    bots: Sequence[Bot], rules: Rules, seed: int, numbers: Iterable[int]
) -> ArenaResults:
    """Each game depends on the seed and its own number alone, so games can be shared out."""
    tally = ArenaResults()
    length = rules.chips if rules.goal == "lowest-pays" else rules.wins
    most_hands = _PATIENCE * len(bots) * (length + 1)
    for number in numbers:
        shuffler = random.Random(f"deal {seed} {number}")
        random.seed(f"bots {seed} {number}")  # So that a bot which uses `random` repeats too.
        game = Game(rules, len(bots))
        while not game.over and game.hand_number < most_hands:
            hand = deal(game, shuffler)
            _play_hand(bots, game, hand, tally)
            tally.endings[game.settle(hand).ending] += 1
            tally.turns += hand.turns.total()
        tally.winners[game.winner] += 1
    return tally


def deal(game: Game, shuffler: random.Random) -> Hand:
    """Begin the game's next hand."""
    game.begin_hand()
    deck = list(pack_for(len(game.seats_in), game.rules.deck))
    shuffler.shuffle(deck)
    dealer = shuffler.choice(game.seats_in) if game.next_dealer is None else game.next_dealer
    return Hand.deal(game.rules, game.seats_in, dealer, deck)


def _play_hand(bots: Sequence[Bot], game: Game, hand: Hand, tally: ArenaResults) -> None:
    while not hand.ending:
        seat = hand.to_move
        view, legal_moves = view_of(game, hand, seat), hand.legal_moves(seat)
        began = time.perf_counter()
        move = bots[seat].choose(view, legal_moves)
        tally.thinking[seat, math.ceil((time.perf_counter() - began) * 10_000)] += 1
        hand.play(seat, move)
