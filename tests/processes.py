"""Starting the real command, and waiting for what it prints."""

import contextlib
import os
import queue
import re
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PATIENCE = float(os.environ.get("THIRTYONE_TEST_PATIENCE", "120"))
"""Seconds after which a wait counts as a hang. No passing test waits for it."""
COMMAND = (sys.executable, "-m", "thirtyone_net")
ON_LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")

_SEED = os.environ.get("THIRTYONE_TEST_SEED", "0")
_started = Counter()


def seeded_command():
    """`COMMAND`, with a seed that follows from the test and how many it has started."""
    test = os.environ.get("PYTEST_CURRENT_TEST")
    _started[test] += 1
    # Without -P, tests/host would be imported as `host`.
    script = "-P", str(Path(__file__).with_name("seeded.py"))
    return sys.executable, *script, f"{_SEED} {test} {_started[test]}"


def environment(home, **more):
    # With no bytecode saved, every process would compile the whole program again.
    dropped = ("THIRTYONE_CODE", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"THIRTYONE_HOME": str(home), "PYTHONUTF8": "1"} | more


def run(home, *args, typed="", **env):
    """Run a command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        env=environment(home, **env),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


class Process:
    """A running command. `lines` has what it has printed to either stream, as far as read."""

    def __init__(self, home, *args, prefix=(), **env):
        self.home = home
        self.popen = subprocess.Popen(
            [*prefix, *seeded_command(), *map(str, args)],
            env=environment(home, **env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.lines = []
        self._printed = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.popen.stdout:
            for line in self.popen.stdout:
                self._printed.put(line.rstrip("\n"))
        self._printed.put(None)

    def _next_line(self):
        try:
            line = self._printed.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"It fell silent after:\n{self.output}") from None
        if line is None:
            self._printed.put(None)
        else:
            self.lines.append(line)
        return line

    @property
    def output(self):
        return "\n".join(self.lines)

    def expect(self, pattern):
        """Read on until a line matches, and return the match."""
        while (line := self._next_line()) is not None:
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"It ended without {pattern!r}:\n{self.output}")

    def address(self):
        """A host's, once it is listening."""
        return self.expect(r"thirtyone join (\S+)")[1]

    def type(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    @contextlib.contextmanager
    def in_background(self, play):
        """Have `play(self)` run meanwhile, and wait for it at the end."""
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(play, self)
            yield
            playing.result()

    def finish(self):
        """Read to the end, and return the exit code."""
        while self._next_line() is not None:
            pass
        assert "Traceback" not in self.output, self.output
        return self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.popen.wait(PATIENCE)
        self._reader.join(PATIENCE)
        with contextlib.suppress(OSError):
            self.popen.stdin.close()
