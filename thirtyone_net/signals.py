"""Catches the signals that ask the program to stop, so as to restore the terminal and save."""

import asyncio
import signal
from typing import Any, Self

_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)  # Windows has no SIGHUP, and only Windows has SIGBREAK.
]
_SIGNAL_EXIT_CODE_BASE = 128
"""Shells report a program that a signal ended as this plus the signal's number."""


class StopSignal:
    """Inside `with StopSignal() as stop`, a signal resolves `stop.code` to its exit code."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.code: asyncio.Future[int] = self._loop.create_future()
        self._previous_handlers: dict[int, Any] = {}

    def interrupt(self, number: int = signal.SIGINT) -> None:
        """Act as if the signal `number` had arrived. Only the first signal counts."""
        if not self.code.done():
            self.code.set_result(_SIGNAL_EXIT_CODE_BASE + number)

    def __enter__(self) -> Self:
        # The event loop's `add_signal_handler` is not used, because Windows lacks it.
        for number in _STOP_SIGNALS:
            # A signal that is being ignored, as SIGHUP is under nohup, stays ignored.
            if signal.getsignal(number) != signal.SIG_IGN:
                self._previous_handlers[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous_handlers.items():
            signal.signal(number, handler)

    def _handle(self, number: int, _frame: object) -> None:
        self._loop.call_soon_threadsafe(self.interrupt, number)
