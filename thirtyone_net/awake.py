"""Keeping a laptop that nobody touches from going to sleep under its table."""

import contextlib
import logging
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def kept_awake(after: float = 20.0) -> Iterator[None]:
    """On a thread, as asking the system can be slow. Where it can't be done, nothing is said.

    It begins `after` some seconds: the library is slow to import, and the table comes first.
    """
    closed = threading.Event()

    def hold() -> None:
        if closed.wait(after):
            return
        with contextlib.suppress(Exception):
            from wakepy import keep

            with keep.running(on_fail="pass"):
                closed.wait()

    logging.getLogger("wakepy").addHandler(logging.NullHandler())
    (holding := threading.Thread(target=hold, daemon=True)).start()
    try:
        yield
    finally:
        closed.set()
        holding.join(1)
