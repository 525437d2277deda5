"""A bot on a thread of its own, since someone's bot can think for any time, or for ever."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from client.bots.bot import Bot, load_bot
from protocol.game.moves import Move
from protocol.game.view import View
from protocol.support.worker import Worker


class Thinker:
    def __init__(self, name: str) -> None:
        self._submit = Worker().submit
        self._view: View | None = None
        # Loaded there too, as what a bot opens may belong to the thread that opened it.
        self._answer: Future[Any] = self._submit(lambda: load_bot(name))
        self.bot: Bot = self._answer.result()

    def choose(self, view: View, legal: Sequence[Move], wake: Callable[[], object]) -> Move | None:
        """None until it has chosen, when `wake` is called. It is asked once for each view."""
        if view != self._view:
            self._answer.cancel()
            self._view, self._answer = view, self._submit(lambda: self.bot.choose(view, legal))
            self._answer.add_done_callback(lambda _: wake())
        return self._answer.result() if self._answer.done() else None
