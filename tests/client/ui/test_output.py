"""Output to a terminal that has stopped reading can't pile up without limit."""

import io
import threading

from client.ui.terminal import output
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks


class StalledStream(io.StringIO):
    """Writing to this stream blocks until `being_read` is set."""

    def __init__(self):
        super().__init__()
        self.being_read = threading.Event()

    def write(self, text):
        self.being_read.wait()
        return super().write(text)


def test_output_that_nobody_reads_is_bounded_and_says_what_it_dropped(monkeypatch):
    monkeypatch.setattr(output, "MOST_WAITING", 100)
    stream = StalledStream()
    printer = Output(stream)
    printer.print(["123456789"] * 1000, Looks())
    assert printer.waiting == 110  # The eleventh line of ten characters went over the limit.
    stream.being_read.set()
    printer.drain()
    printer.print(["after"], Looks())
    printer.drain()
    assert stream.getvalue().splitlines()[11:] == [
        "(989 lines were skipped here, because the output was not being read.)",
        "after",
    ]
