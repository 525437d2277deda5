"""Add up an evening: the wins, and who pays whom."""

import argparse
import json
from pathlib import Path

from client.review.tally import tally
from client.storage.choosing import last_game, records_meant
from client.storage.index import Index
from client.storage.summary import Summary
from client.ui.words.evening import tell_tally
from client.ui.words.play import money
from protocol.fair.findings import worst
from protocol.fair.report import fullest, group_and_compare, verify_file
from protocol.support import files
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.progress import progress

EXAMPLES = """\
  thirtyone tally                     the last table played at
  thirtyone tally 4 5 6 --json        those games of `thirtyone games`, or any records
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "records, or numbers in `games` (default: those of the last table)"
    parser.add_argument("files", metavar="FILE", type=Path, nargs="*", help=about)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    with progress(lambda: "Checking"):
        past = Index(files.home()).games()
        paths = records_meant(args.files, past) if args.files else last_game(past)
        if not args.files:
            paths = [it.path for game in past for it in game if it.host_key == past[0][0].host_key]
        groups = group_and_compare([verify_file(path) for path in paths])
    audits = ((fullest(group).audit, worst(it.verdict for it in group)) for group in groups)
    games = [Summary.of(audit, verdict) for audit, verdict in audits if audit]
    sums = tally(sorted(games, key=lambda game: (game.time, game.number or 1)))
    if args.json:
        report = {
            "games": sums.games,
            "players": [{"name": name, "wins": wins} for name, wins in sums.wins],
            "payments": [
                {"from": a, "to": b, "amount": money(owed)} for a, b, owed in sums.payments
            ],
            "not_fair": [{"game": number, "verdict": verdict} for number, verdict in sums.doubted],
            "missed": sums.missed,
        }
        print(json.dumps(report))
    lines = list(tell_tally(sums, chosen=bool(args.files)))
    for line in () if args.json else lines or ["No game was finished."]:
        say(args, line, hang=2)
    return 0
