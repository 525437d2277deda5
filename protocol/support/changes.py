"""Word that something may have changed, for any number of tasks to wait for."""

import asyncio
from collections.abc import AsyncIterator


class ChangeSignal:
    def __init__(self) -> None:
        self._next = asyncio.Event()

    def announce(self) -> None:
        self._next.set()
        self._next = asyncio.Event()

    async def wait(self) -> None:
        await self._next.wait()

    async def __aiter__(self) -> AsyncIterator[None]:
        """Once at first, and then after each change, with none missed in between."""
        while True:
            since = self._next
            yield
            await since.wait()
