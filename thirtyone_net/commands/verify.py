"""Check that a game was fair.

Exits with 0 if it is fair, 1 if it is broken, 3 if part of it is unproven, and 2 if a file is
no record.
"""

import argparse
import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from client.storage.archive import SavedLog
from client.storage.index import Index, PastGame, named, runs
from client.storage.summary import Summary
from client.ui.words import client_log, fairness
from client.ui.words.rules import rules_name
from protocol.fair.findings import worst
from protocol.fair.report import Report, by_game, fullest, verify_file
from protocol.fair.report_json import game_json
from protocol.fair.story import Story
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.text import clean, counted
from thirtyone_net.commands.printing import add_text_flags, say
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


class _Company(NamedTuple):
    """What else this computer, and the other files given, have to do with one game."""

    own: set[Path]
    """Its records on this computer."""
    copies: list[Report]
    """Those of them that were not given."""
    same_key: list[bytes]
    run: list[Report]
    """It, with the games that its table dropped around it."""
    others: list[Report | Summary]


def run(args: argparse.Namespace) -> int:
    def keep(story: Story) -> bool:
        return bool(args.json) if args.hand is None else bool(story.number == args.hand)

    with progress(lambda: "Checking"):
        past = (index := Index(files.home())).games()
        reports = [verify_file(path, keep) for path in named(args.files, past)]
        games = by_game(reports)
        companies = [_company(group, games, index, past) for group in games]
        index.save()
    if args.hand is not None and not any(r.stories or r.verdict == "broken" for r in reports):
        played = max(r.audit.revealed if r.audit else 0 for r in reports)
        raise BadInput(
            f"There is no hand {args.hand} to show: the record has {played}, counted from 1."
        )
    for number, (group, company) in enumerate(zip(games, companies, strict=True)):
        by_game([*group, *company.copies])
        if args.json:
            import json

            print(json.dumps(_as_json(group, company)))
        else:
            if number:
                say(args)
            _tell_game(args, group, company)
    return _EXIT_CODES[worst(report.verdict for report in reports)]


def _summary(report: Report) -> Summary:
    assert report.audit
    return Summary.of(report.audit, report.verdict)


def _audited(paths: Sequence[Path]) -> list[Report]:
    reports = []
    for path in paths:
        with contextlib.suppress(BadInput):
            reports.append(verify_file(path))
    return [report for report in reports if report.audit]


def _company(
    group: Sequence[Report], given: Sequence[Sequence[Report]], index: Index, past: list[PastGame]
) -> _Company:
    if not (audit := fullest(group).audit):
        return _Company(set(), [], [], [], [])
    game, key = audit.ledger.id, audit.ledger.start.host_key
    table = [records for records in past if records[0].host_key == key]
    own = {listed.path.resolve() for records in table for listed in records if listed.game == game}
    copies = _audited(sorted(own - {report.path.resolve() for report in group if report.path}))
    ledgers = (other[0].audit.ledger for other in given if other[0].audit)
    same_key = [ledger.id for ledger in ledgers if ledger.start.host_key == key]
    same_key += [records[0].game for records in reversed(table) if records[0].game]
    company = _Company(own, copies, [g for g in dict.fromkeys(same_key) if g != game], [], [])
    if all(records[0].game == game for records in table):
        return company

    def summary(records: PastGame) -> Summary | None:
        return _summary(fullest(group)) if records[0].game == game else index.summary(records)

    for found in runs(table, summary):
        ours = any(records[0].game == game for records in found)
        for records in found:
            # The index only says where to look. Any verdict that is shown is worked out afresh.
            if records[0].game == game:
                company.run.append(fullest(group))
            elif (known := summary(records)) and not ours and known.verdict == "fair":
                company.others.append(known)
            elif fresh := _audited([listed.path for listed in records]):
                (company.run if ours else company.others).append(fullest(fresh))
    return company


def _as_json(group: Sequence[Report], company: _Company) -> dict[str, Any]:
    def row(report: Report) -> dict[str, object]:
        path, verdict, seal = str(report.path), report.verdict, report.seal
        return {"file": path, "owner": report.owner, "verdict": verdict, "seal": seal}

    best = fullest(group)
    findings = list(dict.fromkeys(finding for report in group for finding in report.findings))
    return game_json(best.audit, findings, best.stories) | {
        "records": [row(report) for report in group],
        "compared_with": [row(report) for report in company.copies],
        "same_host_key": [game.hex() for game in company.same_key],
        "run": [row(report) for report in company.run] if company.run[1:] else [],
    }


def _tell_game(args: argparse.Namespace, group: Sequence[Report], company: _Company) -> None:
    best = fullest(group)
    if best.audit:
        ledger = best.audit.ledger
        who = fairness.cast(ledger, best.owner if len(group) == 1 else None)
        say(args, f"Game of {fairness.when(ledger.start.time)}   {who}", hang=2)
        say(args, f"Seal {ledger.seal}")
        say(args)
    for report in group:
        _tell_record(args, report, company, alone=len(group) == 1)
    if best.audit is None:
        return
    verdict = worst(report.verdict for report in group)
    if best.stories:
        say(args, f"The proof of hand {args.hand}")
        for line in fairness.proof(best.audit, best.stories[0]):
            say(args, line, hang=None if line.startswith(" ") else 3)
        say(args)
    say(args, f"Rules: {rules_name(ledger.rules)}.", hang=2)
    for note in fairness.remarks(best.audit):
        say(args, note, hang=2)
    if verdict != "broken" and company.copies:
        others = counted(len(company.copies), "other record")
        say(args, f"It tells the same story as {others} of it on this computer.", hang=0)
    elif verdict != "broken" and len(group) > 1:
        say(args, f"These {len(group)} records tell one story.", hang=0)
    for line in fairness.seals(ledger):
        say(args, line)
    _tell_table(args, best, company)
    if verdict != "broken" and best.audit.fair_hands:
        scope = "This shows" if verdict == "fair" else "For the proven hands, this shows"
        say(args, f"{scope} that nobody chose the cards or broke a rule. {fairness.LIMITS}", hang=0)


def _tell_record(
    args: argparse.Namespace, report: Report, company: _Company, *, alone: bool
) -> None:
    assert report.path
    if not report.audit:
        say(args, clean(str(report.path)))
    elif not alone:
        whose = (
            "A watcher's or host"
            if report.owner is None
            else report.audit.ledger.called[report.owner]
        )
        say(args, f"{whose}'s record: {clean(str(report.path))}")
    say(args, fairness.headline(report.audit, report.findings), hang=2)
    for finding in report.findings:
        say(args, f"  {fairness.tell_finding(finding)}", hang=4)
    if lines := list(client_log.tell_account(SavedLog(report.path).read())):
        say(args, client_log.heading(own=report.path.resolve() in company.own), hang=2)
        for line in lines:
            say(args, f"  {line}", hang=4)
    say(args)


def _tell_table(args: argparse.Namespace, best: Report, company: _Company) -> None:
    def tell(game: Report | Summary) -> None:
        fresh = isinstance(game, Report)
        summary = _summary(game) if isinstance(game, Report) else game
        line = fairness.tell_summary(summary, verdict=fresh)
        say(args, f"  {line}   {'this game' if game is best else summary.seal}", hang=4)

    if company.run[1:]:
        say(args, fairness.tell_run(len(company.run)), hang=0)
        for report in company.run:
            tell(report)
    if company.others:
        say(args, "Other games on this computer under this host key:")
        for game in company.others:
            tell(game)
    if company.same_key and args.files[1:]:
        say(args, fairness.SAME_KEY, hang=0)
