"""The record as a file: a line that names the format, a header, then pages in frames."""

import contextlib
import io
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Protocol

from protocol.fair.entries import Conflict, Header, Page
from protocol.fair.formats import check_opening, first_line, format_named, format_of
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.packing import MAX_FRAME, PREFIX, Deframer, count_frames, frame, unpack
from protocol.support.text import clean

MAGIC = first_line(1)
"""Every format's is as long."""
SUFFIX = ".t31"
MAX_BYTES = 256 * 1024 * 1024

Item = Header | Page | Conflict


def opening(header: Header, first: Page) -> bytes:
    """How a file begins."""
    return first_line(format_of(header, first)) + frame(header) + frame(first)


class Reader:
    """Reads a record as a stream. Iterating raises `Malformed` at a frame that is no item."""

    def __init__(self, stream: BinaryIO, name: str = "This file") -> None:
        self._format = format_named(stream.readline(len(MAGIC) + 8), name)
        self._stream = stream
        self._name = name
        self.offset = len(MAGIC)
        """Where the last item read ends."""
        self.torn = False
        """Whether the file stops in the middle of a frame."""

    def __iter__(self) -> Iterator[Item]:
        deframer, start = Deframer(), self._stream.read(2 * (PREFIX + MAX_FRAME))
        check_opening(start, self._format, self._name)
        rest = iter(lambda: self._stream.read(io.DEFAULT_BUFFER_SIZE), b"")
        for chunk in itertools.chain([start], rest):
            for packed in deframer.feed(chunk):
                item: Item = unpack(packed, Item)
                self.offset += PREFIX + len(packed)
                if self.offset > MAX_BYTES:
                    raise BadInput(f"{self._name} is over 256 MiB, more than any record.")
                yield item
        self.torn = deframer.mid_frame

    def pages_after(self, offset: int) -> int:
        """How many pages seem to follow `offset`, even where the frames there are damaged."""
        self._stream.seek(offset)
        return count_frames(self._stream.read(), Page)


@contextlib.contextmanager
def open_to_read(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise BadInput(
            f"Can't read {clean(str(path))}: {error.strerror}. `thirtyone games` lists yours."
        ) from None


class Writer(Protocol):
    """Where a record goes: a file, or memory in a simulation."""

    path: Path

    def append(self, item: Page | Conflict) -> None: ...
    def rewrite_header(self, header: Header) -> None:
        """Replace the header with one of the same size."""

    def sync(self) -> None: ...
    def read(self) -> Reader: ...
    def truncate(self, offset: int) -> None: ...
    def close(self) -> None: ...


class RecordFile:
    """A record on disk. Every failure is a `DiskProblem`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with files.saving(path):
            self._file = path.open("r+b", buffering=0)

    @classmethod
    def create(cls, path: Path, header: Header, first: Page) -> "RecordFile":
        """Start a record at `path`, or at `path` with a number if that exists."""
        with files.saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            record = cls(_new_file(path))
        try:
            record._write(opening(header, first))
            record.sync()
        except files.DiskProblem:
            record.close()
            files.remove(record.path)
            raise
        files.sync_folder(path.parent)
        return record

    def append(self, item: Page | Conflict) -> None:
        self._write(frame(item))

    def rewrite_header(self, header: Header) -> None:
        self._write(frame(header), at=len(MAGIC))

    def sync(self) -> None:
        with files.saving(self.path):
            files.sync(self._file.fileno())

    def read(self) -> Reader:
        self._file.seek(0)
        return Reader(self._file, clean(str(self.path)))

    def truncate(self, offset: int) -> None:
        with files.saving(self.path):
            self._file.truncate(offset)

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes, at: int | None = None) -> None:
        with files.saving(self.path):
            self._file.seek(at or 0, io.SEEK_END if at is None else io.SEEK_SET)
            while data:  # A disk that is nearly full takes a part, and refuses only the next write.
                data = data[self._file.write(data) :]


def _new_file(path: Path) -> Path:
    candidate, number = path, 1
    while True:
        try:
            candidate.touch(exist_ok=False)
        except FileExistsError:
            number += 1
            candidate = path.with_stem(f"{path.stem}-{number}")
        else:
            return candidate
