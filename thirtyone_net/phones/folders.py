"""Where the phones' seats are kept on disk, whose each one is, and when they are cleared away.

    phones/TABLE/page.json   where the page was last served for this table
    phones/TABLE/GUEST/      a whole data folder, with one seat and its records

TABLE is the start of the host's key. GUEST is the hash of the token that first sat there, so the
disk holds nothing that could be used as a token. The second release named TABLE after the laptop's
own seat. Such a folder is used where it lies, because a seat holds the full path of its record.
"""

import contextlib
import os
import shutil
import time
from pathlib import Path

from client.storage.saved import KEPT_AT_A_NAMED_TABLE, KEPT_FOR, SavedSeat
from client.storage.seats import saved_seats
from protocol.fair.shuffle import sha256
from protocol.support import files

PAGE_FILE = "page.json"


def hash_of_token(token: str) -> str:
    return sha256(token.encode())[:16].hex()


class GuestFolder:
    """The data folder of one person who plays from a browser."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._quit_marker = path / "quit"
        self._named_table_marker = path / "named-table"
        self._tokens_file = path / "tokens"
        self.token_hashes = [path.name]
        """Every token that has had this seat, oldest first. Only the last still works."""
        with contextlib.suppress(OSError):
            self.token_hashes += self._tokens_file.read_text("ascii", "replace").split()

    def saved_seat(self) -> SavedSeat | None:
        """The guest's seat. Of several, it is the one that is in a game, or else the last used."""
        seats = [saved for _, saved in saved_seats(self.path)]
        return max(seats, key=lambda saved: saved.unfinished, default=None)

    def give_to(self, token_hash: str) -> None:
        token_hashes = [*self.token_hashes, token_hash]
        files.write_private(self._tokens_file, "\n".join(token_hashes[1:]).encode())
        self.token_hashes = token_hashes

    @property
    def has_quit(self) -> bool:
        """Whether the guest chose to leave, and so is not seated again until they ask."""
        return self._quit_marker.exists()

    def note_quit(self) -> None:
        with contextlib.suppress(OSError):
            self._quit_marker.touch()

    def note_seated(self, *, at_named_table: bool) -> None:
        files.remove(self._quit_marker)
        if at_named_table:
            with contextlib.suppress(OSError):
                self._named_table_marker.touch()

    def note_visit(self) -> None:
        """Date the seat today. Opening a data folder would otherwise clear a month-old seat."""
        for path, _ in reversed(saved_seats(self.path)):
            with contextlib.suppress(OSError):
                os.utime(path)

    @property
    def last_visit(self) -> float:
        seats = list(self.path.glob("seats/*.seat"))
        return max(_modified_at(path) for path in seats or [self.path])

    @property
    def kept_for(self) -> float:
        return KEPT_AT_A_NAMED_TABLE if self._named_table_marker.exists() else KEPT_FOR


class TableFolder:
    """The folders of all who have played at one table through this laptop."""

    def __init__(self, phones: Path, host_key: bytes, own_key: bytes = b"") -> None:
        """`own_key` is that of the laptop's own seat, which finds the second release's folder."""
        self.host_key = host_key
        self.path = phones / host_key[:8].hex()
        self.paths = [self.path]
        """The table's own folder, and then any that the second release made for it."""
        for path in files.newest_first(phones.glob("*/")):
            if path != self.path and (path.name == own_key[:8].hex() or self._has_our_seats(path)):
                self.paths.append(path)
        self.guests = [GuestFolder(home) for path in self.paths for home in path.glob("*/")]

    def once_held_by(self, token_hash: str) -> GuestFolder | None:
        """The folder that this token has, or had until its seat was moved to another phone."""
        return next((guest for guest in self.guests if token_hash in guest.token_hashes), None)

    def add_guest(self, token_hash: str) -> GuestFolder:
        guest = GuestFolder(self.path / token_hash)
        self.guests.append(guest)
        return guest

    def discard_if_unused(self, guest: GuestFolder) -> None:
        """Forget someone who was turned away before any seat was saved for them."""
        if guest in self.guests and not any(guest.path.glob("seats/*.seat")):
            self.guests.remove(guest)
            with contextlib.suppress(OSError):
                (guest.path / "seats").rmdir()
                guest.path.rmdir()

    def delete(self) -> None:
        """Delete every phone's seat and records at this table."""
        for path in self.paths:
            shutil.rmtree(path, ignore_errors=True)

    def _has_our_seats(self, path: Path) -> bool:
        for home in path.glob("*/"):
            for _, saved in saved_seats(home):
                return saved.host_key == self.host_key  # A folder's seats are all at one table.
        return False


def clear_old_folders(phones: Path, in_use: TableFolder) -> None:
    """Delete each guest's folder whose time is up, and each table's once it has no guests.

    Seats at the table `in_use` get the longer time, as its game may be about to need them.
    """
    now = time.time()
    for table in list(phones.glob("*/")):
        page_is_old = now - _modified_at(table / PAGE_FILE, table) > KEPT_FOR
        for home in list(table.glob("*/")):
            guest = GuestFolder(home)
            kept_for = KEPT_AT_A_NAMED_TABLE if table in in_use.paths else guest.kept_for
            if now - guest.last_visit > kept_for:
                shutil.rmtree(home, ignore_errors=True)
        if page_is_old and table not in in_use.paths and not any(table.glob("*/")):
            shutil.rmtree(table, ignore_errors=True)


def _modified_at(*paths: Path) -> float:
    """When the first of these that exists was last changed."""
    for path in paths:
        with contextlib.suppress(OSError):
            return path.stat().st_mtime
    return 0.0
