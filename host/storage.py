"""Keeps a table's files on disk, so that the table can be resumed.

The files are in the folder `tables/`, and each name begins with the start of the table's key, or
of the hash of its name if it has one:

    <table>.table         the table's secrets and options: a `SavedTable`
    <table>.new           the next `.table` file, while it is being written
    <table>.t31           the record of the running game
    <table>.length        how many entries that record is known to have reached
    <table>-<game>.t31    a finished game whose end some player still lacks
    <table>-player.seat   the saved seat of the host's own player, with its own small files
    <table>.lock          held by the program that is using these files
"""

import contextlib
import io
import math
import re
import time
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from host.saved import SavedTable, TableStorage
from protocol.fair import entries
from protocol.fair.entries import Onlooker, Page
from protocol.fair.record import SUFFIX, Reader, RecordFile, Writer, open_to_read, opening
from protocol.fair.shuffle import enc, sha256
from protocol.support import files
from protocol.support.errors import BadInput, Malformed, Problem
from protocol.support.packing import frame, pack_checked, unpack, unpack_checked
from protocol.support.text import clean, comparable, quoted

if TYPE_CHECKING:
    from filelock import BaseFileLock

RESUME_OFFER_SECONDS = 12 * 3600
"""An unfinished game or the last table is worth offering for this many seconds."""
_ENDED_GAME_KEPT_SECONDS = 600
_CLOSED_TABLE_KEPT_SECONDS = 12 * 3600
_BREAK_KEPT_SECONDS = 28 * 24 * 3600
_ID_DIGITS = 16
"""A table or a game is named in a file's name by this many hexadecimal digits."""
_LENGTH_BYTES = 4

# These two patterns match what follows the table's id in a file's name.
_ANY_FILE_ENDING = r"(-player|-[0-9a-f]{16})?\.(table|t31|length|seat|pulse|answered|new|lock)"
_PAST_GAME_ENDING = r"-[0-9a-f]{16}\.t31"
_ANY_TABLES_FILE = re.compile(r"(?P<table_id>[0-9a-f]{16})" + _ANY_FILE_ENDING)


