"""prompt_toolkit's part: the terminal, its keys and its mouse, around anything that draws lines."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, TextIO, cast

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, create_output

from client.ui.output import Output
from client.ui.screen.lines import Block, gap
from client.ui.screen.theme import styles
from client.ui.words.glyphs import Looks, to_ascii

_NAMED_KEYS = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
    Keys.F1: "?",
    Keys.ScrollUp: "up",
    Keys.ScrollDown: "down",
}
_PASSED_ON = (
    Keys.Escape,
    Keys.Left,
    Keys.Right,
    Keys.Up,
    Keys.Down,
    Keys.PageUp,
    Keys.PageDown,
    Keys.Home,
    Keys.End,
    Keys.ControlU,
    Keys.ControlW,
)
_DOUBLE_CLICK = 0.4
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


class Terminal(UIControl):
    def __init__(
        self,
        draw: Callable[[int, int], Block],
        press: Callable[[str], None],
        interrupt: Callable[[], None],
        looks: Looks,
        paste: Callable[[str], None] = lambda _: None,
        output: Output | None = None,
    ) -> None:
        self._output = output
        self._draw, self._press, self._looks = draw, press, looks
        self._styles = styles(four_colour=looks.four_colour)
        self._lines: Block = []
        self._last_click: tuple[object, float] = None, 0.0
        self.app: Application[None] = Application(
            layout=Layout(Window(self, always_hide_cursor=True)),
            key_bindings=self._bindings(interrupt, paste),
            output=create_output(cast(TextIO, output)) if output else None,
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        self.app.ttimeoutlen = 0.05

    async def run(self) -> None:
        """Until `close`. A fault in drawing is raised here, once the terminal is restored."""
        loop = asyncio.get_running_loop()
        before = loop.get_exception_handler()
        loop.set_exception_handler(self._fail)
        try:
            await self.app.run_async(handle_sigint=False, set_exception_handler=False)
        except EOFError:
            pass  # The terminal has gone.
        finally:
            loop.set_exception_handler(before)

    def close(self) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit()

    def create_content(self, width: int, height: int) -> UIContent:
        lines = self._draw(width, height)
        if self._looks.ascii or os.environ.get("NO_COLOR"):  # No camera could read it so.
            lines = [[gap(1) if it.style.startswith("qr") else it for it in line] for line in lines]
        self._lines = lines
        style, spell = self._styles, to_ascii if self._looks.ascii else str

        def line(row: int) -> StyleAndTextTuples:
            return [(style[span.style], spell(span.text)) for span in lines[row] if span.text]

        return UIContent(line, line_count=len(lines), show_cursor=False)

    def is_focusable(self) -> bool:
        return True

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type in _WHEEL:
            self._press(_WHEEL[mouse_event.event_type])
        elif mouse_event.event_type == MouseEventType.MOUSE_DOWN and self._is_new(mouse_event):
            # The position counts characters, not cells.
            column, row = mouse_event.position
            for span in self._lines[row]:
                column -= len(to_ascii(span.text) if self._looks.ascii else span.text)
                if column < 0:
                    if span.key:
                        self._press(span.key)
                    return

    def _is_new(self, click: MouseEvent) -> bool:
        """The second half of a double click would land on whatever the first brought up."""
        (place, at), now = self._last_click, asyncio.get_running_loop().time()
        self._last_click = click.position, now
        return click.position != place or now - at > _DOUBLE_CLICK

    def _bindings(self, interrupt: Callable[[], None], paste: Callable[[str], None]) -> KeyBindings:
        bindings = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            self._press(_NAMED_KEYS.get(key, key.value) if isinstance(key, Keys) else key)

        for key in (*_NAMED_KEYS, *_PASSED_ON):
            bindings.add(key, eager=True)(pressed)
        bindings.add(Keys.Any)(pressed)
        bindings.add(Keys.BracketedPaste)(lambda event: paste(event.data))
        bindings.add(Keys.ControlC, eager=True)(lambda _: interrupt())
        bindings.add(Keys.ControlL)(lambda event: event.app.renderer.clear())
        bindings.add(Keys.ControlZ)(lambda _: self._suspend())
        return bindings

    def _suspend(self) -> None:
        def stop() -> None:
            if self._output:
                self._output.drain(1)  # It has yet to leave the full screen.
            if sys.platform != "win32":
                os.kill(0, signal.SIGTSTP)

        run_in_terminal(stop)

    def _fail(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # The default would print over the screen. Lost sockets report here too, and are no fault.
        error = context.get("exception")
        if (
            isinstance(error, Exception)
            and not isinstance(error, OSError)
            and self.app.is_running
            and not self.app.is_done
        ):
            self.app.exit(exception=error)
