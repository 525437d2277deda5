"""The proof of a hand with a shared deal, in which no computer held the deck."""

from collections.abc import Iterator

from client.ui.words import proof
from protocol.fair.audit import Audit
from protocol.fair.story import Story


def shared_deal_proof(audit: Audit, story: Story) -> Iterator[str]:
    attempt = story.attempt
    if own_cards := proof.tell_own_cards(audit, story):
        yield own_cards
        yield (
            "Nobody chose those cards, and only the computer that played your seat could see them. "
            "Each player's computer put a lock of its own on every card, and shuffled them face "
            "down. For your cards the others took their locks off, but yours stayed on."
        )
        yield (
            "After the hand every computer showed its secret number. This check has just repeated "
            "each lock and each shuffle with those numbers. To peek, a computer would have had to "
            "do one of them differently, and none did."
        )
        yield proof.EACH_STEP
    for given_up in story.voided:
        out = audit.ledger.who(given_up.missing)
        yield f"Deal {given_up.number} was cancelled, and did not count. It put out {out}."

    yield "1. Each computer picked a secret number and showed the lock that it makes."
    yield from proof.figures_by_seat(audit, attempt.commitments)
    if not story.deck:
        yield proof.STOPS_HERE
        return

    yield "2. Each shuffled the locked cards in turn, and helped to open each card for its player."
    yield "3. After the hand the numbers were shown. They explain every lock, shuffle and opening."
    yield from proof.figures_by_seat(audit, attempt.seeds)

    yield "4. One after another, the shuffles put the deck into this order."
    yield from proof.deck_and_deal(audit, story)
