"""A seat's bookmark: the hash of the last entry that it answered, in a file beside the seat's.

In a shared deal that hash has to reach the disk at every draw. To replace the whole seat safely
takes far longer than to overwrite these 64 bytes, which fit in one sector and so can't be torn.
The first half is the hash of the seat's file, so a bookmark lapses when the seat is saved again.
"""

import contextlib
from pathlib import Path

from protocol.fair.shuffle import sha256
from protocol.support import files

_SUFFIX = ".answered"
_HASH_BYTES = 32


def save_bookmark(seat: Path, seat_data: bytes, answered: bytes) -> None:
    """Save durably that the seat whose file holds `seat_data` has answered this entry."""
    path, data = seat.with_suffix(_SUFFIX), sha256(seat_data) + answered
    if not path.exists():
        files.write_private(path, data)
        return
    with files.saving(path), path.open("r+b", buffering=0) as file:
        file.write(data)
        files.sync(file.fileno())


def read_bookmark(seat: Path, seat_data: bytes) -> bytes | None:
    """Return the last entry that was answered since the seat was saved as `seat_data`, if any."""
    with contextlib.suppress(OSError):
        data = seat.with_suffix(_SUFFIX).read_bytes()
        if data.startswith(sha256(seat_data)) and len(data) == 2 * _HASH_BYTES:
            return data[_HASH_BYTES:]
    return None


def remove_bookmark(seat: Path) -> None:
    files.remove(seat.with_suffix(_SUFFIX))
