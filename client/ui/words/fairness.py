"""Explains whether a game was fair, in words for someone who has never heard of a hash."""

import contextlib
import datetime
from collections.abc import Iterator, Sequence

from client.storage.summary import Summary
from client.ui.words.money import tell_debts
from client.ui.words.voice import symbols
from protocol.fair.audit import Audit
from protocol.fair.findings import Finding, worst
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import deck_key
from protocol.fair.story import Story
from protocol.game.hand import HAND_SIZE, Hand
from protocol.support.text import called, counted, listed

WHAT_IS_NOT_PROVEN = (
    "It can't show that the host didn't look at the cards, or that players didn't help each other."
)
"""This sentence follows a claim of fairness, to say what the proof does not cover."""

UNPROVEN_IS_USUAL = "That is normal after a pause or a lost connection, and accuses nobody."
WHY_COMPARE_SEALS = (
    "Compare it with a neighbour's. If they match, the host showed you both the same game."
)
WHY_COMPARE_LOBBY_SEALS = (
    "Compare it with the host's. If they match, you are at their table and not at a copy of it."
)

SAME_HOST_KEY = (
    "Another of these records is from the same table, but of a different game. That is normal "
    "after a rematch. If you were playing at the same time, the host showed you different games."
)

_SEALS_PER_ROW = 2
_CARDS_PER_ROW = 13


def date_and_time(timestamp: int) -> str:
    """Give a Unix time as a local date and time. The year is left out if it is this year."""
    epoch = datetime.datetime.fromtimestamp(0, datetime.UTC)
    moment = epoch + datetime.timedelta(seconds=timestamp)
    with contextlib.suppress(OSError, OverflowError):  # Windows can't convert times around 1970.
        moment = moment.astimezone()
    year = "" if moment.year == datetime.date.today().year else f" {moment.year}"
    return f"{moment.day} {moment:%B}{year}, {moment:%H:%M}"


def list_players(ledger: Ledger, you: int | None = None) -> str:
    """List a game's players, marking the host and the reader: 'Ann (host), Ben (you), Cy'."""
    players = []
    for seat in range(len(ledger.names)):
        marks = []
        if seat == ledger.start.host_seat:
            marks.append("host")
        if seat == you:
            marks.append("you")
        name = ledger.called[seat]
        players.append(f"{name} ({', '.join(marks)})" if marks else name)
    return ", ".join(players)


def headline(audit: Audit | None, findings: Sequence[Finding]) -> str:
    """Give a game's verdict in one sentence. `audit` is None if the record could not be read."""
    verdict = worst(finding.verdict for finding in findings)
    if verdict == "broken":
        if any(finding.blames == "host" for finding in findings):
            return "BROKEN: the host's computer did not play fair, by a fault or on purpose."
        return "BROKEN: this file was changed or damaged after the game."
    if audit is None:
        return "UNPROVEN: there is too little here to check, but nothing was found wrong."
    if verdict == "fair":
        return _fair_headline(audit.fair_hands)
    return _unproven_headline(audit, findings)


def tell_verdict(audit: Audit, findings: Sequence[Finding]) -> Iterator[str]:
    """Yield the headline and, if that is UNPROVEN, a reassurance about what it means."""
    yield headline(audit, findings)
    if worst(finding.verdict for finding in findings) == "unproven":
        yield UNPROVEN_IS_USUAL


def _fair_headline(fair_hands: int) -> str:
    if fair_hands == 0:
        return "FAIR: no hand was played."
    if fair_hands == 1:
        return "FAIR: the one hand is proven fair."
    if fair_hands == 2:
        return "FAIR: both hands are proven fair."
    return f"FAIR: all {fair_hands} hands are proven fair."


def _unproven_headline(audit: Audit, findings: Sequence[Finding]) -> str:
    if _only_lacks_its_end(audit, findings):
        stops = "UNPROVEN so far, only because the record stops before the end of the game."
        return f"{stops} Every finished hand is proven fair." if audit.fair_hands else stops
    if not audit.fair_hands:
        return "UNPROVEN: no hand could be fully checked, but nothing was found wrong."
    revealed = set(range(1, audit.revealed + 1))
    doubted = {finding.hand for finding in findings if finding.hand}
    hands = counted(len(revealed | doubted), "hand")
    verb = "is" if audit.fair_hands == 1 else "are"
    share = f"{audit.fair_hands} of {hands} {verb} proven fair"
    return f"UNPROVEN in part: {share}, and nothing was found wrong."


