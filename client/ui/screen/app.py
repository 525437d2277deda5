"""Live play in a terminal."""

import asyncio
from collections.abc import Callable

from client.ui.controls import Controls
from client.ui.screen.lines import Block
from client.ui.screen.live import LiveScreen
from client.ui.screen.terminal import Terminal
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks

_NOTICE_STEP, _REPLY_STEP = 0.5, 0.1
_UNREAD_FRAMES = 64 * 1024


class TableApp:
    def __init__(
        self, controls: Controls, looks: Looks, output: Output | None, interrupt: Callable[[], None]
    ) -> None:
        self._controls, self._looks, self._output = controls, looks, output
        self._screen = screen = LiveScreen(controls)
        self._terminal = Terminal(self._draw, screen.press, interrupt, looks, screen, output)
        self._rang_for: object = None
        self._timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        following = asyncio.create_task(self._follow())
        try:
            await self._terminal.run()
        finally:
            following.cancel()

    async def _follow(self) -> None:
        async for _ in self._controls.changes:
            self._repaint()

    def _repaint(self) -> None:
        if self._output and self._output.waiting > _UNREAD_FRAMES:
            self._repaint_in(_NOTICE_STEP)
        else:
            self._terminal.app.invalidate()

    def _repaint_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._repaint)

    def _draw(self, width: int, height: int) -> Block:
        lines, view = self._screen.draw(width, height), self._screen.view
        if view.turn not in (None, self._rang_for) and not self._looks.quiet:
            self._rang_for = view.turn
            self._terminal.app.output.bell()
        if self._screen.awaited:
            self._repaint_in(_REPLY_STEP)
        elif view.seconds is not None or self._screen.is_fleeting:
            # A countdown needs painting only as its number changes.
            self._repaint_in(view.seconds % 1 if view.seconds else _NOTICE_STEP)
        return lines
