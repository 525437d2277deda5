"""`verify` against checking the same signatures alone, on a usual record and a very long one."""

import statistics
import subprocess
import sys
import time

from protocol.fair.report import verify_file
from tests.processes import PATIENCE
from tests.tools.benchmark import records
from tests.tools.benchmark.children import memory_in
from tests.tools.benchmark.figures import FLAT, Row, compare
from tests.tools.benchmark.signatures import checks_in, uncached

_TIMES_LONGER = 100
_REPEATS = 15
_LINEAR = 1.2

# The command reports its own peak: the one that a parent is told includes the parent's memory.
_VERIFY_AND_REPORT = """
import sys
from thirtyone_net.cli import main
code = main(["verify", sys.argv[1]])
print(open("/proc/self/status").read())
sys.exit(code)
"""


def measure(folder):
    usual_path, long_path = folder / "usual.t31", folder / "long.t31"
    usual = records.usual(usual_path)
    long = records.long(long_path, _TIMES_LONGER * usual.length)
    usual_pairs = [_race(usual_path, usual.story.number) for _ in range(_REPEATS)]
    long_pair = _race(long_path, long.story.number)
    yield compare(f"verify, a usual record ({usual.length} entries)", usual_pairs)
    yield compare(f"verify, a long record ({long.length:,} entries)", [long_pair])

    usual_pace = statistics.median(product for product, _ in usual_pairs) / usual.length
    long_pace = long_pair[0] / long.length
    yield Row("verify, time per entry, long against usual", "µs", long_pace, usual_pace, _LINEAR)

    usual_peak = min(_peak(usual_path) for _ in range(2))  # The first run compiles the bytecode.
    yield Row("verify, peak memory, long against usual", "MB", _peak(long_path), usual_peak, FLAT)


def _race(path, hands):
    """The CPU time of `verify` and of its floor, which does a share of its work at every hand."""
    checks, floor = checks_in(path), []

    def floors_turn(story):
        share = checks[story.number - 1 :: hands]
        began = time.process_time()
        for key, signature, claim in share:
            key.verify(signature, claim)
        floor.append(time.process_time() - began)
        return False

    with uncached():
        began = time.process_time()
        report = verify_file(path, keep=floors_turn)
        both = time.process_time() - began
    assert (report.verdict, len(floor)) == ("fair", hands)
    return both - sum(floor), sum(floor)


def _peak(path):
    command = [sys.executable, "-c", _VERIFY_AND_REPORT, path]
    return memory_in(subprocess.check_output(command, text=True, timeout=PATIENCE), "VmHWM")
