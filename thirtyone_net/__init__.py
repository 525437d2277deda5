"""Thirty-One's public Python API. The other packages in this distribution are internal.

>>> score([Card.parse(code) for code in ("AS", "KS", "TS")], Rules.preset("standard"))
31
"""

import importlib
from typing import TYPE_CHECKING

from protocol.errors import BadInput, Problem
from protocol.game.cards import Card
from protocol.game.moves import Move, Played
from protocol.game.rules import Rules
from protocol.game.score import score
from protocol.game.view import View

__all__ = ["BadInput", "Card", "Move", "Played", "Problem", "Rules", "View", "score", "verify"]

if TYPE_CHECKING:
    from protocol.fair.report import verify
else:

    def __getattr__(name: str) -> object:
        # `verify` brings in the cryptography, which bots and most commands can start without.
        if name == "verify":
            return importlib.import_module("protocol.fair.report").verify
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
