"""Check that a game was fair.

Exits with 0 if it is fair, 1 if it is broken, 3 if part of it is unproven, and 2 if a file is
no record.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from client.storage.archive import SavedLog
from client.storage.choosing import records_meant
from client.storage.index import Index
from client.storage.summary import Summary
from client.ui.words import client_log, fairness
from client.ui.words.rules import rules_name
from protocol.fair.audit import Audit
from protocol.fair.findings import Verdict, worst
from protocol.fair.report import Report, fullest, group_and_compare, verify_file
from protocol.fair.report_json import game_json
from protocol.fair.story import Story
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.text import clean, counted
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.commands.related_records import Related, find_related, summary_of
from thirtyone_net.progress import progress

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
        help="records, or numbers in `games` (default: those of the last game)",
    )
    parser.add_argument("--hand", metavar="N", type=int, help="walk through one hand's proof")
    parser.add_argument(
        "--json", action="store_true", help="one JSON object for each game, one a line"
    )
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    def is_shown(story: Story) -> bool:
        """Say whether a hand is needed for the output. Other hands are not kept in memory."""
        if args.hand is None:
            return bool(args.json)
        return bool(story.number == args.hand)

    with progress(lambda: "Checking"):
        index = Index(files.home())
        past_games = index.games()
        reports = [verify_file(path, is_shown) for path in records_meant(args.files, past_games)]
        # From here on, a game is the list of the reports on its records.
        games = group_and_compare(reports)
        related_to_each = [find_related(game, games, index, past_games) for game in games]
        index.save()
    if args.hand is not None:
        _check_hand_was_found(args.hand, reports)

    for position, (game, related) in enumerate(zip(games, related_to_each, strict=True)):
        # This is called for its side effect: it marks records that disagree as broken.
        group_and_compare([*game, *related.copies])
        if args.json:
            _print_json(game, related)
        else:
            if position > 0:
                say(args)
            _print_game(args, game, related)
    return _EXIT_CODES[worst(report.verdict for report in reports)]


def _check_hand_was_found(hand: int, reports: Sequence[Report]) -> None:
    """Refuse a `--hand` that no record has, unless there is a broken record to report."""
    if any(report.stories or report.verdict == "broken" for report in reports):
        return
    revealed = max(report.audit.revealed if report.audit else 0 for report in reports)
    raise BadInput(f"There is no hand {hand} to show: the record has {revealed}, counted from 1.")


def _print_json(game: Sequence[Report], related: Related) -> None:
    import json  # Imported here, so that only `--json` waits for it to load.

    best = fullest(game)
    findings = [finding for report in game for finding in report.findings]
    distinct_findings = list(dict.fromkeys(findings))
    run_of_games = related.run if len(related.run) > 1 else []
    about_records = {
        "records": [_record_as_json(report) for report in game],
        "compared_with": [_record_as_json(report) for report in related.copies],
        "same_host_key": [game_id.hex() for game_id in related.same_host_key],
        "run": [_record_as_json(report) for report in run_of_games],
    }
    print(json.dumps(game_json(best.audit, distinct_findings, best.stories) | about_records))


def _record_as_json(report: Report) -> dict[str, Any]:
    return {
        "file": str(report.path),
        "owner": report.owner,
        "verdict": report.verdict,
        "seal": report.seal,
    }


def _print_game(args: argparse.Namespace, game: Sequence[Report], related: Related) -> None:
    """Print the verdict on each record of one game, and then what they show together."""
    best = fullest(game)
    only_record = len(game) == 1
    if best.audit:
        _print_title(args, best.audit, you=best.owner if only_record else None)
    for report in game:
        _print_record(args, report, related, only_record=only_record)
    if best.audit is None:
        return

    if best.stories:
        _print_proof(args, best.audit, best.stories[0])
    say(args, f"Rules: {rules_name(best.audit.ledger.rules)}.", hang=2)
    for remark in fairness.remarks(best.audit):
        say(args, remark, hang=2)
    verdict = worst(report.verdict for report in game)
    if verdict != "broken":
        _print_agreement(args, game, related)
    for line in fairness.seals(best.audit.ledger):
        say(args, line)
    if best.audit.ledger.seals:
        say(args, fairness.WHY_COMPARE_SEALS, hang=0)
    _print_games_at_same_table(args, best, related)
    if verdict != "broken" and best.audit.fair_hands:
        _print_what_is_proven(args, verdict)


def _print_title(args: argparse.Namespace, audit: Audit, you: int | None) -> None:
    ledger = audit.ledger
    began = fairness.date_and_time(ledger.start.time)
    say(args, f"Game of {began}   {fairness.list_players(ledger, you)}", hang=2)
    say(args, f"Seal {ledger.seal}")
    say(args)


def _print_record(
    args: argparse.Namespace, report: Report, related: Related, *, only_record: bool
) -> None:
    """Print one record's verdict, its findings, and the log that was saved beside it."""
    assert report.path
    path = clean(str(report.path))
    if not report.audit:
        say(args, path)
    elif not only_record:
        if report.owner is None:
            say(args, f"A watcher's or host's record: {path}")
        else:
            say(args, f"{report.audit.ledger.called[report.owner]}'s record: {path}")

    say(args, fairness.headline(report.audit, report.findings), hang=2)
    for finding in report.findings:
        say(args, f"  {fairness.tell_finding(finding)}", hang=4)
    if report.verdict == "unproven":
        say(args, fairness.UNPROVEN_IS_USUAL, hang=0)

    log_lines = list(client_log.tell_log(SavedLog(report.path).read()))
    if log_lines:
        say(args, client_log.heading(own=report.path.resolve() in related.own_paths), hang=2)
        for line in log_lines:
            say(args, f"  {line}", hang=4)
    say(args)


