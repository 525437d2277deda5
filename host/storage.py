"""A table's files: its secrets, the running record, how long that is, and past games."""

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

RECENT = 12 * 3600
"""Seconds for which an unfinished game is worth offering."""
_ENDING_KEPT = 600
_ID_DIGITS = 16
_OURS = r"(-player|-[0-9a-f]{16})?\.(table|t31|length|seat|pulse|new|lock)"
"""What follows a table's name in the names of its files."""
_LEFTOVER = re.compile(r"([0-9a-f]{16})" + _OURS)


class TableFiles(TableStorage):
    """Held against other programs until `close`."""

    def __init__(self, path: Path, lock: "BaseFileLock") -> None:
        self.path, self._lock = path, lock
        self.name = f"The saved game {clean(str(path))}"
        self.seat_path = path.with_name(f"{path.stem}-player.seat")
        """Not among the saved seats, where a `join` on this computer could take it."""
        self._record_path, self._mark_path = path.with_suffix(SUFFIX), path.with_suffix(".length")
        self._file: RecordFile | None = None
        self._mark: io.FileIO | None = None

    @classmethod
    def new(cls, home: Path, public_key: bytes) -> "TableFiles":
        path = home / "tables" / f"{public_key.hex()[:_ID_DIGITS]}.table"
        lock = files.claim(path)
        assert lock
        return cls(path, lock)

    @classmethod
    def left_behind(cls, home: Path) -> Iterator["TableFiles"]:
        """Each table that nobody is hosting, newest first, until the next is asked for."""
        saved = [path.stem for path in files.newest_first(home.glob("tables/*.table"))]
        others = [name[1] for it in home.glob("tables/*") if (name := _LEFTOVER.fullmatch(it.name))]
        for stem in dict.fromkeys(saved + others):
            if lock := files.claim(path := home / "tables" / f"{stem}.table"):
                with contextlib.closing(table := cls(path, lock)):
                    if path.exists() and table.ended and table.age > _ENDING_KEPT:
                        table.forget()
                    if path.exists():
                        yield table

    @classmethod
    def last_unfinished(cls, home: Path) -> "TableFiles":
        """Failing that, one whose host died before everyone had its end."""
        tables = [(table.ended, table.path) for table in cls.left_behind(home)]
        for _, path in sorted(tables, key=lambda table: table[0]):
            if lock := files.claim(path):
                return cls(path, lock)
        if any(home.glob("tables/*.table")):
            raise Problem("The unfinished game is already being hosted, in another window.")
        raise Problem(
            "There is no unfinished game to resume. Leave out --resume to begin a new one."
        )

    @property
    def age(self) -> float:
        saved = (path.stat().st_mtime for path in (self.path, self._record_path) if path.exists())
        return time.time() - max(saved, default=0)

    @property
    def ended(self) -> bool:
        with contextlib.suppress(BadInput, Malformed, ValueError):
            with open_to_read(self._record_path) as stream:
                *_, last = Reader(stream)
            entry = unpack(last.body, entries.Entry) if isinstance(last, Page) else None
            return isinstance(entry, entries.Finished | entries.Abandoned)
        return False

    def load(self) -> tuple[SavedTable, Writer]:
        try:
            saved: SavedTable = unpack_checked(self.path.read_bytes(), SavedTable)
        except (OSError, Malformed):
            raise Problem(
                f"{self.name} is damaged or from a newer version, so it can't be resumed. "
                "Move it away to resume an earlier one."
            ) from None
        if not self._record_path.exists():
            raise Problem(f"{self.name} can't be resumed without {clean(str(self._record_path))}.")
        self._file = RecordFile(self._record_path)
        return saved, self._file

    def save(self, secrets: SavedTable) -> None:
        files.write_private(self.path, pack_checked(secrets))

    def begin(self, first: Page) -> Writer:
        self.forget()
        self._file = RecordFile.create(self._record_path, Onlooker(), first)
        return self._file

    def mark(self, game: bytes, length: int) -> None:
        # Written after the entry is synced, and never synced itself: it can only fall short.
        with contextlib.suppress(OSError):
            self._mark = self._mark or io.FileIO(self._mark_path, "w")
            self._mark.seek(0)
            self._mark.write(_mark(game, length))

    def marked(self, game: bytes) -> int:
        with contextlib.suppress(OSError):
            data = self._mark_path.read_bytes()
            if data == _mark(game, length := int.from_bytes(data[:4])):
                return length
        return 0

    def forget(self) -> None:
        self._close_files()
        files.remove(self.path, self.path.with_suffix(".new"), self._record_path, self._mark_path)

    def keep_past(self, game: bytes, pages: Sequence[Page]) -> None:
        with contextlib.suppress(files.DiskProblem):  # It only serves after a resume.
            data = opening(Onlooker(), pages[0]) + b"".join(map(frame, pages[1:]))
            files.write_private(self._past_path(game), data)

    def past(self) -> Iterator[Writer]:
        paths = self._files(r"-[0-9a-f]{16}\.t31")
        return map(RecordFile, reversed(files.newest_first(paths)))

    def drop_past(self, game: bytes) -> None:
        files.remove(self._past_path(game))

    def close(self) -> None:
        """With no game, nothing of the table is left. Whoever moves one file may bring it back."""
        self._close_files()
        if not (self.path.exists() or self._record_path.exists()):
            files.remove(*set(self._files(_OURS)) - {Path(self._lock.lock_file)})
        files.release(self.path, self._lock)

    def _close_files(self) -> None:
        for file in (self._file, self._mark):
            if file:
                file.close()
        self._file = self._mark = None

    def _files(self, ending: str) -> list[Path]:
        name = re.compile(re.escape(self.path.stem) + ending)
        return [path for path in self.path.parent.glob("*") if name.fullmatch(path.name)]

    def _past_path(self, game: bytes) -> Path:
        return self.path.with_name(f"{self.path.stem}-{game[:8].hex()}{SUFFIX}")


def _mark(game: bytes, length: int) -> bytes:
    return length.to_bytes(4) + sha256(enc(game, length))
