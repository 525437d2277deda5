"""Verdicts, for someone who has never heard of a hash."""

import contextlib
import datetime
from collections.abc import Iterator, Sequence

from client.storage.summary import Summary
from protocol.fair.audit import Audit
from protocol.fair.findings import Finding, worst
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import deck_key
from protocol.fair.story import Story
from protocol.game.hand import Hand
from protocol.support.text import called, counted, listed

LIMITS = (
    "It can't show that the host didn't look at the cards, or that players didn't help each other."
)


SAME_KEY = (
    "Another record has the same host key but is of another game. That is usual for a rematch; "
    "if you played them at the same time, you were told different stories."
)


def when(time: int) -> str:
    began = datetime.datetime.fromtimestamp(0, datetime.UTC) + datetime.timedelta(seconds=time)
    with contextlib.suppress(OSError, OverflowError):  # Windows can't convert times around 1970.
        began = began.astimezone()
    year = "" if began.year == datetime.date.today().year else f" {began.year}"
    return f"{began.day} {began:%B}{year}, {began:%H:%M}"


def cast(ledger: Ledger, you: int | None = None) -> str:
    def called(seat: int) -> str:
        notes = [
            word for word, who in (("host", ledger.start.host_seat), ("you", you)) if who == seat
        ]
        return ledger.called[seat] + (f" ({', '.join(notes)})" if notes else "")

    return ", ".join(map(called, range(len(ledger.names))))


def headline(audit: Audit | None, findings: Sequence[Finding]) -> str:
    verdict = worst(finding.verdict for finding in findings)
    if verdict == "broken":
        if any(finding.blames == "host" for finding in findings):
            return "BROKEN: the host signed something that is false."
        return "BROKEN: this file was changed or damaged after the game."
    if audit is None:
        return "UNPROVEN: there is too little here to check, and nothing false was found."
    fair = audit.fair_hands
    hands = len({*range(1, audit.revealed + 1), *(f.hand for f in findings if f.hand)})
    if verdict == "fair":
        proven = {
            0: "no hand was played",
            1: "the one hand is proven fair",
            2: "both hands are proven fair",
        }
        return f"FAIR: {proven.get(fair, f'all {fair} hands are proven fair')}."
    if not fair:
        return "UNPROVEN: no hand could be proven fair, but nothing false was found."
    share = f"{fair} of {counted(hands, 'hand')} {'is' if fair == 1 else 'are'} proven fair"
    return f"UNPROVEN in part: {share}, and nothing false was found."


def tell_finding(finding: Finding) -> str:
    where = f"hand {finding.hand}" if finding.hand else "the game"
    return f"{where}: {finding.cause}{' (signed by the host)' if finding.blames == 'host' else ''}"


def badge(audit: Audit) -> tuple[str, str]:
    """The verdict so far for a title bar, in a long and a short wording."""
    fair = audit.fair_hands
    if audit.broken:
        return "✗ BROKEN", "BROKEN"
    if audit.findings and audit.revealed:
        return f"{fair} of {audit.revealed} proven", f"{fair}/{audit.revealed}"
    if audit.findings:
        return "unproven", "?"
    return (f"✓ {counted(fair, 'hand')} fair", f"✓{fair}") if fair else ("", "")


def tell_summary(summary: Summary, *, verdict: bool = True) -> str:
    names = [called(seat.name) for seat in summary.seats]
    result: str = summary.ending
    if summary.winner is not None:
        result = f"{names[summary.winner]} won"
    elif summary.ending == "finished":
        result = "no winner"
    elif summary.deck_was_open:
        result += ", with a deck that the host knew"
    parts = when(summary.time), ", ".join(names), result, summary.verdict
    return "   ".join(parts if verdict else parts[:-1])


def tell_run(games: int) -> str:
    return (
        f"These {games} games came one after another at one table, which began the next while "
        "you had no finish to the last. A host who does that on purpose can pick among decks."
    )


