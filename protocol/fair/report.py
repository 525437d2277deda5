"""Verifying saved records: one by itself, and several against each other."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from protocol.fair import entries
from protocol.fair.audit import Audit
from protocol.fair.findings import Finding, Tampering, Verdict, worst
from protocol.fair.record import Item, Reader, open_to_read
from protocol.fair.report_json import game_json
from protocol.fair.story import Story
from protocol.support.errors import Malformed
from protocol.support.text import clean

Keep = Callable[[Story], bool]
Watch = Callable[[Audit, entries.Entry], None]


class Report(msgspec.Struct):
    """What a record proves."""

    findings: list[Finding]
    audit: Audit | None = None
    """None if the file is damaged before the end of its first entry."""
    stories: list[Story] = msgspec.field(default_factory=list)
    path: Path | None = None

    @property
    def verdict(self) -> Verdict:
        """`fair`, `unproven` or `broken`."""
        return worst(finding.verdict for finding in self.findings)

    @property
    def seal(self) -> str | None:
        return self.audit.ledger.seal if self.audit else None

    @property
    def names(self) -> list[str]:
        return self.audit.ledger.names if self.audit else []

    @property
    def owner(self) -> int | None:
        """The seat of the player who saved the record."""
        return self.audit.owner if self.audit else None

    @property
    def winner(self) -> int | None:
        return self.audit.ledger.game.winner if self.audit else None

    def to_json(self) -> dict[str, Any]:
        """What `thirtyone verify --json` prints."""
        return game_json(self.audit, self.findings, self.stories)


def verify(path: str | os.PathLike[str]) -> Report:
    """Check a record. Raises `BadInput` if the file is missing, no record, or of a newer format."""
    return verify_file(Path(path), keep=lambda _: True)


def verify_file(path: Path, keep: Keep = lambda _: False, watch: Watch | None = None) -> Report:
    with open_to_read(path) as stream:
        report = verify_stream(stream, keep, clean(str(path)), watch)
    return msgspec.structs.replace(report, path=path)


def verify_stream(
    stream: BinaryIO, keep: Keep, name: str = "This file", watch: Watch | None = None
) -> Report:
    """Only the hands that `keep` picks stay in memory. `watch` sees each true entry."""
    reader = Reader(stream, name)
    items = iter(reader)
    try:
        opening = open_record(items)
    except Tampering as error:
        return Report([Finding("broken", None, str(error), "file")])
    if opening is None:
        return Report([Finding("unproven", None, "the record is cut short before its first entry")])
    header, audit = opening
    stories = [story for story in _stories(audit, items, watch) if keep(story)]
    was_complete = isinstance(header, entries.Owner) and header.complete
    audit.close(cut=reader.torn or (was_complete and audit.ledger.phase != "ended"))
    doubted = {finding.hand for finding in audit.findings}
    return Report(audit.findings, audit, [s for s in stories if s.deck or s.number in doubted])


def open_record(items: Iterator[Item]) -> tuple[entries.Header, Audit] | None:
    """Read as far as the first entry. None if the file stops before that."""
    try:
        header, first = next(items, None), next(items, None)
    except Malformed:
        raise Tampering("the start of the file can't be read") from None
    if first is None:
        return None
    if not (isinstance(header, entries.Header) and isinstance(first, entries.Page)):
        raise Tampering("the file does not start with a heading and a first entry")
    return header, Audit(header, first)


def feed(audit: Audit, item: Item) -> entries.Entry | None:
    """Give the audit whatever comes after the first entry."""
    if isinstance(item, entries.Page):
        return audit.add(item)
    if not isinstance(item, entries.Conflict):
        raise Tampering("the file has a second heading")
    audit.add_conflict(item)
    return None


def _stories(audit: Audit, items: Iterator[Item], watch: Watch | None) -> Iterator[Story]:
    """Run the audit, giving each hand once a true entry has opened it."""
    number = 0
    try:
        while not audit.broken and (item := next(items, None)):
            if (entry := feed(audit, item)) and watch:
                watch(audit, entry)
            if not audit.broken and audit.ledger.story.number > number:
                number += 1
                yield audit.ledger.story
    except Malformed:
        audit.condemn(Tampering(f"the file can't be read after entry {audit.ledger.length - 1}"))
    except Tampering as error:
        audit.condemn(error)


def by_game(reports: Sequence[Report]) -> list[list[Report]]:
    """Group reports by game, and mark as broken those of one game that tell two stories."""
    games: dict[object, list[Report]] = {}
    for report in reports:
        games.setdefault(report.audit.ledger.id if report.audit else object(), []).append(report)
    for group in games.values():
        if finding := _disagreement(group):
            for report in group:
                if finding not in report.findings:
                    report.findings.append(finding)
    return list(games.values())


def fullest(reports: Sequence[Report]) -> Report:
    """The first of the reports that reach furthest into their game."""
    return max(reports, key=lambda report: report.audit.ledger.length if report.audit else 0)


def _disagreement(group: Sequence[Report]) -> Finding | None:
    """Where the records of one game first part. If any two do, one parts from the fullest."""
    if (longest := fullest(group).audit) is None:
        return None
    partings = (longest.first_difference(report.audit) for report in group if report.audit)
    if (index := min((at for at in partings if at is not None), default=None)) is None:
        return None
    cause = f"the host told two stories: these records hold different versions of entry {index}"
    return Finding("broken", longest.hand_at(index), cause, "host")
