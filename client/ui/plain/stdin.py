"""Reads lines from standard input, without blocking the table."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future

_MAX_LINE_BYTES = 4096
_BYTE_ORDER_MARK = "\ufeff"

_pending_read: Future[str | None] | None = None
"""This is the read that a thread has begun, until its line is collected.

A read can't be cancelled, so a read that one caller stops waiting for serves the next caller.
"""


def read_line() -> str | None:
    """Wait for one line and return it, or return None at the end of the input."""
    global _pending_read
    if _pending_read is None:
        return _read_from_stdin()
    read = _pending_read
    _pending_read = None
    return read.result()


async def typed_lines() -> AsyncIterator[str]:
    """Yield each line as it arrives, until the input ends."""
    while True:
        line = await asyncio.wrap_future(_read_in_background())
        if line is None:
            return
        yield read_line() or ""  # The line has arrived, so collecting it does not block.


def _read_in_background() -> Future[str | None]:
    """Return the pending read, and begin a read if none is pending.

    The read is on a thread because Windows can't wait for standard input in an event loop.
    """
    global _pending_read
    if _pending_read is None:
        read = Future[str | None]()
        read.set_running_or_notify_cancel()  # A running future outlives a cancelled waiter.
        _pending_read = read
        threading.Thread(target=lambda: read.set_result(_read_from_stdin()), daemon=True).start()
    return _pending_read


def _read_from_stdin() -> str | None:
    try:
        # Unbuffered: a thread that waits inside the buffer would make Python abort as it exits.
        data: bytes = sys.stdin.buffer.raw.readline(_MAX_LINE_BYTES)  # type: ignore[union-attr]
    except (OSError, ValueError, AttributeError):
        return None
    if not data:
        return None
    return data.decode(sys.stdin.encoding, "replace").lstrip(_BYTE_ORDER_MARK).strip()
