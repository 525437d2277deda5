"""Lines from standard input, without blocking the table."""

import asyncio
import contextlib
import sys
import threading
from collections.abc import AsyncIterator

_LONGEST_LINE = 4096


def read_line() -> str | None:
    """One line, or None at the end of the input."""
    try:
        # Unbuffered: a thread that waits inside the buffer would make Python abort as it exits.
        data: bytes = sys.stdin.buffer.raw.readline(_LONGEST_LINE)  # type: ignore[union-attr]
    except (OSError, ValueError, AttributeError):
        return None
    return data.decode(sys.stdin.encoding, "replace").strip() if data else None


async def typed_lines() -> AsyncIterator[str]:
    """A thread does the reading, since Windows can't wait for standard input in an event loop."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    wanted = threading.Semaphore()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            while wanted.acquire():
                loop.call_soon_threadsafe(lines.put_nowait, read_line())

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
        wanted.release()
