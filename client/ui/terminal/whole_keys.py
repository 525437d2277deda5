"""One key press for each key that was pressed.

prompt_toolkit passes on Alt+d, and any sequence that it does not know, as Esc and then letters.
Those letters would be moves.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

CHORD = Keys.F24
"""Stands for every chord and special key that has no use here."""

_UNFINISHED = re.compile(r"\x1b+(\[\[?[ -?]*|O[\d;]*|[\]P_^X][^\a\x1b]*\x1b?)?")
_BY_WORDS = {"\x1bb": Keys.ControlLeft, "\x1bf": Keys.ControlRight, "\x1b\x7f": Keys.ControlW}
_CLICK_OR_WHEEL = re.compile(r"\x1b\[((<(0|64|65)|32|96|97);\d{1,4};\d{1,4}M|M[ `a]..)")
_NEVER_PART = (Keys.ControlC, Keys.BracketedPaste, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)


class WholeKeys(Input):
    def __init__(self, source: Input) -> None:
        self._source, self._sequence, self._half = source, "", ""

    def read_keys(self) -> list[KeyPress]:
        return list(self._joined(self._source.read_keys()))

    def flush_keys(self) -> list[KeyPress]:
        """Nothing more has come for a moment."""
        return [*self._joined(self._source.flush_keys()), *self._finish()]

    def _joined(self, presses: Iterable[KeyPress]) -> Iterator[KeyPress]:
        for press in presses:
            if press.key in _NEVER_PART:
                yield from self._finish()
                if press.key != Keys.Vt100MouseEvent or _CLICK_OR_WHEEL.fullmatch(press.data):
                    yield press
            elif self._sequence or press.key == Keys.Escape:
                self._sequence += "\x1b" if press.key == Keys.Escape else press.data or "~"
                if not _UNFINISHED.fullmatch(self._sequence):
                    yield from self._finish()
            elif "\ud800" <= press.data <= "\udbff":  # Windows sends an emoji in two halves.
                self._half = press.data
            elif "\udc00" <= press.data <= "\udfff":
                halves, self._half = self._half + press.data, ""
                whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
                yield from map(KeyPress, whole)
            else:  # Ctrl+Enter can come as a sequence that is taken for Enter.
                is_chord = press.key == Keys.ControlM and press.data.startswith("\x1b")
                yield KeyPress(CHORD) if is_chord else press

    def _finish(self) -> Iterator[KeyPress]:
        sequence, self._sequence = self._sequence, ""
        if sequence:
            yield KeyPress(
                _BY_WORDS.get(sequence, CHORD) if sequence.strip("\x1b") else Keys.Escape
            )

    @property
    def closed(self) -> bool:
        return self._source.closed

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()
