"""Finding a bot by name or file, and asking it for a move."""

import importlib
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from protocol.game.cards import DECK, Card
from protocol.game.moves import KINDS, Move
from protocol.game.view import View
from protocol.support.errors import BadInput, Problem
from protocol.support.files import expanded
from protocol.support.spelling import pick
from protocol.support.text import clean, listed

Strategy = Callable[[View, Sequence[Move]], Move]

LEVELS = ("easy", "normal", "hard")

_MODULES = {"hard": "hard.play"}
_MOST_QUOTED = 160


@dataclass(frozen=True)
class Bot:
    name: str
    strategy: Strategy

    def choose(self, view: View, legal_moves: Sequence[Move]) -> Move:
        """One of `legal_moves`, or a `Problem` that says what the bot did instead."""
        try:
            # A copy, so that a bot can't make a move legal by adding it to the list.
            move: object = self.strategy(view, list(legal_moves))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A bot's `sys.exit()` is its failure too.
            raise Problem(f"The bot {self.name} raised {_describe(error)}.") from error
        if not isinstance(move, Move) or not _well_formed(move):
            raise Problem(
                f"The bot {self.name} returned {_quote(move, repr)}, which is not a move: "
                "choose() must return one of its legal_moves."
            )
        if move not in legal_moves:
            raise Problem(
                f"The bot {self.name} chose an illegal move, {_quote(move)}, "
                f"when it could {listed(legal_moves, 'or')}."
            )
        return legal_moves[legal_moves.index(move)]


def _well_formed(move: Move) -> bool:
    return move.kind in KINDS and (
        move.card is None or (isinstance(move.card, Card) and move.card in DECK)
    )


def load_bot(name: str) -> Bot:
    """The built-in bot of that level, or the one in that Python file."""
    if name.lower().endswith(".py"):
        return _load_file(expanded(name))
    try:
        level = pick(name, LEVELS, "a bot")
    except BadInput as error:
        raise BadInput(f"{error} A bot of your own is a file whose name ends in .py.") from None
    return Bot(level, importlib.import_module(f"client.bots.{_MODULES.get(level, level)}").choose)


def _load_file(path: Path) -> Bot:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Can't read the bot {path}: {error.strerror}.") from None
    # Named apart, and its folder searched last, so that a bot called random.py replaces nothing.
    module = ModuleType(f"thirtyone_bot_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    sys.path.append(str(path.absolute().parent))
    try:
        exec(compile(source, path, "exec"), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BadInput(f"Can't load the bot {path.name}: {_describe(error)}.") from error
    if not callable(strategy := getattr(module, "choose", None)):
        raise BadInput(f"The bot {path.name} must define a function choose(view, legal_moves).")
    return Bot(path.name, strategy)


def _describe(error: BaseException) -> str:
    """An exception, and the last line of the bot's own file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]  # The first is our call.
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    message, place = _quote(error), ""
    if own:
        place = f" at {own[-1].filename}, line {own[-1].lineno}"
    elif isinstance(error, SyntaxError) and error.lineno:
        message, place = _quote(error.msg), f" at {error.filename}, line {error.lineno}"
    return type(error).__name__ + (f" ({message})" if message else "") + place


def _quote(thing: object, spell: Callable[[object], str] = str) -> str:
    try:
        line = clean(spell(thing))
    except Exception:  # Spelling a bot's object runs more of its code.
        line = f"a faulty {type(thing).__name__}"
    return line if len(line) <= _MOST_QUOTED else line[:_MOST_QUOTED] + "..."
