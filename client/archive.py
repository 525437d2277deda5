"""The records on this computer. One that `--record` sent elsewhere leaves a pointer here."""

import contextlib
import datetime
import os
from pathlib import Path

from protocol import files
from protocol.fair.entries import Header, Page
from protocol.fair.record import SUFFIX, RecordFile
from protocol.fair.shuffle import sha256
from protocol.text import slug

_POINTER = ".path"


def new_record(header: Header, first: Page, name: str, chosen: Path | None) -> RecordFile:
    stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M}-{sha256(first.body)[:4].hex()}-{slug(name)}"
    folder = files.home() / "records"
    record = RecordFile.create(chosen or folder / f"{stem}{SUFFIX}", header, first)
    if chosen:
        target = os.fsencode(record.path)
        with contextlib.suppress(files.DiskProblem):
            files.write_private(folder / f"{stem}-{sha256(target)[:2].hex()}{_POINTER}", target)
    return record


def records() -> list[Path]:
    """Every record that is still there, the last one written to first."""
    folder = files.home() / "records"
    paths = list(folder.glob(f"*{SUFFIX}"))
    for pointer in folder.glob(f"*{_POINTER}"):
        with contextlib.suppress(OSError):
            paths.append(Path(os.fsdecode(pointer.read_bytes())))
    return files.newest_first(dict.fromkeys(paths))
