"""Being asked to stop, in a way that leaves time to restore the terminal and save."""

import asyncio
import signal
from typing import Any, Self

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class StopSignal:
    """Within `with Stop() as stop`, a signal resolves `stop.code` to the exit code for it."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.code: asyncio.Future[int] = self._loop.create_future()
        self._before: dict[int, Any] = {}

    def interrupt(self, number: int = signal.SIGINT) -> None:
        if not self.code.done():
            self.code.set_result(128 + number)

    def __enter__(self) -> Self:
        # Not `add_signal_handler`, which Windows lacks.
        for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                self._before[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _handle(self, number: int, _: object) -> None:
        self._loop.call_soon_threadsafe(self.interrupt, number)
