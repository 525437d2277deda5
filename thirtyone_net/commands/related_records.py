"""Finds the other records that bear on a game which `thirtyone verify` is checking.

One record can't show that its host told another player something else, or dropped games until the
deck was good. Other records of the game, and of other games at its table, can.
"""

import contextlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from client.storage.index import Index, PastGame, runs
from client.storage.summary import Summary
from protocol.fair.report import Report, fullest, verify_file
from protocol.support.errors import BadInput


class Related(NamedTuple):
    """This is what this computer's records, and the other files given, have to do with a game."""

    own_paths: set[Path]
    """These are the game's records on this computer."""
    copies: list[Report]
    """These are the reports on the files in `own_paths` that `verify` was not given."""
    same_host_key: list[bytes]
    """These are the ids of the other games at the same table."""
    run: list[Report]
    """This is the game itself, with any games that its table dropped around it, oldest first."""
    other_games: list[Report | Summary]
    """These are the table's games outside `run`. A `Summary` was not checked again."""


def find_related(
    game: Sequence[Report],
    games_given: Sequence[Sequence[Report]],
    index: Index,
    past_games: Sequence[PastGame],
) -> Related:
    """Find what bears on `game`, which is the reports on one of the `games_given` to `verify`."""
    best = fullest(game)
    if best.audit is None:
        return Related(own_paths=set(), copies=[], same_host_key=[], run=[], other_games=[])
    game_id = best.audit.ledger.id
    host_key = best.audit.ledger.start.host_key
    at_table = [records for records in past_games if records[0].host_key == host_key]

    own_paths = {
        record.path.resolve()
        for records in at_table
        for record in records
        if record.game == game_id
    }
    given_paths = {report.path.resolve() for report in game if report.path}
    copies = _verify_readable(sorted(own_paths - given_paths))

    ids_at_table = _ids_at_table(host_key, games_given, at_table)
    same_host_key = [other for other in ids_at_table if other != game_id]
    run, other_games = _split_off_run(best, game_id, at_table, index)
    return Related(own_paths, copies, same_host_key, run, other_games)


def summary_of(report: Report) -> Summary:
    """Sum up a report on a record that could be read."""
    assert report.audit
    return Summary.of(report.audit, report.verdict)


def _ids_at_table(
    host_key: bytes, games_given: Sequence[Sequence[Report]], at_table: Sequence[PastGame]
) -> list[bytes]:
    """List, once each, the ids of one table's games: first those given, then this computer's."""
    ids = []
    for reports in games_given:
        audit = reports[0].audit
        if audit and audit.ledger.start.host_key == host_key:
            ids.append(audit.ledger.id)
    for records in reversed(at_table):
        if records[0].game:
            ids.append(records[0].game)
    return list(dict.fromkeys(ids))


def _split_off_run(
    best: Report, game_id: bytes, at_table: Sequence[PastGame], index: Index
) -> tuple[list[Report], list[Report | Summary]]:
    """Split a table's games into the run that the game `best` reports on is in, and the rest.

    The index only says where to look. Any verdict that will be shown is worked out afresh.
    """

    def is_this_game(records: PastGame) -> bool:
        return records[0].game == game_id

    def summarise(records: PastGame) -> Summary | None:
        return summary_of(best) if is_this_game(records) else index.summary(records)

    if all(is_this_game(records) for records in at_table):
        return [], []

    this_run: list[Report] = []
    other_games: list[Report | Summary] = []
    for run in runs(at_table, summarise):
        is_this_run = any(is_this_game(records) for records in run)
        for records in run:
            if is_this_game(records):
                this_run.append(best)
                continue
            indexed = index.summary(records)
            if not is_this_run and indexed and indexed.verdict == "fair":
                other_games.append(indexed)
                continue
            reports = _verify_readable(record.path for record in records)
            if reports and is_this_run:
                this_run.append(fullest(reports))
            elif reports:
                other_games.append(fullest(reports))
    return this_run, other_games


def _verify_readable(paths: Iterable[Path]) -> list[Report]:
    """Verify each file, and skip any that can't be read as far as its first entry."""
    reports = []
    for path in paths:
        with contextlib.suppress(BadInput):
            reports.append(verify_file(path))
    return [report for report in reports if report.audit]
