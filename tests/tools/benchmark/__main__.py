"""Measure the product against its floors. docs/performance.md gives the method of each figure."""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.tools.benchmark import (
    evening,
    footprint,
    latency,
    no_peeking,
    phones,
    repaint,
    season,
    startup,
    verifying,
    waiting,
)
from tests.tools.benchmark.figures import table

PARTS = {
    "moves": latency.moves,
    "showdown": latency.showdown,
    "deal": latency.deal,
    "no-peeking": no_peeking.measure,
    "repaint": repaint.measure,
    "startup": startup.measure,
    "idle": footprint.idle,
    "verify": verifying.measure,
    "phones": phones.measure,
    "waiting": waiting.measure,
    "evening": evening.measure,
    "season": season.measure,
    "memory": footprint.memory,
}
# These are the longest, use one core each and time nothing by the clock, so they can overlap.
TOGETHER = ("verify", "memory")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"{unknown[0]} is not a part: choose from {', '.join(PARTS)}")
    if sys.platform != "linux":
        parser.error("it reads /proc, so it needs Linux")
    rows = [row for name in names if name not in TOGETHER for row in run(name)]
    with ProcessPoolExecutor(len(TOGETHER)) as pool:
        for more in pool.map(run, [name for name in names if name in TOGETHER]):
            rows += more
    print(table(rows))
    return 0 if all(row.holds for row in rows) else 1


def run(name):
    began = time.monotonic()
    # Not in /tmp, which is often held in memory, where a sync costs nothing.
    parent = os.environ.get("TMPDIR", "/var/tmp")
    with tempfile.TemporaryDirectory(prefix="thirtyone-", dir=parent) as folder:
        os.environ["THIRTYONE_HOME"] = folder
        # An installed program has its bytecode, whatever this shell's settings are.
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        rows = list(PARTS[name](Path(folder)))
    print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    return rows


if __name__ == "__main__":
    sys.exit(main())
