"""Saved seats: a private file each, which lets the same `join` take a seat up again.

A running program holds a lock on its seat, so two terminals are two players. It also touches a
"pulse" file beside the seat every second that it is at its table. A seat that is locked but has no
pulse belongs to a program that is suspended or cut off, and can be taken over: the new program
writes in the pulse file, and the old one stops when it next sees that.
"""

import contextlib
import math
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.storage import archive
from client.storage.bookmark import remove_bookmark, save_bookmark, with_bookmark
from client.storage.saved import KEPT_FOR, LogFile, SavedSeat, SeatStorage
from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.record import RecordFile, Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.support import files
from protocol.support.errors import Malformed, Problem
from protocol.support.packing import pack_checked, unpack_checked
from protocol.support.text import clean, comparable
from protocol.wire.limits import TICK
from protocol.wire.messages import Role

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PULSE_SUFFIX = ".pulse"
_SECONDS_WITHOUT_A_PULSE = 2.5 * TICK
_RECORDS_THAT_MAY_BE_OPEN = 3
"""The session closes all older ones itself."""


class SeatIsHeld(Exception):
    """The seat is held by a program that is suspended, or has lost its table."""

    def __init__(self, name: str) -> None:
        self.name = name


class SeatFiles(SeatStorage):
    """One seat's files. With no `path` it saves only records, and can't be taken up again."""

    def __init__(self, home: Path, path: Path | None, lock: "BaseFileLock | None" = None) -> None:
        self.record_to: Path | None = None
        """Where the player asked for the record to go."""
        self._home = home
        self._path = path
        self._lock = lock or (files.claim(path) if path else None)
        self._open_records: list[RecordFile] = []
        self._last_pulse = -math.inf
        self._saved_data: bytes | None = None
        """What this program last wrote to the seat's file."""

    def check_in(self, now: float, *, online: bool) -> None:
        if self._path is None or now - self._last_pulse < TICK / 2:
            return
        self._last_pulse = now if online else -math.inf
        pulse = self._path.with_suffix(_PULSE_SUFFIX)
        with contextlib.suppress(OSError):
            if pulse.exists() and pulse.stat().st_size:
                raise Problem("Your seat was taken up from another window.")
            if online:
                pulse.touch()

    def has_seat(self) -> bool:
        return self._path is not None and self._path.exists()

    def save(self, saved: SavedSeat) -> None:
        if self._path:
            data = pack_checked(saved)
            files.write_private(self._path, data)
            self._saved_data = data
            remove_bookmark(self._path)

    def save_answered(self, saved: SavedSeat) -> None:
        if self._path and self._saved_data:
            save_bookmark(self._path, self._saved_data, saved)
        else:
            self.save(saved)

    def new_record(self, saved: SavedSeat, header: Header, first: Page) -> Writer:
        record = archive.new_record(self._home, header, first, saved.name, self.record_to)
        self._open_records = [*self._open_records, record][-_RECORDS_THAT_MAY_BE_OPEN:]
        return record

    def open_record(self, saved: SavedSeat, game: bytes | None = None) -> Writer | None:
        path = saved.record_path
        if game:
            path = archive.find(self._home, game, Key(saved.secret).public)
        if path is None or not path.exists():
            return None
        record = RecordFile(path)
        self._open_records.append(record)
        return record

    def open_log(self, record: Writer | None) -> LogFile:
        return archive.SavedLog(record.path if record else None)

    def close(self) -> None:
        for record in self._open_records:
            record.close()
        if self._path and self._lock:
            files.remove(self._path.with_suffix(_PULSE_SUFFIX))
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

    `take_over` says what to do with a seat whose program has no pulse: take it, leave it, or with
    None raise `SeatIsHeld`, so that the caller can ask.
    """

    def fits(saved: SavedSeat) -> bool:
        has_the_name = _same_name(saved.name, name) or _same_name(saved.called, name)
        if saved.host_key != host_key or not (any_name or has_the_name):
            return False
        # Between games a person keeps their key, whether they come back to play or to watch.
        may_change_role = not saved.unfinished and "bot" not in (saved.role, role)
        return saved.role == role or may_change_role

    def preference(saved: SavedSeat) -> tuple[bool, bool]:
        is_called_that_now = any_name or _same_name(saved.called or saved.name, name)
        # A seat with unfinished business comes first, so that a host can't get rid of its doubt.
        return is_called_that_now, saved.unfinished or saved.doubt is not None

    _clear_stale_seats(home)
    found = {path: saved for path, saved in saved_seats(home) if fits(saved)}
    for path in sorted(found, key=lambda path: preference(found[path]), reverse=True):
        if lock := files.claim(path):
            files.remove(path.with_suffix(_PULSE_SUFFIX))
            # Until the lock was ours, its last holder could still write, so read the seat again.
            if saved := read_seat(path):
                return replace(saved, address=address, role=role), SeatFiles(home, path, lock)
            files.release(path, lock)

    stopped = None if take_over is False else _first_without_a_pulse(list(found))
    held = read_seat(stopped) if stopped else None
    if held and not take_over:
        raise SeatIsHeld(held.name)
    storage = SeatFiles(home, home / "seats" / f"{secrets.token_hex(8)}.seat")
    if stopped and held:
        _take_over(stopped, held, storage)
        return replace(held, address=address), storage
    return new_seat(host_key, address, name, role), storage


def read_seat(path: Path) -> SavedSeat | None:
    """A saved seat in today's format, or None if the file is missing or damaged."""
    try:
        data = path.read_bytes()
        saved: SavedSeat = unpack_checked(data, SavedSeat)
    except (OSError, Malformed):
        return None
    saved = with_bookmark(path, data, saved)
    if saved.format == 1:
        saved = _upgraded_from_format_1(saved)
    return replace(saved, format=3)  # Format 3 only added fields.


