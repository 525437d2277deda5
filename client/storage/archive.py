"""The records of games that are kept on this computer, in the `records` folder.

A record that `--record` sent elsewhere leaves a pointer in that folder: a small file that holds the
record's path.
"""

import contextlib
import datetime
import os
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from client.storage.saved import LogFile, LogLine
from protocol.fair.audit import Audit
from protocol.fair.entries import Header, Page
from protocol.fair.findings import Tampering
from protocol.fair.record import SUFFIX, Reader, RecordFile, open_to_read
from protocol.fair.report import open_record
from protocol.fair.shuffle import sha256
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.text import slug

LOG_SUFFIX = ".account"
_POINTER_SUFFIX = ".path"
_MOST_LOG_BYTES = 16 * 1024 * 1024
_APPENDING = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)


def new_record(
    home: Path, header: Header, first: Page, name: str, chosen: Path | None
) -> RecordFile:
    """Create the record of a new game for the player `name`, at the `chosen` path if any."""
    folder = home / "records"
    game_tag = _game_tag(sha256(first.body))
    stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M}{game_tag}{slug(name)}"
    record = RecordFile.create(chosen or folder / f"{stem}{SUFFIX}", header, first)
    # A deleted record of the same name may have left its log behind.
    files.remove(_log_path(record.path))
    if chosen:
        _leave_pointer(folder, stem, record.path)
    return record


def _game_tag(game: bytes) -> str:
    """Make the part of a file's name by which the records of a game are found."""
    return f"-{game[:4].hex()}-"


def _log_path(record: Path) -> Path:
    return Path(f"{record}{LOG_SUFFIX}")


def _leave_pointer(folder: Path, stem: str, record: Path) -> None:
    target = os.fsencode(record)
    pointer = folder / f"{stem}-{sha256(target)[:2].hex()}{_POINTER_SUFFIX}"
    with contextlib.suppress(files.DiskProblem):
        files.write_private(pointer, target)


def record_names(home: Path, containing: str = "") -> Iterator[str]:
    """Yield the path where each record should be, following pointers.

    The paths are strings, because making a `Path` for each of thousands of records is slow.
    """
    with contextlib.suppress(OSError), os.scandir(home / "records") as listing:
        for file in listing:
            if containing not in file.name or is_a_systems_file(file.name):
                continue
            if file.name.endswith(SUFFIX):
                yield file.path
            elif file.name.endswith(_POINTER_SUFFIX):
                with contextlib.suppress(OSError):
                    yield os.fsdecode(Path(file).read_bytes())


def is_a_systems_file(name: str) -> bool:
    """Whether a name is one that a system or an editor gives to what it leaves beside a file."""
    return name.startswith((".", "~"))  # As "._game.t31" from macOS, or "~$game.t31" from Windows.


def audit_first_entry(path: Path) -> Audit | None:
    """Audit only the first entry of a record. Return None if that entry is missing or unsound."""
    with contextlib.suppress(BadInput, Tampering), open_to_read(path) as stream:
        opening = open_record(iter(Reader(stream)))
        if opening is not None:
            _, audit = opening
            return audit
    return None


def find(home: Path, game: bytes, key: bytes) -> Path | None:
    """Find the record of `game` that belongs to the seat with the public key `key`."""
    for name in record_names(home, containing=_game_tag(game)):
        path = Path(name)
        audit = audit_first_entry(path)
        if audit is None or audit.ledger.id != game or audit.owner is None:
            continue
        if audit.ledger.start.seats[audit.owner].key == key:
            return path
    return None


class SavedLog(LogFile):
    """A client's own notes on a game, kept beside the record with a line of JSON for each note.

    With no record to lie beside, the log keeps nothing.
    """

    def __init__(self, record: Path | None) -> None:
        self._path = _log_path(record) if record else None

    def date(self) -> float:
        return time.time()

    def read(self) -> list[LogLine]:
        """Read the notes, skipping any line that is damaged."""
        if self._path is None:
            return []
        try:
            with self._path.open("rb") as file:
                lines = file.readlines(_MOST_LOG_BYTES)
        except OSError:
            return []
        notes = []
        for line in lines:
            with contextlib.suppress(msgspec.DecodeError, ValueError):
                notes.append(msgspec.json.decode(line, type=LogLine))
        return notes

    def append(self, note: LogLine) -> None:
        if self._path is None:
            return
        # A move waits for its note to be written, and a bare descriptor is the quickest way.
        with contextlib.suppress(OSError):
            descriptor = os.open(self._path, _APPENDING, 0o666)
            try:
                os.write(descriptor, msgspec.json.encode(note) + b"\n")
            finally:
                os.close(descriptor)
