"""The replay and the proof of the game that has just ended, without leaving the table."""

from client.review.chapters import read_chapters
from client.ui.sitting import Sitting
from client.ui.view import Text
from client.ui.words import fairness
from client.ui.words.actions import NO_HAND, PROOF_OF
from client.ui.words.replay import Replay
from protocol.errors import BadInput
from protocol.text import clean


def is_possible(s: Sitting) -> bool:
    record = s.session.record
    return bool(
        s.stage in ("end", "lobby")
        and record
        and record.over
        and record.audit.revealed
        and s.record_path
    )


def replay(s: Sitting, _: str) -> Replay | list[Text]:
    assert s.record_path
    found = Replay(*read_chapters(s.record_path), spoken=s.setup.spoken)
    if s.setup.spoken or s.setup.lent:
        return [
            Text(line, "notice" if line.startswith("The hard bot") else "")
            for line in found.lines()
            if line
        ]
    return found


def proof(s: Sitting, hand: str) -> list[Text]:
    assert s.record_path
    report, chapters = read_chapters(s.record_path)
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
    return [*(Text(line, "strong") for line in verdict), *map(Text, (*steps, fairness.LIMITS))]
