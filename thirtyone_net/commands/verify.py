"""Check that a game was fair.

Exits with 0 if it is fair, 1 if it is broken, 3 if part of it is unproven, and 2 if a file is
no record.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from client.words import fairness
from protocol.errors import BadInput
from protocol.fair.findings import worst
from protocol.fair.report import Report, by_game, fullest, verify_file
from protocol.fair.report_json import game_json
from protocol.text import clean
from thirtyone_net.printing import add_text_flags, say

EXAMPLES = """\
  thirtyone verify                    the last game on this computer
  thirtyone verify ann.t31 ben.t31    also that both were told one story
  thirtyone verify --hand 3           the proof of one hand, step by step
"""

_EXIT_CODES = {"fair": 0, "broken": 1, "unproven": 3}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="*",
        help="records (default: those of the last game)",
    )
    parser.add_argument("--hand", metavar="N", type=int, help="walk through one hand's proof")
    parser.add_argument(
        "--json", action="store_true", help="one JSON object for each game, one a line"
    )
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    if not args.files:
        from thirtyone_net.past_games import last_game

        args.files = last_game()
    reports = [
        verify_file(
            path, keep=lambda story: args.json if args.hand is None else story.number == args.hand
        )
        for path in args.files
    ]
    if args.hand is not None and not any(r.stories or r.verdict == "broken" for r in reports):
        played = max(r.audit.revealed if r.audit else 0 for r in reports)
        raise BadInput(
            f"There is no hand {args.hand} to show: the record has {played}, counted from 1."
        )
    games = by_game(reports)
    for number, group in enumerate(games):
        same_key = _games_with_its_key(group, games)
        if args.json:
            import json

            print(json.dumps(_as_json(group, same_key)))
        else:
            if number:
                say(args)
            _tell_game(args, group, bool(same_key))
    return _EXIT_CODES[worst(report.verdict for report in reports)]


def _as_json(group: Sequence[Report], same_key: list[bytes]) -> dict[str, Any]:
    best = fullest(group)
    findings = list(dict.fromkeys(finding for report in group for finding in report.findings))
    records = [
        {"file": str(r.path), "owner": r.owner, "verdict": r.verdict, "seal": r.seal} for r in group
    ]
    return game_json(best.audit, findings, best.stories) | {
        "records": records,
        "same_host_key": [game.hex() for game in same_key],
    }


def _games_with_its_key(group: Sequence[Report], games: Sequence[Sequence[Report]]) -> list[bytes]:
    """The other games that were signed by this game's host key."""
    if not (audit := group[0].audit):
        return []
    others = (game[0].audit.ledger for game in games if game is not group and game[0].audit)
    return [other.id for other in others if other.start.host_key == audit.ledger.start.host_key]


def _tell_game(args: argparse.Namespace, group: Sequence[Report], shares_host_key: bool) -> None:
    best = fullest(group)
    if best.audit:
        ledger = best.audit.ledger
        who = fairness.cast(ledger, best.owner if len(group) == 1 else None)
        say(args, f"Game of {fairness.when(ledger)}   {who}", hang=2)
        say(args, f"Seal {ledger.seal}")
        say(args)
    for report in group:
        if len(group) > 1 or not report.audit:
            owner = (
                "A watcher's or host's record"
                if report.owner is None
                else f"{report.names[report.owner]}'s record"
            )
            say(
                args,
                f"{owner}: {clean(str(report.path))}" if report.audit else clean(str(report.path)),
            )
        say(args, fairness.headline(report.audit, report.findings), hang=2)
        for finding in report.findings:
            say(args, f"  {fairness.tell_finding(finding)}", hang=4)
        say(args)
    verdict = worst(report.verdict for report in group)
    if best.audit and best.stories:
        say(args, f"The proof of hand {args.hand}")
        for line in fairness.proof(best.audit, best.stories[0]):
            say(args, line, hang=None if line.startswith(" ") else 3)
        say(args)
    notes = list(fairness.remarks(best.audit)) if best.audit else []
    if len(group) > 1 and verdict != "broken":
        notes.append(f"These {len(group)} records tell one story.")
    if shares_host_key:
        notes.append(
            "Another of these records has the same host key but is of another game. That is usual "
            "for a rematch; if you played them at the same time, you were told different stories."
        )
    for note in notes:
        say(args, note, hang=0)
    if verdict != "broken" and best.audit and best.audit.fair_hands:
        scope = "This shows" if verdict == "fair" else "For the proven hands, this shows"
        say(args, f"{scope} that nobody chose the cards or broke a rule. {fairness.LIMITS}", hang=0)
