"""Saved seats: a private file each, which lets the same `join` take a seat up again."""

import contextlib
import math
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.storage import archive
from client.storage.saved import KEPT_FOR, LogFile, SavedSeat, SeatStorage
from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.record import RecordFile, Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.support import files
from protocol.support.errors import Malformed, Problem
from protocol.support.packing import pack_checked, unpack_checked
from protocol.support.text import clean
from protocol.wire.limits import TICK
from protocol.wire.messages import Role

if TYPE_CHECKING:
    from filelock import BaseFileLock


_PULSE = ".pulse"
"""Touched while the seat's program is at its table, and written in when the seat is taken over."""
_NO_PULSE = 2.5 * TICK


class SeatIsHeld(Exception):
    """By a program that is stopped, or has lost its table."""

    def __init__(self, name: str) -> None:
        self.name = name


class SeatFiles(SeatStorage):
    """With no `path` it saves records only, for a game that can't be taken up again."""

    def __init__(self, home: Path, path: Path | None, lock: "BaseFileLock | None" = None) -> None:
        self.record_to: Path | None = None
        """Where the player asked for the record to go."""
        self._home, self._path = home, path
        self._lock = lock or (files.claim(path) if path else None)
        self._open: list[RecordFile] = []
        self._checked_in = -math.inf

    def check_in(self, now: float, *, online: bool) -> None:
        if not self._path or now - self._checked_in < TICK / 2:
            return
        self._checked_in, pulse = now if online else -math.inf, self._path.with_suffix(_PULSE)
        with contextlib.suppress(OSError):
            if pulse.exists() and pulse.stat().st_size:
                raise Problem("Your seat was taken up from another window.")
            if online:
                pulse.touch()

    def has_seat(self) -> bool:
        return self._path is not None and self._path.exists()

    def save(self, saved: SavedSeat) -> None:
        if self._path:
            files.write_private(self._path, pack_checked(saved))

    def new_record(self, saved: SavedSeat, header: Header, first: Page) -> Writer:
        record = archive.new_record(self._home, header, first, saved.name, self.record_to)
        self._open = [*self._open[-2:], record]
        return record

    def open_record(self, saved: SavedSeat, game: bytes | None = None) -> Writer | None:
        path = saved.record_path
        if game:
            path = archive.find(self._home, game, Key(saved.secret).public)
        if not (path and path.exists()):
            return None
        self._open.append(RecordFile(path))
        return self._open[-1]

    def open_log(self, record: Writer | None) -> LogFile:
        return archive.SavedLog(record.path if record else None)

    def close(self) -> None:
        for record in self._open:
            record.close()
        if self._path and self._lock:
            files.remove(self._path.with_suffix(_PULSE))
            files.release(self._path, self._lock)


def new_seat(host_key: bytes, address: str, name: str, role: Role) -> SavedSeat:
    secret = secrets.token_bytes(SEED_BYTES)
    return SavedSeat(host_key=host_key, address=address, name=name, role=role, secret=secret)


def seat_at_table(
    home: Path,
    host_key: bytes,
    address: str,
    name: str,
    role: Role,
    *,
    any_name: bool,
    take_over: bool | None = False,
) -> tuple[SavedSeat, SeatFiles]:
    """A saved seat at this table that no running program holds, or else a new one.

    `take_over` is for one that a stopped program holds. None raises `SeatIsHeld`, to ask.
    """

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
            files.remove(path.with_suffix(_PULSE))
            if saved := read_seat(path):
                return replace(saved, address=address, role=role), SeatFiles(home, path, lock)
            files.release(path, lock)
    stopped = _stopped([path for path, _ in found]) if take_over is not False else None
    held = read_seat(stopped) if stopped else None
    if held and not take_over:
        raise SeatIsHeld(held.name)
    storage = SeatFiles(home, home / "seats" / f"{secrets.token_hex(8)}.seat")
    if stopped and held:
        _take_over(stopped, held, storage)
        return replace(held, address=address), storage
    return new_seat(host_key, address, name, role), storage


def _stopped(paths: list[Path]) -> Path | None:
    """The first of these held seats whose program shows no pulse."""

    def pulse(path: Path) -> float | None:
        with contextlib.suppress(OSError):
            return path.with_suffix(_PULSE).stat().st_mtime
        return None

    last, deadline = {path: pulse(path) for path in paths}, time.monotonic() + _NO_PULSE
    while still := [(path, at) for path, at in last.items() if at and at == pulse(path)]:
        if time.time() - still[0][1] > _NO_PULSE or time.monotonic() > deadline:
            return still[0][0]
        time.sleep(TICK / 20)
    return None


def _take_over(path: Path, saved: SavedSeat, storage: SeatFiles) -> None:
    files.write_private(path.with_suffix(_PULSE), b"taken over")
    if record := saved.record_path:
        # A copy in its place, so that whatever the other program was about to write goes nowhere.
        with contextlib.suppress(OSError, files.DiskProblem):
            files.write_private(record, record.read_bytes())
    storage.save(saved)
    files.remove(path)


def damaged_seats(home: Path) -> Iterator[str]:
    """A sentence for each that can't be read."""
    for path in sorted(home.glob("seats/*.seat")):
        if read_seat(path) is None and path.exists():
            yield (
                f"The saved seat {clean(str(path))} is damaged or from a newer version, "
                "so it can't be taken up. It is safe to delete."
            )


def read_seat(path: Path) -> SavedSeat | None:
    try:
        saved: SavedSeat = unpack_checked(path.read_bytes(), SavedSeat)
    except (OSError, Malformed):
        return None
    return saved


def saved_seats(home: Path) -> list[tuple[Path, SavedSeat]]:
    paths = files.newest_first(home.glob("seats/*.seat"))
    return [(path, saved) for path in paths if (saved := read_seat(path))]


def _clear_stale_seats(home: Path) -> None:
    for path in home.glob("seats/*.seat"):
        with contextlib.suppress(OSError):
            unseen_for = time.time() - path.stat().st_mtime
            saved = read_seat(path) if unseen_for > KEPT_FOR else None
            if saved and not saved.unfinished and (lock := files.claim(path)):
                files.remove(path, path.with_suffix(_PULSE))
                files.release(path, lock)
