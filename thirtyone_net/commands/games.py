"""List past games: when, who, the winner and the record's file."""

import argparse

from client.words import fairness
from protocol.errors import BadInput
from protocol.fair.report import Report, fullest, verify_file
from protocol.text import clean
from thirtyone_net.past_games import past_games
from thirtyone_net.printing import add_text_flags, say

EXAMPLES = "  thirtyone games\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    games = past_games()
    if not games:
        say(args, "No game has been played on this computer yet. Try: thirtyone play")
    for paths in reversed(games):
        try:
            say(
                args,
                _summary(fullest([verify_file(p, keep=lambda _: False) for p in paths])),
                hang=2,
            )
        except BadInput:
            say(args, "Not a record that this version can read")
        for path in paths:
            say(args, f"  {clean(str(path))}")
    return 0


def _summary(report: Report) -> str:
    if report.audit is None:
        return "A damaged record"
    ledger = report.audit.ledger
    result = "ended early" if ledger.phase == "ended" else "unfinished"
    if report.winner is not None:
        result = f"{report.names[report.winner]} won"
    return f"{fairness.when(ledger)}   {', '.join(report.names)}   {result}   {report.verdict}"
