"""Finding a bot by name, and asking it for a move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from client.bots import normal
from protocol.game.moves import Move
from protocol.game.rules import pick
from protocol.game.view import View

Strategy = Callable[[View, Sequence[Move]], Move]

LEVELS = ("normal",)


@dataclass(frozen=True)
class Bot:
    name: str
    strategy: Strategy

    def choose(self, view: View, legal_moves: Sequence[Move]) -> Move:
        return self.strategy(view, legal_moves)


def load_bot(name: str) -> Bot:
    return Bot(pick(name, LEVELS, "a bot"), normal.choose)