def _only_lacks_its_end(audit: Audit, findings: Sequence[Finding]) -> bool:
    """Whether the one finding is that the record ends early, which the audit always reports."""
    ledger = audit.ledger
    ends_early = ledger.phase != "ended" and audit.owner not in ledger.game.gone
    return ends_early and len(findings) == 1


def tell_finding(finding: Finding) -> str:
    """Say where in the game the audit found a fault, and what the fault is."""
    where = f"hand {finding.hand}" if finding.hand else "the game"
    return f"{where}: {finding.cause}"


def tell_doubt(finding: Finding) -> str:
    """Break the news that something will stay unproven, without making it sound like a charge."""
    what = f"Hand {finding.hand}" if finding.hand else "This game"
    return f"{what} can't be fully checked: {finding.cause}."


def tell_seal(seal: str, *, in_lobby: bool = False) -> list[str]:
    """Give a seal on a line of its own, and then say what it is for."""
    return [f"Seal {seal}", WHY_COMPARE_LOBBY_SEALS if in_lobby else WHY_COMPARE_SEALS]


def badge(audit: Audit) -> tuple[str, str]:
    """Give the verdict so far for a title bar, in a long and a short wording."""
    fair = audit.fair_hands
    if audit.broken:
        return "✗ BROKEN", "BROKEN"
    if audit.findings and fair < audit.revealed:
        hands = counted(audit.revealed, "hand")
        return f"{fair} of {hands} proven fair", f"{fair}/{audit.revealed}"
    if audit.findings:  # A share such as "1 of 1" would hide a hand that was never revealed.
        return "not fully checked", ""
    if fair:
        return f"✓ {counted(fair, 'hand')} fair", f"✓{fair}"
    return "", ""


def tell_summary(summary: Summary, *, with_verdict: bool = True) -> str:
    """Describe a past game in one line of a list: when it was, who played and how it ended."""
    names = [called(seat.name) for seat in summary.seats]
    result: str = summary.ending
    if summary.winner is not None:
        result = f"{names[summary.winner]} won"
    elif summary.ending == "finished":
        result = "no winner"
    elif summary.deck_was_open:
        result += ", after the host had seen the deck"
    columns = [date_and_time(summary.time), ", ".join(names), result]
    if with_verdict:
        columns.append(summary.verdict)
    return "   ".join(columns)


def tell_run(games: int) -> str:
    """Warn of a run: games at one table, each begun before the last had finished."""
    return (
        f"At this table {games} games were begun in a row, each before you had seen the last one "
        "end. A host who does that on purpose could keep starting again until they like the deck."
    )


def seals(ledger: Ledger) -> Iterator[str]:
    """Yield a table of every hand's seal.

    With the table, two people who left at different times can compare the last hand that both saw.
    """
    if ledger.seals:
        yield "The seal of each hand:"
    cells = [f"{hand:>5}  {seal}" for hand, seal in enumerate(ledger.seals, start=1)]
    for first in range(0, len(cells), _SEALS_PER_ROW):
        yield "".join(cells[first : first + _SEALS_PER_ROW])


def remarks(audit: Audit) -> Iterator[str]:
    """Yield what a player should know about a game, whatever its verdict."""
    ledger = audit.ledger
    game = ledger.game
    for seat, moves in sorted(audit.imposed.items()):
        yield f"The host's computer made {counted(moves, 'move')} for {ledger.called[seat]}."
    for seat, departure in game.departed.items():
        if departure == "left":
            yield f"{ledger.called[seat]} left."
        elif seat in ledger.signers:
            yield f"{ledger.called[seat]} was removed by the host."
        else:
            yield f"{ledger.called[seat]} declined or was removed."
    if ledger.abandoned:
        yield "The host ended the game early, with no winner."
    elif ledger.phase == "ended" and game.winner is not None:
        yield f"{ledger.called[game.winner]} won."
        if not audit.broken:
            yield from tell_debts(ledger)
    yield from _shuffles_taken_on_trust(audit)


