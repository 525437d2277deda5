"""List past games, by number: when, who, the winner and the record's file."""

import argparse
import os

from client.storage.index import Index, PastGame, in_order, runs
from client.ui.words import fairness
from protocol.support import files
from protocol.support.text import clean
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.progress import progress

EXAMPLES = "  thirtyone games\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    with progress(lambda: "Finding the records"):
        games = (index := Index(files.home())).games()
    if not games:
        say(args, "No game has been played on this computer yet. Try: thirtyone play")
    place = {game[0].name: number for number, game in enumerate(in_order(games), 1)}
    try:
        with progress(lambda: f"Checking records, {index.unaudited():,} to go"):
            listing = runs(games, index.summary)
    finally:
        index.save()
    for run in listing:
        if len(run) > 1:
            say(args, fairness.tell_run(len(run)), hang=0)
        for game in run:
            _tell(args, index, game, place[game[0].name], "| " if len(run) > 1 else "")
    return 0


def _tell(args: argparse.Namespace, index: Index, game: PastGame, number: int, margin: str) -> None:
    summary = index.summary(game)
    line = fairness.tell_summary(summary) if summary else "Not a record that this version can read"
    say(args, f"{margin}{number}. {line}", hang=len(margin) + 2)
    for listed in game:
        say(args, f"{margin}  {clean(os.fsdecode(listed.name))}")
