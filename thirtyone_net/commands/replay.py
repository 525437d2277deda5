"""Step through a game with all revealed cards face up."""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path

from client.storage.index import Index, last_game
from client.ui.replay import Chapter, read_chapters
from client.ui.words import fairness
from client.ui.words.glyphs import Looks, to_ascii
from client.ui.words.play import tell_winner
from client.ui.words.spoken import hands_shown
from client.ui.words.voice import Voice
from protocol import files
from protocol.errors import BadInput
from protocol.fair.report import Report
from thirtyone_net.commands.flags import add_looks_flags, looks_from
from thirtyone_net.progress import progress
from thirtyone_net.signals import Stop

EXAMPLES = """\
  thirtyone replay                    the last game on this computer
  thirtyone replay game.t31 --hand 4
  thirtyone replay > game.txt         every move as plain lines
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a record (default: the last game's)"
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
        report, chapters = read_chapters(args.file or last_game(Index(files.home()).games())[0])
    if args.hand is not None and not 1 <= args.hand <= len(chapters):
        raise BadInput(
            f"Hand {args.hand} can't be replayed: this record reveals hands 1 to {len(chapters)}."
        )
    if not looks.plain:
        return asyncio.run(_step_through(report, chapters, (args.hand or 1) - 1, looks))
    for line in _lines(report, chapters, args.hand):
        print(to_ascii(line) if looks.ascii else line)
    return 0


def _lines(report: Report, chapters: list[Chapter], only: int | None) -> Iterator[str]:
    assert report.audit
    ledger, voice = report.audit.ledger, Voice(report.names, spoken=True)
    yield f"Game of {fairness.when(ledger.start.time)}: {fairness.cast(ledger)}."
    yield fairness.headline(report.audit, report.findings)
    for chapter in chapters if only is None else [chapters[only - 1]]:
        opening, *rest = chapter.news(chapter.length - 1, voice)
        yield from ("", opening.text)
        for seat, cards in sorted(chapter.hand_at(0).cards.items()):
            yield f"{voice.name(seat)} is dealt {voice.cards(cards)}."
        yield f"The first discard is {voice.card(chapter.hand_at(0).first_discard)}."
        yield from (news.text if news.kind == "result" else f"{news.text}." for news in rest)
        if outcome := chapter.story.outcome:
            yield from hands_shown(chapter.after, chapter.hand_at(chapter.length), outcome, voice)
    if only is None and ledger.phase == "ended":
        yield from ("", tell_winner(ledger.game, voice))


async def _step_through(report: Report, chapters: list[Chapter], first: int, looks: Looks) -> int:
    from client.ui.screen.replaying import ReplayScreen
    from client.ui.screen.terminal import Terminal

    def press(key: str) -> None:
        if key in ("q", "escape"):
            terminal.close()
        screen.press(key)

    screen = ReplayScreen(report, chapters, first)
    with Stop() as stop:
        terminal = Terminal(screen.draw, press, stop.interrupt, looks)
        stop.code.add_done_callback(lambda _: terminal.close())
        await terminal.run()
    return stop.code.result() if stop.code.done() else 0
