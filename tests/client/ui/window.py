"""Runs the real command in a real pseudo-terminal, and reads its screen through pyte.

Importing this module skips the test where there are no pseudo-terminals, as on Windows.
"""

import contextlib
import os
import re

import pyte
import pytest

from tests.processes import PATIENCE, environment, seeded_command

pexpect = pytest.importorskip("pexpect")
termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

_SETTINGS = "stty -a | sed 's/-*pendin//'"  # macOS sets the pendin flag by itself.

# A shell holds the terminal, so that its settings can be compared after the command has gone.
_COMPARING_SHELL = f"""
before=$({_SETTINGS}); exec 3<&0; echo "tty $(tty)"
"$@" <&3 & echo "pid $!"; wait $!; echo "exit $?"
[ "$before" = "$({_SETTINGS})" ] && echo same || echo changed; echo finished
"""

ALTERNATE_SCREEN_ON = "\x1b[?1049h"
ALTERNATE_SCREEN_OFF = "\x1b[?1049l"
MOUSE_ON = "\x1b[?1000h"
MOUSE_OFF = "\x1b[?1000l"
HIDE_CURSOR = "\x1b[?25l"
SHOW_CURSOR = "\x1b[?25h"
_UNDONE_BY = {
    ALTERNATE_SCREEN_ON: ALTERNATE_SCREEN_OFF,
    MOUSE_ON: MOUSE_OFF,
    HIDE_CURSOR: SHOW_CURSOR,
}

CTRL_A = "\x01"
CTRL_C = "\x03"
CTRL_D = "\x04"
CTRL_W = "\x17"
CTRL_Z = "\x1a"
BACKSPACE = "\x7f"
DELETE = "\x1b[3~"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"


class Window:
    """A terminal window of 80 by 24, in which the shell `script` runs the command with `args`.

    `written` is all that the window has been sent so far, escape codes included.
    """

    def __init__(self, home, *args, script=_COMPARING_SHELL, **env):
        self.screen = pyte.Screen(80, 24)
        self.written = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            "sh",
            ["-c", script, "sh", *seeded_command(), *args],
            env=environment(home, **{"TERM": "xterm-256color", **env}),
            dimensions=(24, 80),
            encoding="utf-8",
            codec_errors="replace",
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def expect(self, pattern):
        """Wait until the screen matches `pattern`, and return the match."""
        return self.until(lambda: re.search(pattern, self.text), pattern)

    def expect_gone(self, pattern):
        """Wait until nothing on the screen matches `pattern`."""
        self.expect(rf"(?s)\A(?!.*({pattern}))")

    def until(self, condition, description="what was expected"):
        """Read output until `condition()` is true, and return its value."""
        while not (result := condition()):
            try:
                data = self.child.read_nonblocking(65536, PATIENCE)
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(f"Never saw {description!r} on:\n{self.text}") from None
            self.written += data
            self._stream.feed(data)
        return result

    def join_address(self):
        """Wait for a host's lobby to be drawn, and return the address that it gives."""
        return self.expect(r"(?s)thirtyone join (\S+).*q quit")[1]

    def press(self, keys):
        self.child.send(keys)

    def click(self, label, button=0):
        """Press and release a mouse button on the lowest `label` on the screen."""
        row = max(y for y, line in enumerate(self.screen.display) if label in line)
        column = self.screen.display[row].index(label)
        report = f"\x1b[<{button};{column + 1};{row + 1}"
        self.press(f"{report}M{report}m")

    def signal(self, number):
        """Send a signal to the command, whose process id the shell has printed."""
        pid = int(re.search(r"pid (\d+)", self.written)[1])
        os.kill(pid, number)

    @contextlib.contextmanager
    def output_stopped(self):
        """Stop the terminal from taking the command's output, as Ctrl-S does."""
        name = re.search(r"tty (\S+)", self.written)[1]
        descriptor = os.open(name, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(descriptor, termios.TCOOFF)
        yield
        termios.tcflow(descriptor, termios.TCOON)
        os.close(descriptor)

    def exit_code(self):
        """Wait for the command to end, and check that it left the terminal as it found it."""
        self.expect("finished")
        assert "Traceback" not in self.written
        assert re.search(r"same\s+finished", self.written)
        for change, undo in _UNDONE_BY.items():
            assert self.written.rfind(change) <= self.written.rfind(undo)
        return int(re.search(r"exit (\d+)", self.written)[1])
