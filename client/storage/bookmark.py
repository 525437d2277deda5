"""A seat's bookmark: the last entry that it answered, in a small file beside the seat's own.

In a shared deal that has to reach the disk at every draw. To replace the whole seat safely takes
far longer than to overwrite these few bytes, which fit in one sector and so can't be torn. They
begin with the hash of the seat's file, so a bookmark lapses when the seat is saved again.
"""

import struct
from pathlib import Path

from msgspec.structs import replace

from client.storage.saved import SavedSeat
from protocol.fair.shuffle import sha256
from protocol.support import files

_SUFFIX = ".answered"
_LAYOUT = struct.Struct("32s32s16p")
"""The hash of the seat's file, the hash of the entry, and any move that was signed in answer."""


def save_bookmark(seat: Path, seat_data: bytes, saved: SavedSeat) -> None:
    """Save durably what the seat whose file holds `seat_data` has answered since."""
    path = seat.with_suffix(_SUFFIX)
    data = _LAYOUT.pack(sha256(seat_data), saved.revealed_for, saved.signed_move.encode())
    if not path.exists():
        files.write_private(path, data)
        return
    with files.saving(path), path.open("r+b", buffering=0) as file:
        file.write(data)
        files.sync(file.fileno())


def with_bookmark(seat: Path, seat_data: bytes, saved: SavedSeat) -> SavedSeat:
    """Bring a seat that was read from `seat_data` up to date with its bookmark, if it has one."""
    try:
        seat_hash, answered, move = _LAYOUT.unpack(seat.with_suffix(_SUFFIX).read_bytes())
    except (OSError, struct.error):
        return saved
    if seat_hash != sha256(seat_data):
        return saved
    return replace(saved, revealed_for=answered, signed_move=move.decode(errors="replace"))


def remove_bookmark(seat: Path) -> None:
    files.remove(seat.with_suffix(_SUFFIX))
