"""Step through a game with all revealed cards face up."""

import argparse
import asyncio
from pathlib import Path

from client.review.chapters import read_chapters
from client.storage.choosing import records_meant
from client.storage.index import Index
from client.ui.terminal.keyboards import us_key
from client.ui.words.glyphs import Looks
from client.ui.words.replay import Replay
from protocol.support import files
from protocol.support.errors import BadInput
from thirtyone_net.commands.flags import add_looks_flags, looks_from
from thirtyone_net.progress import progress
from thirtyone_net.signals import StopSignal

EXAMPLES = """\
  thirtyone replay                    the last game on this computer
  thirtyone replay game.t31 --hand 4
  thirtyone replay > game.txt         every move as plain lines
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="a record, or its number in `games` (default: the last game's)",
    )
    parser.add_argument(
        "--hand",
        metavar="N",
        type=int,
        help="start at this hand; in plain lines, print only this hand",
    )
    add_looks_flags(parser)


def run(args: argparse.Namespace) -> int:
    looks = looks_from(args)
    with progress(lambda: "Reading the record"):
        requested = [args.file] if args.file else []
        paths = records_meant(requested, Index(files.home()).games())
        report, chapters = read_chapters(paths[0])
    if args.hand is not None and not 1 <= args.hand <= len(chapters):
        raise BadInput(
            f"Hand {args.hand} can't be replayed: this record reveals hands 1 to {len(chapters)}."
        )
    replay = Replay(report, chapters, spoken=looks.plain)
    if not looks.plain:
        first_chapter = 0 if args.hand is None else args.hand - 1
        return asyncio.run(_step_through(replay, first_chapter, looks))
    for line in replay.lines(args.hand):
        print(looks.spell(line))
    return 0


async def _step_through(replay: Replay, first_chapter: int, looks: Looks) -> int:
    """Show the replay on the whole screen until the person quits, and return the exit code."""
    # Imported here, so that printing plain lines does not wait for prompt_toolkit to load.
    from client.ui.screen.replaying import ReplayScreen
    from client.ui.screen.terminal import Terminal

    def press(typed: str) -> None:
        key = us_key(typed)
        if key in ("q", "escape"):
            terminal.close()
        screen.press(key)

    screen = ReplayScreen(replay, first_chapter)
    with StopSignal() as stop:
        terminal = Terminal(screen.draw, press, stop.interrupt, looks)
        stop.code.add_done_callback(lambda _: terminal.close())
        await terminal.run()
    return stop.code.result() if stop.code.done() else 0