class TableFiles(TableStorage):
    """The files of one table, which are locked against other programs until `close`."""

    def __init__(self, path: Path, lock: "BaseFileLock") -> None:
        self.path = path
        self.name = f"The saved game {clean(str(path))}"
        self.seat_path = path.with_name(f"{path.stem}-player.seat")
        """The host's own seat is kept apart from other saved seats, where `join` could take it."""
        self._lock = lock
        self._record_path = path.with_suffix(SUFFIX)
        self._length_path = path.with_suffix(".length")
        self._record_file: RecordFile | None = None
        self._length_file: io.FileIO | None = None

    @classmethod
    def new(cls, home: Path, public_key: bytes) -> "TableFiles":
        """Claim the files of a table that is being opened for the first time."""
        path = _table_path(home, public_key.hex()[:_ID_DIGITS])
        lock = files.claim(path)
        assert lock
        return cls(path, lock)

    @classmethod
    def named(cls, home: Path, name: str) -> "TableFiles":
        """Claim the files of the table with this name, whether or not there is one yet."""
        path = _table_path(home, sha256(comparable(name).encode()).hex()[:_ID_DIGITS])
        lock = files.claim(path)
        if not lock:
            raise Problem(f"The table {quoted(name)} is already open, in another window.")
        return cls(path, lock)

    @classmethod
    def left_behind(cls, home: Path) -> Generator["TableFiles", None, None]:
        """Yield each saved table that nobody is hosting, newest first.

        A table stays locked only until the next is asked for. On the way, this deletes the tables
        that have been kept long enough, and stray files of tables that are gone.
        """
        for table_id in _table_ids(home):
            path = _table_path(home, table_id)
            lock = files.claim(path)
            if not lock:
                continue
            with contextlib.closing(cls(path, lock)) as table:
                if path.exists() and table.age > table._seconds_kept():
                    table.forget()
                if path.exists():
                    yield table

    @classmethod
    def clear_expired(cls, home: Path) -> None:
        """Delete the tables that have been kept long enough."""
        for _ in cls.left_behind(home):
            pass

    @classmethod
    def last_used(cls, home: Path, *, games_first: bool = True) -> "TableFiles":
        """Claim the newest table. With `games_first`, one with an unfinished game comes first."""
        unfinished: list[Path] = []
        others: list[Path] = []
        for table in cls.left_behind(home):
            if games_first and table.has_unfinished_game:
                unfinished.append(table.path)
            else:
                others.append(table.path)
        for path in unfinished + others:
            if lock := files.claim(path):
                return cls(path, lock)
        if any(home.glob("tables/*.table")):
            raise Problem("The last table is already being hosted, in another window.")
        raise Problem(
            "There is no unfinished game to resume, and no table to reopen. "
            "Leave out --resume to begin a new one."
        )

    @property
    def has_unfinished_game(self) -> bool:
        """Whether the table was left in a game. A table that can't be read is taken to be."""
        saved = read_table(self.path)
        return (saved is None or saved.stage == "in a game") and not self._record_has_ended()

    @property
    def age(self) -> float:
        """How many seconds ago the table or its record was last saved."""
        paths = (self.path, self._record_path)
        saved_at = [path.stat().st_mtime for path in paths if path.exists()]
        return time.time() - max(saved_at, default=0)

    def _seconds_kept(self) -> float:
        """For how long after it was last saved this table is kept."""
        saved = read_table(self.path)
        if saved is None or saved.options.table_name or self.has_unfinished_game:
            return math.inf
        if not saved.options.lasts:
            return _ENDED_GAME_KEPT_SECONDS
        return _CLOSED_TABLE_KEPT_SECONDS if saved.stage == "closed" else _BREAK_KEPT_SECONDS

    def _record_has_ended(self) -> bool:
        """Whether the record ends with a game's last entry. An unreadable record does not."""
        try:
            with open_to_read(self._record_path) as stream:
                *_, last = Reader(stream)
            if not isinstance(last, Page):
                return False
            entry = unpack(last.body, entries.Entry)
        except (BadInput, Malformed, ValueError):
            return False
        return isinstance(entry, entries.Finished | entries.Abandoned)

    def load(self) -> tuple[SavedTable, Writer | None]:
        """Read the saved table, and open the record of its game if it was left in one."""
        saved = read_table(self.path)
        if saved is None:
            raise Problem(
                f"{self.name} is damaged or from a newer version, so it can't be resumed. "
                "To resume an earlier game, move that file to another folder."
            )
        if saved.options.table_name:
            record = clean(str(self._record_path))
            self.how_to_give_up = f"To give the game up and keep the table, delete {record}"
        if saved.stage != "in a game":
            return saved, None
        if not self._record_path.exists():
            if saved.options.table_name:  # Deleting the record is how its game is given up.
                return saved, None
            raise Problem(
                f"{self.name} can't be resumed, as its record is missing: "
                f"{clean(str(self._record_path))}"
            )
        self._record_file = RecordFile(self._record_path)
        return saved, self._record_file

    def save(self, secrets: SavedTable) -> None:
        files.write_private(self.path, pack_checked(secrets))

    def begin(self, first: Page) -> Writer:
        """Start the record of a new game, in place of the game before."""
        self.forget_game()
        self._record_file = RecordFile.create(self._record_path, Onlooker(), first)
        return self._record_file

    def save_length(self, game: bytes, length: int) -> None:
        """Note how many entries the record has, so that a resume can tell if some were lost."""
        # The length is written after the entry is synced, and is never synced itself. So after a
        # crash it may be too low, but never too high.
        with contextlib.suppress(OSError):
            if self._length_file is None:
                self._length_file = io.FileIO(self._length_path, "w")
            self._length_file.seek(0)
            self._length_file.write(_length_with_checksum(game, length))

    def saved_length(self, game: bytes) -> int:
        """Read the length that was saved, or 0 if it is missing, damaged or another game's."""
        try:
            data = self._length_path.read_bytes()
        except OSError:
            return 0
        length = int.from_bytes(data[:_LENGTH_BYTES])
        return length if data == _length_with_checksum(game, length) else 0

    def forget(self) -> None:
        """Delete the table's secrets and its running game, which then can't be resumed."""
        files.remove(self.path, self.path.with_suffix(".new"))
        self.forget_game()

    def forget_game(self) -> None:
        self._close_files()
        files.remove(self._record_path, self._length_path)

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        """Save a finished game, for players who have yet to be sent its end."""
        # The file is only read after a resume, so play can go on without it.
        with contextlib.suppress(files.DiskProblem):
            data = opening(Onlooker(), pages[0]) + b"".join(map(frame, pages[1:]))
            files.write_private(self._past_path(game), data)

    def past(self) -> Iterator[Writer]:
        """Open each finished game that was kept, oldest first."""
        paths = self._paths_ending(_PAST_GAME_ENDING)
        return map(RecordFile, reversed(files.newest_first(paths)))

    def drop_past(self, game: bytes) -> None:
        files.remove(self._past_path(game))

    def close(self) -> None:
        """Release the lock. If there is no table to reopen, delete all of the table's files."""
        self._close_files()
        # If only one of these two is missing, someone may have moved it and may bring it back.
        if not (self.path.exists() or self._record_path.exists()):
            lock_path = Path(self._lock.lock_file)
            paths = self._paths_ending(_ANY_FILE_ENDING)
            files.remove(*(path for path in paths if path != lock_path))
        files.release(self.path, self._lock)

    def _close_files(self) -> None:
        for file in (self._record_file, self._length_file):
            if file:
                file.close()
        self._record_file = None
        self._length_file = None

    def _paths_ending(self, pattern: str) -> list[Path]:
        """List the files whose names are this table's id followed by `pattern`."""
        name = re.compile(re.escape(self.path.stem) + pattern)
        return [path for path in self.path.parent.glob("*") if name.fullmatch(path.name)]

    def _past_path(self, game: bytes) -> Path:
        return self.path.with_name(f"{self.path.stem}-{game.hex()[:_ID_DIGITS]}{SUFFIX}")


def read_table(path: Path) -> SavedTable | None:
    """A saved table, or None if the file is missing, damaged or from a newer version."""
    try:
        saved: SavedTable = unpack_checked(path.read_bytes(), SavedTable)
    except (OSError, Malformed):
        return None
    return saved


def named_tables(home: Path) -> list[SavedTable]:
    """Every table that has a name, starting with the one that was open last."""
    tables = (read_table(path) for path in files.newest_first(home.glob("tables/*.table")))
    return [table for table in tables if table and table.options.table_name]


def _table_path(home: Path, table_id: str) -> Path:
    return home / "tables" / f"{table_id}.table"


def _table_ids(home: Path) -> list[str]:
    """List the saved tables, newest first, and then the tables that left only stray files."""
    table_ids = [path.stem for path in files.newest_first(home.glob("tables/*.table"))]
    for path in home.glob("tables/*"):
        match = _ANY_TABLES_FILE.fullmatch(path.name)
        if match and match["table_id"] not in table_ids:
            table_ids.append(match["table_id"])
    return table_ids


def _length_with_checksum(game: bytes, length: int) -> bytes:
    return length.to_bytes(_LENGTH_BYTES) + sha256(enc(game, length))
