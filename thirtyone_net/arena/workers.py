"""Shares the arena's games out among processes, one for each core.

They are plain processes with a pipe each. A pool's futures have locks, and a Ctrl-C that arrives
while one is held hangs the pool for good.
"""

import contextlib
import multiprocessing
import os
import random
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from multiprocessing.connection import wait
from typing import Any

from client.bots.bot import Bot, load_bot
from protocol.game.rules import Rules
from protocol.support.errors import Problem
from thirtyone_net.arena.games import ArenaResults, play_games

_BATCHES = 200
_MOST_JOBS = 61  # All that Windows can wait for.
_CTRL_C_LAG = 0.2  # On Windows, Ctrl-C does not interrupt a wait.


def play_on_cores(
    bots: Sequence[str], rules: Rules, seed: int, games: int, jobs: int
) -> Generator[ArenaResults, None, None]:
    """Share the games out in batches, and give each batch's tally as it ends."""
    batches = [range(first, games, _BATCHES) for first in range(min(games, _BATCHES))]
    jobs = min(jobs, _MOST_JOBS, len(batches))
    # Spawned everywhere, as on Windows and macOS, so that a bot behaves alike on all of them.
    spawn = multiprocessing.get_context("spawn")
    os.environ["PYTHONSAFEPATH"] = "1"  # Or they would import a signal.py in the current folder.
    owed: dict[Any, int] = {}  # Batches still to come, by pipe, whose type depends on the system.
    with contextlib.ExitStack() as ending:
        with _for_workers_to_inherit():
            for job in range(jobs):
                share = batches[job::jobs]
                ours, theirs = spawn.Pipe(duplex=False)
                worker = spawn.Process(target=_work, args=(bots, rules, seed, share, theirs.send))
                worker.start()
                theirs.close()
                ending.enter_context(ours)
                ending.callback(worker.join)
                ending.callback(worker.kill)
                owed[ours] = len(share)
        while busy := [pipe for pipe, count in owed.items() if count]:
            ready = wait(busy, _CTRL_C_LAG)
            for pipe in busy:
                if pipe in ready:
                    owed[pipe] -= 1
                    yield _tally_from(pipe.recv)


def _tally_from(receive: Callable[[], ArenaResults | Exception]) -> ArenaResults:
    try:
        outcome = receive()
    except (EOFError, OSError):
        raise Problem(
            "A process of the arena stopped without a word. "
            "Check that no bot ends its process or runs out of memory."
        ) from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@contextlib.contextmanager
def _for_workers_to_inherit() -> Iterator[None]:
    """Ctrl-C reaches every process, even one that is still starting. Workers leave it to us."""
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _ignore_console_interrupts(True)
    try:
        yield
    finally:
        _ignore_console_interrupts(False)
        signal.signal(signal.SIGINT, on_interrupt)


def _ignore_console_interrupts(ignore: bool) -> None:
    if sys.platform == "win32":  # There a child inherits this, and not the signal's handler.
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


def _work(
    names: Sequence[str],
    rules: Rules,
    seed: int,
    batches: Sequence[range],
    send: Callable[[ArenaResults | Exception], None],
) -> None:
    sys.stdout = sys.stderr  # What a bot prints is no part of the result.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        loaded = {name: _load(name, seed) for name in dict.fromkeys(names)}
        for batch in batches:
            send(play_games([loaded[name] for name in names], rules, seed, batch))
    except Exception as error:
        with contextlib.suppress(OSError):  # Nobody is left to tell.
            send(error)


def _load(name: str, seed: int) -> Bot:
    random.seed(f"load {seed}")
    return load_bot(name)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
