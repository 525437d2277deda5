"""These functions tell whether the standard streams lead to a person's terminal."""

import sys
from typing import TextIO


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
