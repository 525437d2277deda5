"""Finding the games for a tally among the records on a disk, and noting all that is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from client.storage.choosing import last_game, records_meant
from client.storage.evenings import last_evening
from client.storage.index import Index, IndexEntry, in_order, summarise
from client.storage.summary import Summary
from protocol.fair.findings import worst
from protocol.fair.report import Report, fullest, group_and_compare, verify_file
from protocol.support.errors import BadInput
from protocol.wire.limits import EVENING_GAP


@dataclass
class Gathered:
    games: list[Summary] = field(default_factory=list)
    """The games to add up, in the order played."""
    unreadable: list[Path] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)
    """Damaged records of games that have a sound copy too."""
    elsewhere: list[int] = field(default_factory=list)
    """The numbers, in the list of games, of those played that evening at other tables."""
    whole_evening: list[int] = field(default_factory=list)
    """The numbers of that evening's games at every table."""


def chosen_games(index: Index, typed: Sequence[Path]) -> Gathered:
    """The games that the command line names. A file that is named by itself has to be a record."""
    return _audit(records_meant(typed, index.games()), must_be_records=typed)


def last_evenings_games(index: Index) -> Gathered:
    """The last table's games. Of a named table, only those of its last evening."""
    games = index.games()
    last_game(games)  # This raises if there is none.
    host_key = games[0][0].host_key
    entries = [entry for game in games for entry in game]
    tonight = [entry for entry in entries if entry.host_key == host_key]
    recent = last_evening(tonight)
    gathered = _audit([entry.path for entry in recent])
    if any(game.table.name for game in gathered.games):
        tonight = recent
    elif len(recent) < len(tonight):
        gathered = _audit([entry.path for entry in tonight])

    began = min(entry.played_from for entry in tonight)
    ended = max(entry.played_until for entry in tonight)
    for number, game in enumerate(in_order(games), 1):
        entry = game[0]
        if entry.host_key == host_key:
            if entry in tonight:
                gathered.whole_evening.append(number)
        elif entry.game is None and entry.played_until > began - EVENING_GAP:
            gathered.unreadable.append(entry.path)  # Nothing shows which table it was played at.
        elif began - EVENING_GAP < entry.played_until < ended + EVENING_GAP:
            gathered.elsewhere.append(number)
            gathered.whole_evening.append(number)
    return gathered


def season_games(index: Index, typed: Sequence[Path]) -> Gathered:
    """Every game at the table of the game that is named, or else at the last named table.

    There may be thousands, so the index is trusted for those that it has audited before.
    """
    if typed:
        audit = verify_file(records_meant(typed, index.games())[0]).audit
        host_key = audit.ledger.start.host_key if audit else None
    else:
        host_key = _last_named_table(index)
    unreadable = [game[0].path for game in index.games() if game[0].game is None]
    return Gathered(list(index.at_table(host_key or b"")), unreadable)


def _last_named_table(index: Index) -> bytes | None:
    games = index.games()
    last_game(games)
    newest_at_each_table: dict[bytes | None, list[IndexEntry]] = {}
    for game in games:
        newest_at_each_table.setdefault(game[0].host_key, game)
    for host_key, game in newest_at_each_table.items():
        summary = index.summary(game)
        if summary and summary.table.name:
            return host_key
    return games[0][0].host_key


def _audit(records: Sequence[Path], must_be_records: Sequence[Path] = ()) -> Gathered:
    gathered = Gathered()
    reports = []
    for path in dict.fromkeys(records):
        try:
            report = verify_file(path)
        except BadInput:
            if path in must_be_records:
                raise
            report = None
        if report and report.audit:
            reports.append(report)
        else:
            gathered.unreadable.append(path)
    for copies in group_and_compare(reports):
        sound = [report for report in copies if not _is_damaged(report)] or copies
        gathered.replaced += [
            report.path for report in copies if report.path and report not in sound
        ]
        best = fullest(sound)
        assert best.audit and best.path
        verdict = worst(report.verdict for report in sound if not _only_stops_short(report, best))
        gathered.games.append(summarise(best.audit, verdict, best.path))
    _sort(gathered.games)
    return gathered


def _is_damaged(report: Report) -> bool:
    """Whether the file has been damaged, and shows nothing false that the host signed."""
    return {finding.blames for finding in report.findings} - {None} == {"file"}


def _only_stops_short(report: Report, fuller: Report) -> bool:
    """Whether a copy has nothing to add: it shows nothing false, and has less of the game."""
    assert report.audit and fuller.audit
    return report.verdict != "broken" and report.audit.ledger.length < fuller.audit.ledger.length


def _sort(games: list[Summary]) -> None:
    """Put the games in the order played: table by table, and at each table by their numbers."""
    opened_at: dict[bytes, float] = {}
    for game in sorted(games, key=lambda game: game.time):
        opened_at.setdefault(game.host_key, game.time)
    games.sort(
        key=lambda game: (opened_at[game.host_key], game.host_key, game.number or 1, game.time)
    )
