"""Saved seats: a private file each, which lets the same `join` take a seat up again."""

import contextlib
import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.session.account import AccountFile
from client.session.seat import Seat, Storage, Ticket
from client.storage import archive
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

    def new_seat(self, host_key: bytes, address: str, name: str, role: Role) -> Seat:
        secret = secrets.token_bytes(SEED_BYTES)
        return Seat(
            Ticket(host_key=host_key, address=address, name=name, role=role, secret=secret), self
        )

    def save(self, ticket: Ticket) -> None:
        if self._path:
            files.write_private(self._path, pack(ticket))

    def new_record(self, ticket: Ticket, header: Header, first: Page) -> Writer:
        record = archive.new_record(self._home, header, first, ticket.name, self.record_to)
        self._open = [*self._open[-2:], record]
        return record

    def open_record(self, ticket: Ticket, game: bytes | None = None) -> Writer | None:
        path = Path(ticket.record) if ticket.record else None
        if game:
            path = archive.find(self._home, game, Key(ticket.secret).public)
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


def seat_at_table(
    home: Path, host_key: bytes, address: str, name: str, role: Role, *, any_name: bool
) -> tuple[Seat, SeatFiles]:
    """A saved seat at this table that no running program holds, or else a new one."""

    def fits(ticket: Ticket) -> bool:
        # Between games a person keeps their key, whether they come back to play or to watch.
        swaps = not ticket.unfinished and "bot" not in (ticket.role, role)
        named = any_name or ticket.name == name
        return ticket.host_key == host_key and named and (ticket.role == role or swaps)

    _clear_stale_seats(home)
    saved = [(path, ticket) for path, ticket in saved_tickets(home) if fits(ticket)]
    for path, _ in sorted(saved, key=lambda found: not (found[1].unfinished or found[1].doubt)):
        if lock := files.claim(path):
            # Read again: until the lock was ours, its last holder could still write.
            if ticket := read_ticket(path):
                storage = SeatFiles(home, path, lock)
                ticket = replace(ticket, address=address, role=role)
                return Seat(ticket, storage, saved=True), storage
            files.release(path, lock)
    storage = SeatFiles(home, home / "seats" / f"{secrets.token_hex(8)}.seat")
    return storage.new_seat(host_key, address, name, role), storage


def read_ticket(path: Path) -> Ticket | None:
    try:
        ticket: Ticket = unpack(path.read_bytes(), Ticket)
    except (OSError, Malformed):
        return None
    return ticket


def saved_tickets(home: Path) -> list[tuple[Path, Ticket]]:
    paths = files.newest_first(home.glob("seats/*.seat"))
    return [(path, ticket) for path in paths if (ticket := read_ticket(path))]


def _clear_stale_seats(home: Path) -> None:
    for path, ticket in saved_tickets(home):
        with contextlib.suppress(OSError):
            if ticket.stale(time.time() - path.stat().st_mtime) and (lock := files.claim(path)):
                files.remove(path)
                files.release(path, lock)