def saved_seats(home: Path) -> list[tuple[Path, SavedSeat]]:
    """Every seat that can be read, with the one that was used last first."""
    paths = files.newest_first(home.glob("seats/*.seat"))
    return [(path, saved) for path in paths if (saved := read_seat(path))]


def damaged_seats(home: Path) -> Iterator[str]:
    """A sentence for each seat that can't be read."""
    for path in sorted(home.glob("seats/*.seat")):
        if read_seat(path) is None and path.exists():
            yield (
                f"The saved seat {clean(str(path))} is damaged or from a newer version, "
                "so you can't go back to it. That file is safe to delete."
            )


def _upgraded_from_format_1(old: SavedSeat) -> SavedSeat:
    """A seat of format 1 lasted for one game, and knew that game only through its record."""
    saved = replace(old, format=2, record=None)
    if old.record is None:
        return saved
    saved = replace(saved, record_at=os.fsencode(old.record))
    audit = archive.audit_first_entry(Path(old.record))
    if audit is None or audit.ledger.start.host_key != old.host_key:
        return saved
    state = "free" if audit.owner is None else "playing"
    return replace(saved, accepted=audit.ledger.id, state=state, rules=audit.ledger.rules)


def _same_name(saved_name: str | None, typed: str) -> bool:
    return saved_name is not None and comparable(saved_name) == comparable(typed)


def _last_pulse(seat: Path) -> float | None:
    try:
        return seat.with_suffix(_PULSE_SUFFIX).stat().st_mtime
    except OSError:
        return None


def _first_without_a_pulse(held_seats: list[Path]) -> Path | None:
    """Watch these seats until each has shown a pulse, or return the first that does not."""
    give_up_at = time.monotonic() + _SECONDS_WITHOUT_A_PULSE
    pulses = {seat: _last_pulse(seat) for seat in held_seats}
    for seat, pulse in pulses.items():
        while pulse is not None and pulse == _last_pulse(seat):
            if time.time() - pulse > _SECONDS_WITHOUT_A_PULSE or time.monotonic() > give_up_at:
                return seat
            time.sleep(TICK / 20)
    return None


def _take_over(path: Path, saved: SavedSeat, storage: SeatFiles) -> None:
    files.write_private(path.with_suffix(_PULSE_SUFFIX), b"taken over")
    if record := saved.record_path:
        # The record is replaced by a copy, so whatever the other program still writes goes nowhere.
        with contextlib.suppress(OSError, files.DiskProblem):
            files.write_private(record, record.read_bytes())
    storage.save(saved)
    files.remove(path)
    remove_bookmark(path)


def _clear_stale_seats(home: Path) -> None:
    for path in home.glob("seats/*.seat"):
        with contextlib.suppress(OSError):
            unseen_for = time.time() - path.stat().st_mtime
            saved = read_seat(path) if unseen_for > KEPT_FOR else None
            if saved is None or saved.unfinished or unseen_for <= saved.kept_for:
                continue
            if lock := files.claim(path):
                files.remove(path, path.with_suffix(_PULSE_SUFFIX))
                files.release(path, lock)
