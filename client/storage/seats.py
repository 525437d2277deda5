"""Saved seats: a private file each, which lets the same `join` take a seat up again."""

import contextlib
import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.storage import archive
from client.storage.saved import AccountFile, SavedSeat, Storage
from protocol import files
from protocol.errors import Malformed
from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.record import RecordFile, Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.packing import pack, unpack
from protocol.wire.messages import Role

if TYPE_CHECKING:
    from filelock import BaseFileLock


class SeatFiles(Storage):
    """With no `path` it saves records only, for a game that can't be taken up again."""

    def __init__(self, home: Path, path: Path | None, lock: "BaseFileLock | None" = None) -> None:
        self.record_to: Path | None = None
        """Where the player asked for the record to go."""
        self._home, self._path = home, path
        self._lock = lock or (files.claim(path) if path else None)
        self._open: list[RecordFile] = []

    def has_seat(self) -> bool:
        return self._path is not None and self._path.exists()

    def save(self, saved: SavedSeat) -> None:
        if self._path:
            files.write_private(self._path, pack(saved))

    def new_record(self, saved: SavedSeat, header: Header, first: Page) -> Writer:
        record = archive.new_record(self._home, header, first, saved.name, self.record_to)
        self._open = [*self._open[-2:], record]
        return record

    def open_record(self, saved: SavedSeat, game: bytes | None = None) -> Writer | None:
        path = Path(saved.record) if saved.record else None
        if game:
            path = archive.find(self._home, game, Key(saved.secret).public)
        if not (path and path.exists()):
            return None
        self._open.append(RecordFile(path))
        return self._open[-1]

    def account(self, record: Writer | None) -> AccountFile:
        return archive.SavedAccount(record.path if record else None)

    def forget(self) -> None:
        """For the host's own seat, which knows when its table is gone for good."""
        if self._path:
            files.remove(self._path, self._path.with_suffix(".new"))

    def close(self) -> None:
        for record in self._open:
            record.close()
        if self._path and self._lock:
            files.release(self._path, self._lock)


def new_seat(host_key: bytes, address: str, name: str, role: Role) -> SavedSeat:
    secret = secrets.token_bytes(SEED_BYTES)
    return SavedSeat(host_key=host_key, address=address, name=name, role=role, secret=secret)


def seat_at_table(
    home: Path, host_key: bytes, address: str, name: str, role: Role, *, any_name: bool
) -> tuple[SavedSeat, SeatFiles]:
    """A saved seat at this table that no running program holds, or else a new one."""

    def fits(saved: SavedSeat) -> bool:
        # Between games a person keeps their key, whether they come back to play or to watch.
        swaps = not saved.unfinished and "bot" not in (saved.role, role)
        named = any_name or saved.name == name
        return saved.host_key == host_key and named and (saved.role == role or swaps)

    _clear_stale_seats(home)
    found = [(path, saved) for path, saved in saved_seats(home) if fits(saved)]
    for path, _ in sorted(found, key=lambda it: not (it[1].unfinished or it[1].doubt)):
        if lock := files.claim(path):
            # Read again: until the lock was ours, its last holder could still write.
            if saved := read_seat(path):
                return replace(saved, address=address, role=role), SeatFiles(home, path, lock)
            files.release(path, lock)
    storage = SeatFiles(home, home / "seats" / f"{secrets.token_hex(8)}.seat")
    return new_seat(host_key, address, name, role), storage


def read_seat(path: Path) -> SavedSeat | None:
    try:
        saved: SavedSeat = unpack(path.read_bytes(), SavedSeat)
    except (OSError, Malformed):
        return None
    return saved


def saved_seats(home: Path) -> list[tuple[Path, SavedSeat]]:
    paths = files.newest_first(home.glob("seats/*.seat"))
    return [(path, saved) for path in paths if (saved := read_seat(path))]


def _clear_stale_seats(home: Path) -> None:
    for path, saved in saved_seats(home):
        with contextlib.suppress(OSError):
            if saved.stale(time.time() - path.stat().st_mtime) and (lock := files.claim(path)):
                files.remove(path)
                files.release(path, lock)
