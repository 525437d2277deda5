"""The games that this computer has records of."""

from pathlib import Path

from client import archive
from protocol.errors import BadInput
from protocol.fair.findings import Tampering
from protocol.fair.record import Reader, open_to_read
from protocol.fair.report import open_record


def past_games() -> list[list[Path]]:
    """Each game's records, the last game first, and players' records before watchers'."""
    games: dict[object, list[tuple[bool, Path]]] = {}
    for path in archive.records():
        try:
            with open_to_read(path) as stream:
                opening = open_record(iter(Reader(stream)))
        except (BadInput, Tampering):
            opening = None
        game, seatless = (
            (opening[1].ledger.id, opening[1].owner is None) if opening else (path, True)
        )
        games.setdefault(game, []).append((seatless, path))
    return [[path for _, path in sorted(records)] for records in games.values()]


def last_game() -> list[Path]:
    if games := past_games():
        return games[0]
    raise BadInput("No game has been played on this computer yet: give the path of a record.")
