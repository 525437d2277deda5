"""Reads lines from standard input, without blocking the table."""

import asyncio
import io
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future

from client.ui.plain.line_limit import MAX_LINE_BYTES, EnteredLine, OverlongLine
from protocol.support.errors import BadInput

_BYTE_ORDER_MARK = "\ufeff"
_SKIPPING_BYTES = 16 * 1024
"""The rest of an overlong line is read and thrown away in pieces of this size."""

_pending_read: Future[EnteredLine | None] | None = None
"""This is the read that a thread has begun, until its line is collected.

A read can't be cancelled, so a read that one caller stops waiting for serves the next caller.
"""
_read_ahead = io.BytesIO()
"""These bytes came after an overlong line, in the same piece as the end of that line."""


def read_line() -> str | None:
    """Wait for one line and return it, or return None at the end of the input.

    Raise `BadInput` if the line is too long.
    """
    line = _collect_line()
    if isinstance(line, OverlongLine):
        from client.ui.words.actions import LINE_TOO_LONG  # Too slow to import at every start.

        raise BadInput(LINE_TOO_LONG)
    return line


async def typed_lines() -> AsyncIterator[EnteredLine]:
    """Yield each line as it arrives, until the input ends."""
    while True:
        line = await asyncio.wrap_future(_read_in_background())
        if line is None:
            return
        yield _collect_line() or ""  # The line has arrived, so collecting it does not block.


def _collect_line() -> EnteredLine | None:
    """Wait for the pending read, or read a line if none is pending."""
    global _pending_read
    if _pending_read is None:
        return _read_from_stdin()
    read = _pending_read
    _pending_read = None
    return read.result()


def _read_in_background() -> Future[EnteredLine | None]:
    """Return the pending read, and begin a read if none is pending.

    The read is on a thread because Windows can't wait for standard input in an event loop.
    """
    global _pending_read
    if _pending_read is None:
        read = Future[EnteredLine | None]()
        read.set_running_or_notify_cancel()  # A running future outlives a cancelled waiter.
        _pending_read = read
        threading.Thread(target=lambda: read.set_result(_read_from_stdin()), daemon=True).start()
    return _pending_read


def _read_from_stdin() -> EnteredLine | None:
    try:
        # Unbuffered: a thread that waits inside the buffer would make Python abort as it exits.
        stream: io.RawIOBase = sys.stdin.buffer.raw  # type: ignore[union-attr]
        data = _start_of_line(stream)
        if len(data.removesuffix(b"\n").removesuffix(b"\r")) > MAX_LINE_BYTES:
            if not data.endswith(b"\n"):
                _skip_rest_of_line(stream)
            return OverlongLine()
    except (OSError, ValueError, AttributeError):
        return None
    if not data:
        return None
    return data.decode(sys.stdin.encoding, "replace").lstrip(_BYTE_ORDER_MARK).strip()


def _start_of_line(stream: io.RawIOBase) -> bytes:
    """Read a line with its ending, or enough of the line to show that it is too long."""
    most_bytes = MAX_LINE_BYTES + len(b"\r\n")
    data = _read_ahead.readline(most_bytes)
    if not data.endswith(b"\n"):
        data += stream.readline(most_bytes - len(data))
    return data


def _skip_rest_of_line(stream: io.RawIOBase) -> None:
    """Read past the next line ending in pieces, as `readline` would ask for each byte in turn."""
    global _read_ahead
    while piece := _read_ahead.read() or stream.read(_SKIPPING_BYTES):
        _, line_ending, following = piece.partition(b"\n")
        if line_ending:
            _read_ahead = io.BytesIO(following)
            return
