"""Keeps a table's files on disk, so that the table can be resumed.

The files are in the folder `tables/`, and each name begins with the start of the table's key:

    <table>.table         the table's secrets and options: a `SavedTable`
    <table>.new           the next `.table` file, while it is being written
    <table>.t31           the record of the running game
    <table>.length        how many entries that record is known to have reached
    <table>-<game>.t31    a finished game whose end some player still lacks
    <table>-player.seat   the saved seat of the host's own player
    <table>.lock          held by the program that is using these files
"""

import contextlib
import io
import re
import time
from collections.abc import Iterator, Sequence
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
from protocol.support.text import clean

if TYPE_CHECKING:
    from filelock import BaseFileLock

RESUME_OFFER_SECONDS = 12 * 3600
"""An unfinished game is worth offering to resume for this many seconds."""
_ENDED_GAME_KEPT_SECONDS = 600
_ID_DIGITS = 16
"""A table or a game is named in a file's name by this many hexadecimal digits."""
_LENGTH_BYTES = 4

# These two patterns match what follows the table's id in a file's name.
_ANY_FILE_ENDING = r"(-player|-[0-9a-f]{16})?\.(table|t31|length|seat|pulse|new|lock)"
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
    def left_behind(cls, home: Path) -> Iterator["TableFiles"]:
        """Yield each saved table that nobody is hosting, newest first.

        A table stays locked only until the next is asked for. On the way, this deletes games that
        ended a while ago, and stray files of tables that are gone.
        """
        for table_id in _table_ids(home):
            path = _table_path(home, table_id)
            lock = files.claim(path)
            if not lock:
                continue
            with contextlib.closing(cls(path, lock)) as table:
                if path.exists() and table.ended and table.age > _ENDED_GAME_KEPT_SECONDS:
                    table.forget()
                if path.exists():
                    yield table

    @classmethod
    def last_unfinished(cls, home: Path) -> "TableFiles":
        """Claim the newest table whose game is unfinished.

        Failing that, claim a table whose host died before every player had the end of its game.
        """
        unfinished: list[Path] = []
        ended: list[Path] = []
        for table in cls.left_behind(home):
            if table.ended:
                ended.append(table.path)
            else:
                unfinished.append(table.path)
        for path in unfinished + ended:
            if lock := files.claim(path):
                return cls(path, lock)
        if any(home.glob("tables/*.table")):
            raise Problem("The unfinished game is already being hosted, in another window.")
        raise Problem(
            "There is no unfinished game to resume. Leave out --resume to begin a new one."
        )

    @property
    def age(self) -> float:
        """How many seconds ago the table or its record was last saved."""
        paths = (self.path, self._record_path)
        saved_at = [path.stat().st_mtime for path in paths if path.exists()]
        return time.time() - max(saved_at, default=0)

    @property
    def ended(self) -> bool:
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

    def load(self) -> tuple[SavedTable, Writer]:
        """Read the saved table and open its record, in order to resume the game."""
        try:
            saved: SavedTable = unpack_checked(self.path.read_bytes(), SavedTable)
        except (OSError, Malformed):
            raise Problem(
                f"{self.name} is damaged or from a newer version, so it can't be resumed. "
                "Move it away to resume an earlier one."
            ) from None
        if not self._record_path.exists():
            raise Problem(f"{self.name} can't be resumed without {clean(str(self._record_path))}.")
        self._record_file = RecordFile(self._record_path)
        return saved, self._record_file

    def save(self, secrets: SavedTable) -> None:
        files.write_private(self.path, pack_checked(secrets))

    def begin(self, first: Page) -> Writer:
        """Start the record of a new game, in place of the game before."""
        self.forget()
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
        self._close_files()
        files.remove(self.path, self.path.with_suffix(".new"), self._record_path, self._length_path)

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
        """Release the lock. If there is no game to resume, delete all of the table's files."""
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