def _print_proof(args: argparse.Namespace, audit: Audit, story: Story) -> None:
    say(args, f"The proof of hand {args.hand}")
    for line in fairness.proof(audit, story):
        if line.startswith(" "):  # A row of figures must not be wrapped.
            say(args, line)
        else:
            is_a_numbered_step = line[0].isdigit()
            say(args, line, hang=3 if is_a_numbered_step else 0)
    say(args)


def _print_agreement(args: argparse.Namespace, game: Sequence[Report], related: Related) -> None:
    """Say that the records of a game agree, if there were several to compare."""
    if related.copies:
        others = counted(len(related.copies), "other record")
        say(args, f"It tells the same story as {others} of it on this computer.", hang=0)
    elif len(game) > 1:
        say(args, f"These {len(game)} records tell one story.", hang=0)


def _print_games_at_same_table(args: argparse.Namespace, best: Report, related: Related) -> None:
    def print_row(game: Report | Summary) -> None:
        # A verdict is shown only for a record that was checked just now, never from the index.
        checked_now = isinstance(game, Report)
        summary = summary_of(game) if isinstance(game, Report) else game
        line = fairness.tell_summary(summary, with_verdict=checked_now)
        label = "this game" if game is best else summary.seal
        say(args, f"  {line}   {label}", hang=4)

    if len(related.run) > 1:
        say(args, fairness.tell_run(len(related.run)), hang=0)
        for report in related.run:
            print_row(report)
    if related.other_games:
        say(args, "Other games on this computer under this host key:")
        for game in related.other_games:
            print_row(game)
    if related.same_host_key and len(args.files) > 1:
        say(args, fairness.SAME_HOST_KEY, hang=0)


def _print_what_is_proven(args: argparse.Namespace, verdict: Verdict) -> None:
    scope = "This shows" if verdict == "fair" else "For the proven hands, this shows"
    say(
        args,
        f"{scope} that nobody chose the cards or broke a rule. {fairness.WHAT_IS_NOT_PROVEN}",
        hang=0,
    )
