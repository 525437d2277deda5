"""The games that this computer has records of, found without reading every record again.

The index is only a cache. An entry counts while its files have the same size and times. Nothing is
lost by deleting it, and one that fails its checksum is made anew.
"""

import contextlib
import glob
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec

from client.storage import archive
from client.storage.saved import last_played
from client.storage.summary import GameStats, Summary
from protocol.fair.record import SUFFIX
from protocol.fair.report import verify_file
from protocol.fair.shuffle import sha256
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.text import clean


class IndexEntry(msgspec.Struct, array_like=True):
    """One record."""

    name: bytes
    stamp: list[int]
    played: float
    began: float
    game: bytes | None = None
    """None if it has no sound first entry."""
    host_key: bytes | None = None
    owner: int | None = None
    summary: Summary | None = None
    form: GameStats | None = None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))


PastGame = list[IndexEntry]
"""The records of one game, players' before watchers'."""


class Index:
    def __init__(self, home: Path) -> None:
        self._path = home / "index"
        try:
            data = self._path.read_bytes()
            whole = data[:-32] if sha256(data[:-32]) == data[-32:] else b""
            known = msgspec.msgpack.decode(whole, type=list[IndexEntry])
        except (OSError, ValueError, msgspec.DecodeError):
            known = []
        self._known = {listed.name: listed for listed in known}
        self._changed = False
        self._records = [r for name in set(archive.record_names(home)) if (r := self._look(name))]
        self._changed |= len(self._records) != len(known)

    def games(self) -> list[PastGame]:
        """The one last played here first."""
        games: dict[bytes, PastGame] = {}
        for listed in sorted(self._records, key=_recency, reverse=True):
            games.setdefault(listed.game or listed.name, []).append(listed)
        for game in games.values():
            game.sort(key=lambda listed: (listed.owner is None, listed.name))
        return list(games.values())

    def summary(self, game: PastGame) -> Summary | None:
        """Of the fullest record, auditing those that have not been audited as they are now."""
        for listed in game:
            if listed.game and not listed.summary:
                with contextlib.suppress(BadInput):
                    report = verify_file(listed.path)
                    listed.summary = (
                        Summary.of(report.audit, report.verdict) if report.audit else None
                    )
                    self._changed = True
        summaries = (listed.summary for listed in game if listed.summary)
        return max(summaries, key=lambda summary: summary.length, default=None)

    def form(self, listed: IndexEntry, work_out: Callable[[Path], GameStats]) -> GameStats:
        if listed.form is None:
            listed.form, self._changed = work_out(listed.path), True
        return listed.form

    def at_table(self, host_key: bytes) -> tuple[Summary, ...]:
        """Oldest first."""
        games = in_order(game for game in self.games() if game[0].host_key == host_key)
        summaries = tuple(filter(None, map(self.summary, games)))
        self.save()
        return summaries

    def unaudited(self) -> int:
        return sum(bool(listed.game and not listed.summary) for listed in self._records)

    def save(self) -> None:
        if self._changed:
            data = msgspec.msgpack.encode(self._records)
            with contextlib.suppress(files.DiskProblem):
                files.write_private(self._path, data + sha256(data))

    def _look(self, name: str) -> IndexEntry | None:
        try:
            found = os.stat(name)  # noqa: PTH116
        except (OSError, ValueError):
            return None
        if not found.st_size:  # Left by a full disk.
            return None
        # The time of the last change to the file can't be set back, as that of a write can.
        stamp = [found.st_size, found.st_mtime_ns, found.st_ctime_ns]
        known = self._known.get(encoded := os.fsencode(name))
        if known and known.stamp == stamp:
            return known
        self._changed = True
        notes = archive.SavedLog(Path(name)).read()
        began = next((note.at for note in notes if note.what == "connected"), found.st_mtime)
        listed = IndexEntry(encoded, stamp, last_played(notes) or found.st_mtime, began)
        if audit := archive.opening_of(Path(name)):
            listed.game, listed.host_key = audit.ledger.id, audit.ledger.start.host_key
            listed.owner = audit.owner
        return listed


def _recency(listed: IndexEntry) -> tuple[bool, float, bool, float]:
    # Of a sitting's games with no move of ours, the first: a host can add later ones at will.
    seated = listed.owner is not None
    return listed.game is not None, listed.played, seated, -listed.began if seated else listed.began


def in_order(games: Iterable[PastGame]) -> list[PastGame]:
    """As they began, which is also how they are numbered, from 1."""
    return sorted(games, key=lambda game: (min(it.began for it in game), game[0].name))


def runs(
    games: Iterable[PastGame], summary: Callable[[PastGame], Summary | None]
) -> list[list[PastGame]]:
    """Each game together with those that its table dropped just before it, oldest first."""
    found: list[list[PastGame]] = []
    open_runs: dict[bytes, list[PastGame]] = {}
    for game in in_order(games):
        table = game[0].host_key or game[0].name
        if (run := open_runs.pop(table, None)) is None:
            found.append(run := [])
        run.append(game)
        known = summary(game)
        if (known and known.dropped) or (len(run) > 1 and game[0].owner is None):
            open_runs[table] = run
    return found


def last_game(games: Sequence[PastGame]) -> list[Path]:
    if games:
        return [listed.path for listed in games[0]]
    raise BadInput("No game has been played on this computer yet: give the path of a record.")


def _records_at(path: Path) -> list[Path]:
    """A file, a folder's records, or a pattern's, which Windows' shells leave to the program."""
    if os.path.isdir(path):  # noqa: PTH112 (this one can't raise)
        found = sorted(path.glob(f"*{SUFFIX}"))
    elif set("*?") & set(str(path)) and not os.path.lexists(path):
        found = sorted(map(Path, glob.glob(str(path).replace("[", "[[]"))))  # noqa: PTH207
    else:
        return [path]
    if not found:
        raise BadInput(
            f"Found no record in {clean(str(path))} to read. `thirtyone games` lists yours."
        )
    return found


def named(typed: Sequence[Path], games: Sequence[PastGame]) -> list[Path]:
    """The records meant by files, or by numbers in the list of games. None mean the last game."""
    paths: list[Path] = []
    for path in typed:
        if not (str(path).isascii() and str(path).isdigit()) or path.exists():
            paths += _records_at(path)
        elif 1 <= (number := int(str(path)[:9])) <= len(games):
            paths += (listed.path for listed in in_order(games)[number - 1])
        else:
            raise BadInput(f"There is no game {number}: `thirtyone games` lists {len(games)}.")
    return paths or last_game(games)
