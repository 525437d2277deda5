"""A bot on a thread of its own, since someone's bot can think for any time, or for ever."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from client.bots.bot import Bot, load_bot
from protocol.game.moves import Move
from protocol.game.view import View


class Thinker:
    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], object]]] = (
            queue.SimpleQueue()
        )
        # A daemon, which an executor's thread is not: the program must be able to end without it.
        threading.Thread(target=self._work, daemon=True).start()
        self._view: View | None = None
        # Loaded there too, as what a bot opens may belong to the thread that opened it.
        self._answer = self._submit(lambda: load_bot(name))
        self.bot: Bot = self._answer.result()

    def choose(self, view: View, legal: Sequence[Move], wake: Callable[[], object]) -> Move | None:
        """None until it has chosen, when `wake` is called. It is asked once for each view."""
        if view != self._view:
            self._answer.cancel()
            self._view, self._answer = view, self._submit(lambda: self.bot.choose(view, legal))
            self._answer.add_done_callback(lambda _: wake())
        return self._answer.result() if self._answer.done() else None

    def _submit(self, job: Callable[[], object]) -> Future[Any]:
        self._jobs.put((answer := Future[Any](), job))
        return answer

    def _work(self) -> None:
        while True:
            answer, job = self._jobs.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except BaseException as error:
                    answer.set_exception(error)