def _shuffles_taken_on_trust(audit: Audit) -> Iterator[str]:
    """Yield a warning if there were shuffles in which the record's owner took no part."""
    if audit.owner is None:
        yield (
            "This record was kept by someone who did not play, and so did not help to shuffle. "
            "The shuffles were fair as long as at least one player was honest."
        )
        return
    last_hand = audit.ledger.game.gone.get(audit.owner)
    if last_hand is not None and audit.revealed > last_hand:
        owner = audit.ledger.called[audit.owner]
        yield (
            f"{owner} was not dealt in after hand {last_hand}. The later hands "
            "were checked too. Their shuffles were fair as long as one player in them was honest."
        )


def proof(audit: Audit, story: Story) -> Iterator[str]:
    """Yield one hand's proof, step by step. Indented lines are figures, and must not be wrapped."""
    ledger = audit.ledger
    attempt = story.attempt
    yield from _proof_in_short(audit, story)
    for given_up in story.voided:
        missing = ledger.who(given_up.missing)
        yield f"Shuffle {given_up.number} was given up, as no secret number came from {missing}."

    yield "1. Everyone picked a secret number and showed its fingerprint, which fits no other."
    yield f"   {attempt.host_commitment.hex()} the host"
    for seat, commitment in attempt.commitments.items():
        yield f"   {commitment.hex()} {ledger.called[seat]}"
    if not story.deck or not attempt.host_seed or story.dealer is None:
        yield "The deck was never shown, or did not pass the check, so the proof stops here."
        return

    yield "2. Then the numbers were shown, the host's after the hand. Each fits its fingerprint."
    yield f"   {attempt.host_seed.hex()} the host"
    for seat, seed in attempt.seeds.items():
        yield f"   {seed.hex()} {ledger.called[seat]}"

    yield "3. Mixed together they make one number, which nobody could foresee."
    key = deck_key(ledger.id, story.number, attempt.number, attempt.host_seed, attempt.seeds)
    yield f"   {key.hex()}"

    yield "4. That number shuffles the deck into this order."
    for first in range(0, len(story.deck), _CARDS_PER_ROW):
        row = " ".join(map(symbols, story.deck[first : first + _CARDS_PER_ROW]))
        yield f"   {first + 1:>3}  {row}"

    yield f"5. {ledger.called[story.dealer]} dealt from the front, starting on their left."
    dealt = Hand.deal(ledger.rules, story.seats, story.dealer, story.deck)
    yield from _where_the_cards_went(audit, story, dealt)

    yield f"6. All {counted(len(story.steps), 'move')} were checked against this deck."


def _proof_in_short(audit: Audit, story: Story) -> Iterator[str]:
    """Tell what the steps of a proof come to, if this is a fair hand that the reader played."""
    is_in_doubt = audit.broken or any(finding.hand == story.number for finding in audit.findings)
    if is_in_doubt or not story.deck or audit.owner not in story.noted_cards:
        return
    dealt = listed(map(symbols, story.noted_cards[audit.owner]))
    draws = [step for step in story.steps if step.seat == audit.owner and step.move.kind == "draw"]
    drawn = listed(symbols(step.card) for step in draws if step.card)
    yield f"You were dealt {dealt}, and drew {drawn}." if drawn else f"You were dealt {dealt}."
    yield (
        "Nobody could have chosen those cards, not even the host. The shuffle came from secret "
        "numbers, one from each computer. Yours kept its number hidden until the others could no "
        "longer change theirs, so none of them knew how the deck would turn out."
    )
    yield "This check has just shuffled again with those numbers, and got the very same cards."
    yield "Here is each step, for anyone who wants to check it."


def _where_the_cards_went(audit: Audit, story: Story, dealt: Hand) -> Iterator[str]:
    """Yield who got the card at each position of the deck, counting from 1."""
    players = len(story.seats)
    left_of_dealer = story.seats.index(dealt.dealer) + 1
    for turn in range(players):
        seat = story.seats[(left_of_dealer + turn) % players]
        positions = listed(turn + 1 + round_ * players for round_ in range(HAND_SIZE))
        cards = " ".join(map(symbols, dealt.cards[seat]))
        yours = ": the very cards that you were given" if seat in story.noted_cards else ""
        yield f"   {audit.ledger.called[seat]} got cards {positions}, {cards}{yours}"

    turned_up = HAND_SIZE * players + 1
    yield f"   Card {turned_up}, {symbols(dealt.first_discard)}, was turned up"
    draws = [step for step in story.steps if step.move.kind == "draw"]
    for position, step in enumerate(draws, start=turned_up + 1):
        if step.seat == audit.owner and step.card:
            yield f"   You drew card {position}, {symbols(step.card)}"
