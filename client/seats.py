"""Saved seats: a private file each, which lets the same `join` take a seat up again."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from client import archive
from client.keeper import Keeper
from protocol import files
from protocol.errors import Malformed
from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.record import RecordFile, Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.packing import Bytes32, Part, pack, unpack
from protocol.wire.messages import Role

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Ticket(Part, frozen=True, kw_only=True):
    format: Literal[1] = 1
    host_key: Bytes32
    address: str
    name: str
    role: Role
    secret: Bytes32
    record: str | None = None
    shuffle: Bytes32 | None = None
    seed: Bytes32 | None = None
    revealed_for: Bytes32 | None = None


class SavedSeat(Keeper):
    """With no `path` it saves the record only, for a game that can't be taken up again."""

    def __init__(
        self, ticket: Ticket, path: Path | None, lock: "BaseFileLock | None" = None
    ) -> None:
        super().__init__(Key(ticket.secret))
        self.ticket = ticket
        self.record_to: Path | None = None
        """Where the player asked for the record to go."""
        self.record: RecordFile | None = None
        self.kept = path is not None and path.exists()
        self._path, self._lock = path, lock

    @classmethod
    def new(
        cls, host_key: bytes, address: str, name: str, role: Role, path: Path | None
    ) -> "SavedSeat":
        secret = secrets.token_bytes(SEED_BYTES)
        ticket = Ticket(host_key=host_key, address=address, name=name, role=role, secret=secret)
        return cls(ticket, path, files.claim(path) if path else None)

    @classmethod
    def at_table(
        cls, host_key: bytes, address: str, name: str, role: Role, *, any_name: bool
    ) -> "SavedSeat":
        """A saved seat at this table that no running program holds, or else a new one."""
        for path, ticket in saved_tickets():
            mine = (ticket.host_key, ticket.role) == (host_key, role) and (
                any_name or ticket.name == name
            )
            if mine and (lock := files.claim(path)):
                # Read again: until the lock was ours, its last holder could still write.
                if latest := read_ticket(path):
                    return cls(replace(latest, address=address), path, lock)
                files.release(path, lock)
        path = files.home() / "seats" / f"{secrets.token_hex(8)}.seat"
        return cls.new(host_key, address, name, role, path)

    def seed_for(self, shuffle: bytes) -> bytes:
        if self.ticket.shuffle != shuffle:
            self._save(shuffle=shuffle, seed=secrets.token_bytes(SEED_BYTES), revealed_for=None)
        assert self.ticket.seed
        return self.ticket.seed

    def may_reveal(self, commitments: bytes) -> bool:
        if self.ticket.revealed_for is None:
            self._save(revealed_for=commitments)
        return self.ticket.revealed_for == commitments

    def begin_record(self, header: Header, first: Page) -> Writer:
        self.record = archive.new_record(header, first, self.ticket.name, self.record_to)
        self._save(record=str(self.record.path))
        return self.record

    def reopen_record(self) -> Writer | None:
        if self.ticket.record and Path(self.ticket.record).exists():
            self.record = RecordFile(Path(self.ticket.record))
        return self.record

    def keep(self) -> None:
        if not self.kept:
            self._save()

    def forget(self) -> None:
        self.kept = False
        self.ticket = replace(self.ticket, record=None, shuffle=None, seed=None, revealed_for=None)
        if self._path:
            files.remove(self._path, self._path.with_suffix(".new"))

    def close(self) -> None:
        if self.record:
            self.record.close()
        if self._path and self._lock:
            files.release(self._path, self._lock)

    def _save(self, **changes: object) -> None:
        ticket = replace(self.ticket, **changes)
        if self._path:
            files.write_private(self._path, pack(ticket))
        self.ticket, self.kept = ticket, self._path is not None


def read_ticket(path: Path) -> Ticket | None:
    try:
        ticket: Ticket = unpack(path.read_bytes(), Ticket)
    except (OSError, Malformed):
        return None
    return ticket


def saved_tickets() -> list[tuple[Path, Ticket]]:
    paths = files.newest_first(files.home().glob("seats/*.seat"))
    return [(path, ticket) for path in paths if (ticket := read_ticket(path))]
