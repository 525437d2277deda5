"""Finding who lied in a hand with a shared deal, once the seeds are revealed.

A lying seat can learn cards in the middle of a hand, for example by copying someone's card into its
own place as it shuffles. But then no seed explains what it signed. So a hand counts only if all its
seeds were revealed and nobody lied, and such a hand can't have been spied on.

An honest seat must never be blamed, which sets the order:

1. A key, a shuffle and a share each follow from the one seat's seed and from what that seat was
   shown. So they are judged for every seat whose seed came, whatever the others did.
2. A false share opens as the wrong card, and its victim goes on to play cards that it does not
   really hold. So the play is judged only if every seed came and step 1 found nothing. Even then
   only the first false move is blamed, as nothing after it has a meaning.
3. A complaint is false only if there was no other lie at all.
"""

from collections.abc import Mapping

from protocol.fair.shared import arithmetic
from protocol.fair.shared.arithmetic import Nonsense, Secrets
from protocol.fair.shared.attempt import SharedAttempt
from protocol.fair.shared.entries import HAS_31, HAS_NO_31
from protocol.fair.story import Story
from protocol.game.cards import Card
from protocol.game.hand import Hand
from protocol.game.moves import IllegalMove
from protocol.game.rules import Rules
from protocol.game.score import THIRTY_ONE, score

_FALSE_31 = "said that it had 31 when it had not"
_HIDDEN_31 = "hid that it had 31"


def find_lies(
    story: Story, attempt: SharedAttempt, secrets: Mapping[int, Secrets], rules: Rules
) -> dict[int, str]:
    """Return what each proven liar did. `secrets` has the seats whose seeds were revealed."""
    lies = {}
    for seat in secrets:
        if lie := _lie_in_the_arithmetic(attempt, seat, secrets[seat]):
            lies[seat] = lie
    if lies or len(secrets) < len(attempt.seats):
        return lies
    if attempt.looks:
        lies = _lies_in_the_play(story, attempt, true_deck(attempt, secrets), rules)
    if not lies and attempt.complainer is not None:
        return {attempt.complainer: "complained when nothing was wrong"}
    return lies


def true_deck(attempt: SharedAttempt, secrets: Mapping[int, Secrets]) -> list[Card]:
    """The deck that the seats' shuffles make, one after another."""
    shufflers = [secrets[seat] for seat in attempt.seats]
    return [attempt.pack[card] for card in arithmetic.final_order(len(attempt.pack), shufflers)]


def _lie_in_the_arithmetic(attempt: SharedAttempt, seat: int, secrets: Secrets) -> str | None:
    if attempt.commitments[seat] != secrets.key():
        return "did not keep to the secret number that it had picked"
    if not _shuffled_truly(attempt, seat, secrets):
        return "tampered with the deck as it shuffled"
    if not _shared_truly(attempt, seat, secrets):
        return "cheated as it helped to open a card"
    return None


def _shuffled_truly(attempt: SharedAttempt, seat: int, secrets: Secrets) -> bool:
    after_this_seat = attempt.seats.index(seat) + 1
    if after_this_seat >= len(attempt.decks):
        return True  # The hand stopped before this seat had shuffled.
    try:
        return attempt.decks[after_this_seat] == attempt.shuffle_by(seat, secrets)
    except Nonsense:  # An honest seat would have complained about what it was handed.
        return False


def _shared_truly(attempt: SharedAttempt, seat: int, secrets: Secrets) -> bool:
    try:
        return all(
            shares[seat] == arithmetic.share(attempt.decks[-1], place, secrets)
            for place, shares in attempt.shares.items()
            if seat in shares
        )
    except Nonsense:
        return False


def _lies_in_the_play(
    story: Story, attempt: SharedAttempt, deck: list[Card], rules: Rules
) -> dict[int, str]:
    """Play the hand again with every card known, and judge what nobody could check at the time."""
    assert attempt.dealer is not None
    hand = Hand.deal(rules, attempt.seats, attempt.dealer, deck)
    lies = {}
    for seat, said in attempt.looks.items():
        has_31 = score(hand.cards[seat], rules) == THIRTY_ONE
        if said != (HAS_31 if has_31 else HAS_NO_31):
            lies[seat] = _HIDDEN_31 if has_31 else _FALSE_31
    if lies:
        return lies

    for number, step in enumerate(story.steps, start=1):
        if step.move.card and step.move.card not in hand.cards[step.seat]:
            return {step.seat: "discarded a card that it did not hold"}
        try:
            hand.play(step.seat, step.move)
        except IllegalMove:
            return {step.seat: f'chose "{step.move}" against the house rules'}
        has_31 = hand.ending == "thirty-one"
        said_so = attempt.last_discard_made_31 and number == len(story.steps)
        if has_31 != said_so:
            return {step.seat: _HIDDEN_31 if has_31 else _FALSE_31}
    return {}