def seals(ledger: Ledger) -> Iterator[str]:
    """So that two people who left at different times can compare the last hand that both saw."""
    if ledger.seals:
        yield "The seal of each hand:"
    for first in range(0, len(ledger.seals), 2):
        row = enumerate(ledger.seals[first : first + 2], first + 1)
        yield "".join(f"{hand:>5}  {seal}" for hand, seal in row)


def remarks(audit: Audit) -> Iterator[str]:
    """What a player should know about a game, whatever its verdict."""
    ledger, game = audit.ledger, audit.ledger.game
    for seat, moves in sorted(audit.imposed.items()):
        yield f"The host's stand-in made {counted(moves, 'move')} for {ledger.called[seat]}."
    for seat, how in game.departed.items():
        removed = "was removed by the host" if seat in ledger.signers else "declined or was removed"
        yield f"{ledger.called[seat]} {'left' if how == 'left' else removed}."
    if ledger.abandoned:
        yield "The host ended the game early, with no winner."
    elif ledger.phase == "ended" and game.winner is not None:
        yield f"{ledger.called[game.winner]} won."
    if audit.owner is None:
        yield "This record has no seat, so each shuffle rests on some player in it being honest."
    elif audit.owner in game.gone and audit.revealed > (last := game.gone[audit.owner]):
        yield (
            f"{ledger.called[audit.owner]} was not dealt in after hand {last}. The later hands "
            "were checked too, but their shuffles rest on some player in them being honest."
        )


def proof(audit: Audit, story: Story) -> Iterator[str]:
    """One hand's proof, step by step. Indented lines are figures."""
    names, attempt = audit.ledger.called, story.attempt
    for void in story.voided:
        missing = audit.ledger.who(void.missing)
        yield f"Attempt {void.number} was given up: no seed came from {missing}."
    yield "1. Each picked a secret number, a seed, and showed only its fingerprint, a commitment."
    yield f"   {attempt.host_commitment.hex()} the host"
    yield from (f"   {given.hex()} {names[seat]}" for seat, given in attempt.commitments.items())
    if not (story.deck and attempt.host_seed and story.dealer is not None):
        yield "The deck was never revealed, or is false, so the proof stops here."
        return
    yield "2. Then the seeds were shown, the host's after the hand. Each fits its commitment."
    yield f"   {attempt.host_seed.hex()} the host"
    yield from (f"   {seed.hex()} {names[seat]}" for seat, seed in attempt.seeds.items())
    yield "3. Mixed together they give one key, which none of them could foresee."
    key = deck_key(audit.ledger.id, story.number, attempt.number, attempt.host_seed, attempt.seeds)
    yield f"   {key.hex()}"
    yield "4. The key shuffles the deck into this order."
    for start in range(0, len(story.deck), 13):
        yield f"   {start + 1:>3}  {' '.join(map(str, story.deck[start : start + 13]))}"
    yield f"5. {names[story.dealer]} dealt from the front, starting on their left."
    yield from _dealt(
        audit, story, Hand.deal(audit.ledger.rules, story.seats, story.dealer, story.deck)
    )
    yield f"6. All {counted(len(story.steps), 'move')} were checked against this deck."


def _dealt(audit: Audit, story: Story, hand: Hand) -> Iterator[str]:
    count, first = len(story.seats), story.seats.index(hand.dealer) + 1
    for place in range(count):
        seat = story.seats[(first + place) % count]
        places = listed(place + 1 + lap * count for lap in range(3))
        mine = ": the very cards that you were given" if seat in story.told else ""
        cards = " ".join(map(str, hand.cards[seat]))
        yield f"   {audit.ledger.called[seat]} got cards {places}, {cards}{mine}"
    yield f"   Card {3 * count + 1}, {hand.first_discard}, was turned up"
    draws = (step for step in story.steps if step.move.kind == "draw")
    for place, step in enumerate(draws, start=3 * count + 2):
        if step.seat == audit.owner:
            yield f"   You drew card {place}, {step.card}"
