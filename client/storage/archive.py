"""The records on this computer. One that `--record` sent elsewhere leaves a pointer here."""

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
_POINTER = ".path"
_LONGEST_ACCOUNT = 16 * 1024 * 1024


def new_record(
    home: Path, header: Header, first: Page, name: str, chosen: Path | None
) -> RecordFile:
    stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M}-{sha256(first.body)[:4].hex()}-{slug(name)}"
    folder = home / "records"
    record = RecordFile.create(chosen or folder / f"{stem}{SUFFIX}", header, first)
    files.remove(Path(f"{record.path}{LOG_SUFFIX}"))  # One whose record was deleted.
    if chosen:
        target = os.fsencode(record.path)
        with contextlib.suppress(files.DiskProblem):
            files.write_private(folder / f"{stem}-{sha256(target)[:2].hex()}{_POINTER}", target)
    return record


def record_names(home: Path, containing: str = "") -> Iterator[str]:
    """Where each record should be. As text, since `Path` is slow by the thousand."""
    with contextlib.suppress(OSError), os.scandir(home / "records") as listing:
        for file in listing:
            if containing in file.name and file.name.endswith(SUFFIX):
                yield file.path
            elif containing in file.name and file.name.endswith(_POINTER):
                with contextlib.suppress(OSError):
                    yield os.fsdecode(Path(file).read_bytes())


def opening_of(path: Path) -> Audit | None:
    """The audit of a record's first entry, if it has a sound one."""
    with contextlib.suppress(BadInput, Tampering), open_to_read(path) as stream:
        if opening := open_record(iter(Reader(stream))):
            return opening[1]
    return None


def find(home: Path, game: bytes, key: bytes) -> Path | None:
    """The record of `game` that the seat with this key signed."""
    for path in map(Path, record_names(home, f"-{game[:4].hex()}-")):
        audit = opening_of(path)
        if audit is None or audit.ledger.id != game or audit.owner is None:
            continue
        if audit.ledger.start.seats[audit.owner].key == key:
            return path
    return None


class SavedLog(LogFile):
    """A line of JSON for each note, beside the record."""

    def __init__(self, record: Path | None) -> None:
        self._path = Path(f"{record}{LOG_SUFFIX}") if record else None

    def date(self) -> float:
        return time.time()

    def read(self) -> list[LogLine]:
        notes, lines = [], []
        if self._path:
            with contextlib.suppress(OSError), self._path.open("rb") as file:
                lines = file.readlines(_LONGEST_ACCOUNT)
        for line in lines:
            with contextlib.suppress(msgspec.DecodeError, ValueError):
                notes.append(msgspec.json.decode(line, type=LogLine))
        return notes

    def append(self, note: LogLine) -> None:
        if self._path:
            with contextlib.suppress(OSError), self._path.open("ab", buffering=0) as file:
                file.write(msgspec.json.encode(note) + b"\n")
