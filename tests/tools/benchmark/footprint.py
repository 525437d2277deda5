"""What the real commands take from a laptop: CPU while a table waits, and the host's memory."""

import contextlib
import re
import tempfile
import time

from tests.plain_play import FIRST_PLACE
from tests.processes import COMMAND, Process
from tests.tools.benchmark.children import (
    HOST,
    INVITATION,
    Window,
    cpu_seconds,
    memory_in,
    status_of,
)
from tests.tools.benchmark.figures import FLAT, Row

_SEATS = 10
_SETTLING, _WATCHED = 1.0, 5.0
_TURN_TIMES = {"waiting for a move": "0", "waiting, with a countdown": "600"}
_MOST_CPU = 0.01
_HANDS = 1000
_MOST_MEMORY = 80e6
_TIME_LIMIT = 150.0


def idle(folder):
    with contextlib.ExitStack() as stack:
        pids = {
            f"CPU {what}, {who}": window.process.pid
            for what, turn_time in _TURN_TIMES.items()
            for who, window in _waiting_table(stack, folder / turn_time, turn_time).items()
        }
        time.sleep(_SETTLING)
        before = {what: cpu_seconds(pid) for what, pid in pids.items()}
        time.sleep(_WATCHED)
        for what, pid in pids.items():
            yield Row(what, "%", (cpu_seconds(pid) - before[what]) / _WATCHED, None, _MOST_CPU)


def _waiting_table(stack, folder, turn_time):
    """Two people on the full screen, and bots that play until it is the turn of one of them."""
    table = ("--players", str(_SEATS), "--bots", str(_SEATS - 2), "--pace", "0")
    host = stack.enter_context(
        Window(folder / "ann", *COMMAND, *HOST, *table, "--turn-time", turn_time)
    )
    join = ("join", host.expect(INVITATION)[1], "--name", "Ben")
    guest = stack.enter_context(Window(folder / "ben", *COMMAND, *join))
    guest.expect("stock")
    return {"host": host, "guest": guest}


def memory(_folder):
    """The host runs every seat as a bot of its own, which is the most that it can have to hold."""
    with contextlib.ExitStack() as stack:
        # Waiting for a disk would take minutes, and changes nothing in the host's memory.
        home = stack.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm"))
        host = Process(home, *HOST, "--bots", _SEATS, "--pace", "0")
        stack.callback(host.kill)
        host.type("start")
        host.type("quit host")  # Its own player gives up its seat, and stays to start each game.
        hands, resident, deadline = 0, [], time.monotonic() + _TIME_LIMIT
        while hands < _HANDS and time.monotonic() < deadline:
            hands += _watch_game(host)
            resident.append(memory_in(status := status_of(host.popen.pid), "VmRSS"))
            host.type("rematch")
            host.type("start")
    what = f"host's memory, {hands:,} hands"
    yield Row(f"{what}, against the first game", "MB", resident[-1], resident[0], FLAT)
    yield Row(
        f"{what}, peak at {_SEATS} seats", "MB", memory_in(status, "VmHWM"), None, _MOST_MEMORY
    )


def _watch_game(host):
    """Returns how many hands it took."""
    host.lines.clear()
    host.expect(FIRST_PLACE)
    return sum(bool(re.match(r"Hand \d+\.", line)) for line in host.lines)
