"""Thirty-One's public Python API. The other packages in this distribution are internal.

>>> score([Card.parse(code) for code in ("AS", "KS", "TS")], Rules.preset("standard"))
31
"""

import importlib

# Nothing is imported until it is asked for. `python -m thirtyone_net` comes here before it can
# put the current folder aside, and `verify` brings in the cryptography, which bots do without.
TYPE_CHECKING = False

__all__ = ["BadInput", "Card", "Move", "Played", "Problem", "Rules", "View", "score", "verify"]

if TYPE_CHECKING:
    from protocol.fair.report import verify
    from protocol.game.cards import Card
    from protocol.game.moves import Move, Played
    from protocol.game.rules import Rules
    from protocol.game.score import score
    from protocol.game.view import View
    from protocol.support.errors import BadInput, Problem
else:
    _MODULES = {
        "BadInput": "support.errors",
        "Card": "game.cards",
        "Move": "game.moves",
        "Played": "game.moves",
        "Problem": "support.errors",
        "Rules": "game.rules",
        "View": "game.view",
        "score": "game.score",
        "verify": "fair.report",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"protocol.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
