"""A thread for work that would hold up the event loop, one job at a time."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self) -> None:
        self._jobs = queue.SimpleQueue[tuple[Future[Any], Callable[[], object]]]()
        # A daemon, which an executor's thread is not: the program must be able to end without it.
        self._thread = threading.Thread(target=self._work, daemon=True)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        if self._thread.ident is None:
            self._thread.start()
        self._jobs.put((answer := Future[T](), job))
        return answer

    def _work(self) -> None:
        while True:
            answer, job = self._jobs.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except BaseException as error:
                    answer.set_exception(error)
