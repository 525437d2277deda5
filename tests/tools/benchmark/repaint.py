"""From a key's bytes to the repaint's bytes, in the real screen and in one that draws nothing."""

import asyncio
import contextlib
import io
import time

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.output.vt100 import Vt100_Output

from client.ui.screen.app import TableApp
from client.ui.words.glyphs import Looks
from tests.client.ui.viewer import Viewer
from tests.processes import PATIENCE
from tests.tools.benchmark.children import COLUMNS, ROWS
from tests.tools.benchmark.figures import compare

_KEYS = {"picking a move": "\x1b[C", "opening and closing help": "?"}
_PRESSES = 200


class Slides(UIControl):
    """The floor: shows whatever lines it is handed."""

    def __init__(self):
        self.lines, self.mouse = [], True

    def create_content(self, width, height):
        return UIContent(self.lines.__getitem__, line_count=len(self.lines), show_cursor=False)

    async def run(self):
        bindings = KeyBindings()
        bindings.add("<any>")(lambda _: None)
        layout = Layout(Window(self, always_hide_cursor=True))
        app = Application(
            layout,
            key_bindings=bindings,
            full_screen=True,
            mouse_support=Condition(lambda: self.mouse),
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        await app.run_async(handle_sigint=False, set_exception_handler=False)


class Display(io.StringIO):
    """A terminal that notes when it was last painted, and with what."""

    def __init__(self, keyboard):
        super().__init__()
        self.keyboard, self.session = keyboard, None
        self.painted = asyncio.Event()
        self.paint, self._painted_at = "", 0.0

    def write(self, text):
        self.paint, self._painted_at = text, time.perf_counter()
        self.painted.set()

    async def press(self, key):
        self.painted.clear()
        async with asyncio.timeout(PATIENCE):
            began = time.perf_counter()
            self.keyboard.send_text(key)
            await self.painted.wait()
        return self._painted_at - began

    def lines(self):
        content = self.session.app.layout.current_control.create_content(COLUMNS, ROWS)
        return [content.get_line(row) for row in range(content.line_count)]


def measure(_folder):
    viewer = Viewer.hosting(seats=4).go_to("turn")
    for what, key in _KEYS.items():
        pairs = asyncio.run(_sample(viewer.controls, key))
        yield compare(f"key to repaint, {what}", pairs)


async def _sample(controls, key):
    async def table():
        await TableApp(controls, Looks(quiet=True), None, lambda: None).run()

    slides, pairs = Slides(), []
    async with _shown(table) as product, _shown(slides.run) as floor:
        slides.lines = product.lines()
        await floor.press(key)
        for _ in range(_PRESSES):
            seconds = await product.press(key)
            slides.lines, slides.mouse = product.lines(), product.session.app.mouse_support()
            pairs.append((seconds, await floor.press(key)))
            assert floor.paint == product.paint, "The floor must send the terminal the same bytes."
    return pairs


@contextlib.asynccontextmanager
async def _shown(run):
    with create_pipe_input() as keyboard:
        display = Display(keyboard)
        output = Vt100_Output(display, lambda: Size(ROWS, COLUMNS), "xterm-256color")
        with create_app_session(keyboard, output) as display.session:
            running = asyncio.create_task(run())
        await asyncio.wait_for(display.painted.wait(), PATIENCE)
        try:
            yield display
        finally:
            running.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await running
