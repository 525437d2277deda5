"""A report as JSON, with enough in it to check the game in another language."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from protocol.fair.audit import Audit
from protocol.fair.findings import Finding, Verdict, worst
from protocol.fair.story import Attempt, Story


def game_json(
    audit: Audit | None, findings: Sequence[Finding], stories: Sequence[Story]
) -> dict[str, Any]:
    ledger = audit.ledger if audit else None
    verdicts: defaultdict[int | None, list[Verdict]] = defaultdict(list)
    seals = dict(enumerate(ledger.seals if ledger else (), 1))
    for finding in findings:
        verdicts[finding.hand].append(finding.verdict)
    return {
        "verdict": worst(finding.verdict for finding in findings),
        "findings": [msgspec.structs.asdict(finding) for finding in findings],
        "game": ledger and ledger.id.hex(),
        "seal": ledger and ledger.seal,
        "host_key": ledger and ledger.start.host_key.hex(),
        "rules": ledger and ledger.rules.settings(),
        "names": ledger.names if ledger else [],
        "owner": audit and audit.owner,
        "winner": ledger and ledger.game.winner,
        "ended_early": bool(ledger and ledger.abandoned),
        "debts": {str(s): f"{d:f}" for s, d in ledger.game.debts().items()} if ledger else {},
        "hands": [_hand(s, worst(verdicts[s.number]), seals.get(s.number)) for s in stories],
    }


def _hand(story: Story, verdict: Verdict, seal: str | None) -> dict[str, Any]:
    outcome = story.outcome
    scores, owed = outcome.rows() if outcome else ((), (0,) * len(story.seats))
    return {
        "hand": story.number,
        "verdict": verdict,
        "seal": seal,
        "seats": list(story.seats),
        "dealer": story.dealer,
        **_attempt(story.attempt),
        "deck": [str(card) for card in story.deck],
        "moves": [
            {
                "seat": step.seat,
                "move": step.move.kind,
                "card": step.card and str(step.card),
                "stand_in": step.imposed,
            }
            for step in story.steps
        ],
        "ending": outcome.ending if outcome else "abandoned",
        "scores": list(scores),
        "owed": list(owed),
        "won": list(outcome.won) if outcome else [],
        "left": list(story.left),
        "voided": [{**_attempt(void), "missing": list(void.missing)} for void in story.voided],
    }


def _attempt(attempt: Attempt) -> dict[str, Any]:
    return {
        "attempt": attempt.number,
        "host_commitment": attempt.host_commitment.hex(),
        "host_seed": _hex(attempt.host_seed),
        "contributions": [
            {"seat": seat, "commitment": promised.hex(), "seed": _hex(attempt.seeds.get(seat))}
            for seat, promised in attempt.commitments.items()
        ],
    }


def _hex(data: bytes | None) -> str | None:
    return None if data is None else data.hex()
