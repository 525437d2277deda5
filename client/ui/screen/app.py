"""Live play in a terminal."""

import asyncio
from collections.abc import Callable

from client.ui.screen.lines import Block
from client.ui.screen.live import LiveScreen
from client.ui.screen.terminal import Terminal
from client.ui.sitting import Controls
from client.ui.words.glyphs import Looks
from client.ui.words.situation import time_left

_NOTICE_STEP = 0.5


class TableApp:
    def __init__(
        self,
        controls: Controls,
        looks: Looks,
        flush: Callable[[], None],
        interrupt: Callable[[], None],
    ) -> None:
        self._controls, self._looks, self._flush = controls, looks, flush
        self._screen = LiveScreen(controls)
        self._terminal = Terminal(self._draw, self._press, interrupt, looks, self._screen.paste)
        self._rang_for: object = None
        self._seen: object = None
        self._timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        await self._terminal.run()

    def stays_open(self) -> bool:
        """Whether there is anything left to look at, now that the table has closed."""
        self.refresh()
        return self._controls.stage in ("end", "showdown", "broken") and not self._controls.is_host

    def refresh(self) -> None:
        controls, session = self._controls, self._controls.session
        if controls.done:
            self._terminal.close()
        # Heartbeats come here too, and are not worth a repaint.
        elif (seen := (controls.events, session.online, session.settled)) != self._seen:
            self._seen = seen
            self._terminal.app.invalidate()

    def _press(self, key: str) -> None:
        self._screen.press(key)
        self._flush()
        if self._controls.done:
            self._terminal.close()

    def _draw(self, width: int, height: int) -> Block:
        self._ring()
        lines = self._screen.draw(width, height)
        if self._timer:
            self._timer.cancel()
        if (left := time_left(self._controls)) is not None or self._screen.is_fleeting:
            # A countdown needs painting only as its number changes.
            delay = left % 1 if left else _NOTICE_STEP
            self._timer = asyncio.get_running_loop().call_later(
                delay, self._terminal.app.invalidate
            )
        return lines

    def _ring(self) -> None:
        session = self._controls.session
        if session.ledger and session.ledger.hand and session.legal_moves():
            turn = session.ledger.story.attempt.digest, session.ledger.hand.turns.total()
            if turn != self._rang_for and not self._looks.quiet:
                self._rang_for = turn
                self._terminal.app.output.bell()
