"""Shows, on a terminal only, that something slow is still going on."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

from protocol.support.streams import is_terminal

_SECONDS_BEFORE_SHOWING = 0.7
_SECONDS_BETWEEN_UPDATES = 0.2


@contextlib.contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """Show `describe()` and the time taken while the `with` block runs, if the block is slow.

    The block must not print, as the progress line is rewritten in place and then erased.
    """
    if not is_terminal(sys.stderr):
        yield
        return
    done = threading.Event()
    thread = threading.Thread(target=_show_until, args=(done, describe), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _show_until(done: threading.Event, describe: Callable[[], str]) -> None:
    began = time.monotonic()
    if done.wait(_SECONDS_BEFORE_SHOWING):
        return
    width = 0
    while True:
        line = f"{describe()}... {time.monotonic() - began:.0f} s"
        width = max(width, len(line))  # A shorter line has to cover the longer line before it.
        print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
        if done.wait(_SECONDS_BETWEEN_UPDATES):
            break
    print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
