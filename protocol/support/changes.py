"""Any number of tasks can wait here to hear that something may have changed."""

import asyncio
from collections.abc import AsyncIterator


class ChangeSignal:
    """A signal wakes every task that is waiting, and is then ready for the next change."""

    def __init__(self) -> None:
        self._next_change = asyncio.Event()

    def announce(self) -> None:
        self._next_change.set()
        self._next_change = asyncio.Event()

    async def wait(self) -> None:
        await self._next_change.wait()

    async def __aiter__(self) -> AsyncIterator[None]:
        """Yield once at first, and then again whenever there has been a change."""
        while True:
            # Take the event before yielding, so that a change during the loop's body is not missed.
            change = self._next_change
            yield
            await change.wait()
