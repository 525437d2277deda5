"""Writing to a terminal or a pipe that may stop reading, without stopping the table."""

import io
import queue
import shutil
import threading
from collections.abc import Iterable
from typing import TextIO

from client.ui.words.actions import UNREAD
from client.ui.words.glyphs import Looks, to_ascii
from protocol.support.streams import is_terminal
from protocol.support.text import cells, counted, wrapped

MOST_WAITING = 1024 * 1024
"""Characters. Lines that come beyond this are dropped, and counted."""


class Output(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._queue: queue.SimpleQueue[str | threading.Event] = queue.SimpleQueue()
        # Each count has one thread that writes it, so they need no lock.
        self._queued = self._written = self._dropped = 0
        self._failure: OSError | None = None
        self._last = ""
        threading.Thread(target=self._pass_on, daemon=True).start()

    @property
    def waiting(self) -> int:
        return self._queued - self._written

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def isatty(self) -> bool:
        return is_terminal(self._stream)

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, text: str) -> int:
        if self._failure:
            raise self._failure
        self._queued += len(text)
        self._queue.put(text)
        return len(text)

    def print(self, lines: Iterable[str], looks: Looks) -> None:
        for line in self.fitted(lines, looks):
            if self.waiting > MOST_WAITING:
                self._dropped += 1
                continue
            gap = UNREAD.format(counted(self._dropped, "line")) + "\n" if self._dropped else ""
            self.write(f"{self._erasure}{gap}{line}\n{self._last}")
            self._dropped = 0

    def keep_last(self, typed: str) -> None:
        """Show a half-typed line, and keep it under whatever is printed."""
        only_longer = typed.startswith(self._last) and not self._last.endswith("\b")
        if self.waiting <= MOST_WAITING and not self._failure:
            self.write(typed[len(self._last) :] if only_longer else self._erasure + typed)
            self._last = typed

    @property
    def _erasure(self) -> str:
        return self._last and "\r" + " " * cells(self._last.rstrip("\b")) + "\r"

    def fitted(self, lines: Iterable[str], looks: Looks) -> list[str]:
        def hung(line: str) -> str:
            """So that no part of a quotation starts a row, where it could pass for our words."""
            width = max(20, shutil.get_terminal_size().columns) - 4
            return "\n  > ".join(wrapped(line, width)) if self.isatty() else line

        lines = (hung(line) if '"' in line else line for line in lines)
        return [to_ascii(line) if looks.ascii else line.replace("…", "...") for line in lines]

    def drain(self, seconds: float | None = None) -> bool:
        """Wait until all is written. False if the time runs out first."""
        self._queue.put(done := threading.Event())
        return done.wait(seconds)

    def _pass_on(self) -> None:
        while True:
            if isinstance(text := self._queue.get(), threading.Event):
                text.set()
                continue
            try:
                self._stream.write(text)
                self._stream.flush()
            except OSError as error:
                self._failure = error
            self._written += len(text)
