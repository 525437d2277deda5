"""Runs live play in a terminal, and decides when to repaint and when to ring the bell."""

import asyncio
from collections.abc import Callable

from client.ui.controls import Controls
from client.ui.screen.lines import Block
from client.ui.screen.live import LiveScreen
from client.ui.screen.terminal import Terminal
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks

_SLOW_REPAINT_SECONDS = 0.5
_REPLY_POLL_SECONDS = 0.1
_MOST_UNREAD_CHARACTERS = 64 * 1024
"""A terminal that is further behind than this gets no new frames until it catches up."""


class TableApp:
    """Joins a `LiveScreen` to a `Terminal`, and repaints whenever the table changes."""

    def __init__(
        self, controls: Controls, looks: Looks, output: Output | None, interrupt: Callable[[], None]
    ) -> None:
        self._controls = controls
        self._looks = looks
        self._output = output
        self._screen = LiveScreen(controls)
        self._terminal = Terminal(
            self._draw, self._screen.press, interrupt, looks, self._screen, output
        )
        self._last_turn_rung: str | None = None
        self._repaint_timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        """Show the table until the task is cancelled or the terminal goes away."""
        repainting = asyncio.create_task(self._repaint_on_changes())
        try:
            await self._terminal.run()
        finally:
            repainting.cancel()

    async def _repaint_on_changes(self) -> None:
        async for _ in self._controls.changes:
            self._repaint()

    def _repaint(self) -> None:
        if self._output and self._output.waiting > _MOST_UNREAD_CHARACTERS:
            self._repaint_in(_SLOW_REPAINT_SECONDS)
        else:
            self._terminal.app.invalidate()

    def _repaint_in(self, seconds: float) -> None:
        if self._repaint_timer:
            self._repaint_timer.cancel()
        self._repaint_timer = asyncio.get_running_loop().call_later(seconds, self._repaint)

    def _draw(self, width: int, height: int) -> Block:
        lines = self._screen.draw(width, height)
        view = self._screen.view
        is_new_turn = view.turn is not None and view.turn != self._last_turn_rung
        if is_new_turn and not self._looks.quiet:
            self._last_turn_rung = view.turn
            self._terminal.app.output.bell()
        if self._screen.awaited:
            self._repaint_in(_REPLY_POLL_SECONDS)
        elif view.seconds:
            self._repaint_in(view.seconds % 1)  # A countdown changes only at each whole second.
        elif view.seconds is not None or self._screen.is_fleeting:
            self._repaint_in(_SLOW_REPAINT_SECONDS)
        return lines
