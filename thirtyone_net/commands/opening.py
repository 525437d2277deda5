"""What `host` and `play` share: a table's files, and coming back to an unfinished game."""

import argparse
import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from pathlib import Path

from client.storage.seats import SeatFiles
from host.storage import RESUME_OFFER_SECONDS, TableFiles
from protocol.fair.keys import Key
from protocol.support.files import DiskProblem, home
from protocol.support.streams import is_interactive
from protocol.support.text import counted
from thirtyone_net.commands.asking import agrees
from thirtyone_net.commands.flags import looks_from
from thirtyone_net.hosting import new_key
from thirtyone_net.terminal import OwnTerminal

Hosting = Coroutine[None, None, int]


def offer_to_resume(args: argparse.Namespace, folder: Path, which: str) -> bool:
    """A yes sets `args.resume`. True if there is a recent game, and nobody to ask about it."""
    tables = () if args.resume else TableFiles.left_behind(folder)
    age = min([table.age for table in tables if not table.ended], default=RESUME_OFFER_SECONDS)
    if age < RESUME_OFFER_SECONDS and is_interactive():
        when = counted(max(1, round(age / 60)), "minute")
        args.resume = agrees(f"A game {which} was left unfinished {when} ago. Resume it?")
    return age < RESUME_OFFER_SECONDS and not is_interactive()


def run_table(
    args: argparse.Namespace,
    folder: Path,
    command: str,
    hosting: Callable[[Key, TableFiles, SeatFiles, OwnTerminal], Hosting],
) -> int:
    key, advice = new_key(), f"To go on with the game, run: thirtyone {command} --resume"
    stored = (
        TableFiles.last_unfinished(folder) if args.resume else TableFiles.new(folder, key.public)
    )
    with contextlib.closing(stored), contextlib.closing(SeatFiles(home(), stored.seat_path)) as own:
        try:
            with OwnTerminal(looks_from(args)) as terminal:
                code = asyncio.run(hosting(key, stored, own, terminal))
        except DiskProblem as problem:
            problem.args = (f"{problem} {advice}",) if stored.path.exists() else problem.args
            raise
        if stored.path.exists():
            with contextlib.suppress(OSError):
                print(advice, flush=True)
    return code
