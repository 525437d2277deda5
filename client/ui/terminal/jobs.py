"""A shell's job control: giving the terminal back when suspended, and taking it again."""

import asyncio
import contextlib
import contextvars
import os
import signal
import sys
from collections.abc import Iterator
from typing import Any

from prompt_toolkit.application import Application, run_in_terminal

from client.ui.terminal.output import Output


def suspend(output: Output | None, *, whole_job: bool = True) -> None:
    def stop() -> None:
        if output:
            output.drain(1)  # It has yet to leave the full screen.
        if sys.platform != "win32":
            ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, ours)

    run_in_terminal(stop)


@contextlib.contextmanager
def job_control(app: Application[None], output: Output | None) -> Iterator[None]:
    loop, context = asyncio.get_running_loop(), contextvars.copy_context()
    before: dict[int, Any] = {}

    def heard(number: int) -> None:
        if not app.is_running:
            return
        if sys.platform != "win32" and number == signal.SIGTSTP:
            suspend(output, whole_job=False)
        else:  # SIGSTOP gives no warning, and the shell has had the terminal since.
            app.input.raw_mode().__enter__()
            run_in_terminal(lambda: None)

    def handle(number: int, _: object) -> None:
        loop.call_soon_threadsafe(heard, number, context=context)

    if sys.platform != "win32":
        before = {it: signal.signal(it, handle) for it in (signal.SIGTSTP, signal.SIGCONT)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
