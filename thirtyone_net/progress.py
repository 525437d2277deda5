"""Showing, on a terminal only, that something slow is still going on."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

from protocol.support.streams import is_terminal

_AFTER, _EVERY = 0.7, 0.2


@contextlib.contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """Nothing may be printed inside it."""
    done, began = threading.Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(_EVERY if line else _AFTER):
            line = f"{describe()}... {time.monotonic() - began:.0f} s".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    showing = threading.Thread(target=show, daemon=True)
    if is_terminal(sys.stderr):
        showing.start()
    try:
        yield
    finally:
        done.set()
        if showing.ident:
            showing.join()
