"""The replay and the proof of the game that has just ended, without leaving the table."""

from concurrent.futures import Future
from pathlib import Path

from client.review.chapters import read_chapters
from client.ui.sitting import Sitting
from client.ui.view import Paragraph
from client.ui.words import fairness
from client.ui.words.actions import NO_HAND, PROOF_OF
from client.ui.words.replay import Replay
from protocol.support.errors import BadInput
from protocol.support.text import clean
from protocol.support.worker import Worker

Found = Replay | list[Paragraph]

_READER = Worker()
"""Auditing a long game takes seconds, and the table must go on meanwhile."""


def is_possible(s: Sitting) -> bool:
    record = s.session.record
    return bool(
        s.stage in ("end", "lobby")
        and record
        and record.over
        and record.audit.revealed
        and s.record_path
    )


def replay(s: Sitting, _: str) -> Future[Found]:
    assert s.record_path
    path, setup = s.record_path, s.setup
    return _READER.submit(lambda: _replay(path, spoken=setup.spoken, as_text=setup.lent))


def proof(s: Sitting, hand: str) -> Future[Found]:
    assert s.record_path
    path = s.record_path
    return _READER.submit(lambda: _proof(path, hand))


def _replay(path: Path, *, spoken: bool, as_text: bool) -> Found:
    found = Replay(*read_chapters(path), spoken=spoken)
    if spoken or as_text:
        return [
            Paragraph(line, "notice" if line.startswith("The hard bot") else "")
            for line in found.lines()
            if line
        ]
    for chapter in found.chapters:  # Now, or the screen would work them out between two frames.
        found.opinions(chapter)
    return found


def _proof(path: Path, hand: str) -> Found:
    report, chapters = read_chapters(path)
    stories = {str(chapter.story.number): chapter.story for chapter in chapters}
    if not (report.audit and (story := stories.get(hand or str(len(stories))))):
        raise BadInput(NO_HAND.format(clean(hand)[:20], len(stories)))
    verdict = (
        fairness.headline(report.audit, report.findings),
        *map(fairness.tell_finding, report.findings),
    )
    steps = (
        *fairness.seals(report.audit.ledger),
        PROOF_OF.format(story.number),
        *fairness.proof(report.audit, story),
    )
    return [
        *(Paragraph(line, "strong") for line in verdict),
        *map(Paragraph, (*steps, fairness.LIMITS)),
    ]
