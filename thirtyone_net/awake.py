"""Keeps a laptop that nobody touches from going to sleep while others depend on it."""

import contextlib
import logging
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def kept_awake(after: float = 20.0, *, display: bool = False) -> Iterator[None]:
    """Keep the computer awake inside the `with` block. Where that can't be done, nothing is said.

    With `display`, the screen stays on and unlocked too.

    The system is asked on a thread, as asking can be slow. The thread first waits for `after`
    seconds, because wakepy is slow to import and opening the table comes first.
    """
    block_ended = threading.Event()

    def stay_awake() -> None:
        if block_ended.wait(timeout=after):
            return
        with contextlib.suppress(Exception):
            from wakepy import keep

            mode = keep.presenting if display else keep.running
            with mode(on_fail="pass"):
                block_ended.wait()

    # Without a handler, wakepy's warnings would go to stderr and tear the screen.
    logging.getLogger("wakepy").addHandler(logging.NullHandler())
    thread = threading.Thread(target=stay_awake, daemon=True)
    thread.start()
    try:
        yield
    finally:
        block_ended.set()
        thread.join(timeout=1)
