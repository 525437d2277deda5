"""`python -m tests.tools.benchmark.probed FILE ARGS…` is `thirtyone ARGS…` with its loop watched.

A task asks to be woken every few milliseconds. Whenever the gap between two of its turns is the
longest yet, it adds a line with those seconds to FILE. So a wait for the interpreter's lock, while
another thread has it, counts as much as slow work on the loop itself.
"""

import asyncio
import sys
import time
from pathlib import Path

from thirtyone_net import cli

_SECONDS_BETWEEN_TURNS = 0.005


def longest_gap(path):
    """The most seconds for which the loop of the command that wrote `path` has been held."""
    return float(path.read_text().split()[-1])


async def _note_gaps(file, last_turn):
    longest = 0.0
    while True:
        now = time.perf_counter()
        if now - last_turn > longest:
            longest = now - last_turn
            print(longest, file=file, flush=True)
        last_turn = now
        await asyncio.sleep(_SECONDS_BETWEEN_TURNS)


def main(path, *args):
    real_run = asyncio.run

    async def with_probe(command, file):
        probe = asyncio.create_task(_note_gaps(file, time.perf_counter()))
        try:
            return await command
        finally:
            probe.cancel()

    with Path(path).open("w") as file:
        asyncio.run = lambda command: real_run(with_probe(command, file))
        return cli.main(args)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
