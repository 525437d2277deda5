"""prompt_toolkit's part: the terminal, its keys and its mouse, around anything that draws lines."""

import asyncio
import os
from collections.abc import Callable
from typing import Any, Protocol, TextIO, cast

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    Layout,
    UIContent,
    UIControl,
    Window,
)
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, create_output

from client.ui.screen.lines import Block, gap, width_of
from client.ui.screen.theme import styles
from client.ui.terminal.jobs import job_control, suspend
from client.ui.terminal.output import Output
from client.ui.terminal.whole_keys import CHORD, WholeKeys
from client.ui.words.glyphs import Looks

_NAMED_KEYS = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
    Keys.F1: "?",
    Keys.ScrollUp: "up",
    Keys.ScrollDown: "down",
}
_NEVER_EDIT = (Keys.Any, Keys.Escape, Keys.ControlM, Keys.ControlJ, Keys.ControlQ, CHORD)
_DOUBLE_CLICK = 0.4
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


class Text(Protocol):
    """A screen on which text is typed, pasted or copied."""

    @property
    def line(self) -> Buffer | None:
        """What is being typed. It goes where the screen has a span of the style `line`."""

    @property
    def is_for_copying(self) -> bool:
        """Whether to leave the mouse to the terminal, so that it can select."""

    def paste(self, text: str) -> None: ...


class Terminal(UIControl):
    def __init__(
        self,
        draw: Callable[[int, int], Block],
        press: Callable[[str], None],
        interrupt: Callable[[], None],
        looks: Looks,
        text: Text | None = None,
        output: Output | None = None,
    ) -> None:
        self._draw, self._take, self._looks = draw, press, looks
        self._text, self._output = text, output
        self._lines: Block = []
        self._last_click: tuple[object, float] = None, 0.0
        self._editor = BufferControl()
        self._table = Window(self, always_hide_cursor=True)
        self._line = Window(self._editor, char=" ")
        self._typing = Condition(lambda: self.app.layout.current_window is self._line)
        self._place = Float(ConditionalContainer(self._line, self._typing), right=1, height=1)
        self.app: Application[None] = Application(
            layout=Layout(FloatContainer(self._table, [self._place])),
            key_bindings=self._bindings(interrupt),
            input=WholeKeys(get_app_session().input),
            output=create_output(cast(TextIO, output)) if output else None,
            full_screen=True,
            mouse_support=Condition(lambda: not (text and text.is_for_copying)),
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        self.app.ttimeoutlen = 0.05
        few = self.app.color_depth == ColorDepth.DEPTH_4_BIT
        self._styles = styles(four_colour=looks.four_colour, sixteen_colours=few)

    async def run(self) -> None:
        """Until `close`. A fault in drawing is raised here, once the terminal is restored."""
        loop = asyncio.get_running_loop()
        before = loop.get_exception_handler()
        loop.set_exception_handler(self._fail)
        try:
            with job_control(self.app, self._output):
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
        self._follow_the_line()
        style, looks = self._styles, self._looks
        spell: Callable[[str], str] = looks.spell if looks.ascii or looks.classic else str

        def line(row: int) -> StyleAndTextTuples:
            return [(style[span.style], spell(span.text)) for span in lines[row] if span.text]

        return UIContent(line, line_count=len(lines), show_cursor=False)

    def is_focusable(self) -> bool:
        return True

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        if mouse_event.event_type in _WHEEL:
            self._press(_WHEEL[mouse_event.event_type])
        elif (
            mouse_event.event_type == MouseEventType.MOUSE_DOWN
            and mouse_event.button == MouseButton.LEFT
            and self._is_new(mouse_event)
        ):
            # The position counts characters, not cells.
            column, row = mouse_event.position
            for span in self._lines[row]:
                column -= len(self._looks.spell(span.text))
                if column < 0:
                    if span.key:
                        self._press(span.key)
                    return

    def _is_new(self, click: MouseEvent) -> bool:
        """The second half of a double click would land on whatever the first brought up."""
        (place, at), now = self._last_click, asyncio.get_running_loop().time()
        self._last_click = click.position, now
        return click.position != place or now - at > _DOUBLE_CLICK

    def _press(self, key: str) -> None:
        self._take(key)
        self._follow_the_line()

    def _follow_the_line(self) -> None:
        if line := self._text and self._text.line:
            self._editor.buffer = line
            for row, spans in enumerate(self._lines):
                for at, span in enumerate(spans):
                    if span.style == "line":
                        self._place.top, self._place.left = row, width_of(spans[:at])
        if (window := self._line if line else self._table) is not self.app.layout.current_window:
            self.app.layout.focus(window)

    def _bindings(self, interrupt: Callable[[], None]) -> KeyBindings:
        """While a line is typed, prompt_toolkit's own bindings edit it."""
        bindings = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            self._press(_NAMED_KEYS.get(key, key.value) if isinstance(key, Keys) else key)

        for key in _NEVER_EDIT:
            bindings.add(key, eager=key != Keys.Any)(pressed)
        for key in _NAMED_KEYS:
            bindings.add(key, filter=~self._typing)(pressed)
        if text := self._text:
            bindings.add(Keys.BracketedPaste)(lambda event: text.paste(event.data))
        bindings.add(Keys.ControlC, eager=True)(lambda _: interrupt())
        bindings.add(Keys.ControlL)(lambda event: event.app.renderer.clear())
        bindings.add(Keys.ControlZ)(lambda _: suspend(self._output))
        return bindings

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
