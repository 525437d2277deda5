"""Which records a person means on the command line: files, folders, patterns or numbers."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from client.storage.index import PastGame, in_order
from protocol.fair.record import SUFFIX
from protocol.support.errors import BadInput
from protocol.support.text import clean

_MOST_DIGITS = 9


def records_meant(typed: Sequence[Path], games: Sequence[PastGame]) -> list[Path]:
    """The records that the arguments name. With no argument, those of the last game."""
    records: list[Path] = []
    for path in typed:
        word = str(path)
        if word.isascii() and word.isdigit() and not path.exists():
            records += _records_of_game(int(word[:_MOST_DIGITS]), games)
        else:
            records += _records_at(path)
    return records or last_game(games)


def last_game(games: Sequence[PastGame]) -> list[Path]:
    if not games:
        raise BadInput("No game has been played on this computer yet: give the path of a record.")
    return [entry.path for entry in games[0]]


def _records_of_game(number: int, games: Sequence[PastGame]) -> list[Path]:
    if not 1 <= number <= len(games):
        raise BadInput(f"There is no game {number}: `thirtyone games` lists {len(games)}.")
    return [entry.path for entry in in_order(games)[number - 1]]


def _records_at(path: Path) -> list[Path]:
    """A file, a folder's records, or a pattern's, which Windows' shells leave to the program."""
    if os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` can raise)
        found = sorted(path.glob(f"*{SUFFIX}"))
    elif set("*?") & set(str(path)) and not os.path.lexists(path):
        pattern = str(path).replace("[", "[[]")  # A bracket is only a bracket.
        found = sorted(Path(name) for name in glob.glob(pattern))  # noqa: PTH207
    else:
        return [path]
    if not found:
        raise BadInput(
            f"Found no record in {clean(str(path))} to read. `thirtyone games` lists yours."
        )
    return found
