"""Lines from standard input, without blocking the table."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future

_LONGEST_LINE = 4096


def _read() -> str | None:
    try:
        # Unbuffered: a thread that waits inside the buffer would make Python abort as it exits.
        data: bytes = sys.stdin.buffer.raw.readline(_LONGEST_LINE)  # type: ignore[union-attr]
    except (OSError, ValueError, AttributeError):
        return None
    return data.decode(sys.stdin.encoding, "replace").lstrip("\ufeff").strip() if data else None


_reading: list[Future[str | None]] = []


def next_line() -> Future[str | None]:
    """On a thread, as Windows can't wait for its input in an event loop.

    A read can't be called off, so one that a sitting leaves behind serves whoever asks next.
    """
    if not _reading:
        _reading.append(line := Future[str | None]())
        line.set_running_or_notify_cancel()
        threading.Thread(target=lambda: line.set_result(_read()), daemon=True).start()
    return _reading[0]


def read_line() -> str | None:
    """One line, or None at the end of the input."""
    return _reading.pop().result() if _reading else _read()


async def typed_lines() -> AsyncIterator[str]:
    while await asyncio.wrap_future(next_line()) is not None:
        yield read_line() or ""
