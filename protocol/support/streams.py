"""These tell whether the standard streams lead to a person's terminal, and its width."""

import os
import sys
from typing import TextIO

_USUAL_COLUMNS = 80


def is_interactive() -> bool:
    """Whether a person is at a terminal, to be asked things."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # On Windows `isatty` is also true of the NUL device.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def terminal_columns() -> int:
    """The width that `shutil.get_terminal_size` gives. Importing `shutil` would slow the start."""
    chosen = os.environ.get("COLUMNS", "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    if sys.__stdout__ is None:
        return _USUAL_COLUMNS
    try:
        return os.get_terminal_size(sys.__stdout__.fileno()).columns or _USUAL_COLUMNS
    except (OSError, ValueError):
        return _USUAL_COLUMNS


def wrapped_for(stream: TextIO | None, text: str) -> str:
    """Break `text` between words if it goes to a terminal, which would break it in mid-word."""
    if not is_terminal(stream):
        return text
    import textwrap  # Imported late, as only an error or a question needs it.

    width = max(1, terminal_columns() - 1)
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)
