"""A line that a person types in plain mode, kept whole while news arrives.

prompt_toolkit edits it but draws nothing, so that screen readers and dumb terminals get no escapes.
"""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput

from client.ui.terminal.jobs import job_control, suspend
from client.ui.terminal.output import Output
from client.ui.terminal.whole_keys import WholeKeys
from protocol.support.text import cells, start_of


class TypingLine:
    def __init__(self, output: Output, interrupt: Callable[[], None]) -> None:
        self._output = output
        self._entered: asyncio.Queue[str | None] = asyncio.Queue()
        self._line = Buffer(multiline=False, accept_handler=self._enter)
        self._line.on_text_changed += self._echo
        self._line.on_cursor_position_changed += self._echo
        keys = KeyBindings()
        keys.add(Keys.ControlC)(lambda _: interrupt())
        keys.add(Keys.ControlD, filter=Condition(lambda: not self._line.text))(
            lambda _: interrupt()
        )
        keys.add(Keys.ControlZ)(lambda _: suspend(output))
        keys.add(Keys.Escape, eager=True)(lambda _: None)
        keys.add(Keys.ControlM)(lambda _: self._line.validate_and_handle())
        self._app: Application[None] = Application(
            Layout(Window(BufferControl(self._line))),
            key_bindings=keys,
            input=WholeKeys(get_app_session().input),
            output=DummyOutput(),
        )
        self._app.ttimeoutlen = 0.05

    async def lines(self) -> AsyncIterator[str]:
        while (line := await self._entered.get()) is not None:
            yield line

    async def run(self) -> None:
        try:
            with job_control(self._app, self._output):
                await self._app.run_async(handle_sigint=False, set_exception_handler=False)
        except EOFError:
            self._entered.put_nowait(None)
        finally:
            self._output.keep_last("")

    def _enter(self, line: Buffer) -> bool:
        self._output.keep_last("")
        self._output.write(_visible(line.text) + "\n")
        self._entered.put_nowait(line.text)
        return False

    def _echo(self, line: Buffer) -> None:
        """As much as fits on one row, which is all that a carriage return can rewrite."""
        room = max(20, shutil.get_terminal_size().columns) - 1
        before = start_of(_visible(line.document.text_before_cursor)[::-1], room)[::-1]
        after = start_of(_visible(line.document.text_after_cursor), room - cells(before))
        self._output.keep_last(before + after + "\b" * cells(after))


def _visible(text: str) -> str:
    return "".join(filter(str.isprintable, text))
