"""The `hard` bot."""

from collections.abc import Sequence

from client.bots import normal
from protocol.game.moves import Move
from protocol.game.view import View


def choose(view: View, legal_moves: Sequence[Move]) -> Move:
    return normal.choose(view, legal_moves)
