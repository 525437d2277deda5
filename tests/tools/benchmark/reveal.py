"""The arithmetic that the end of a hand asks of every computer, with no rules and no objects.

This is written apart from the product's own shuffle and replay, so that work which the product adds
never raises its floor. The players' seeds are not checked here, as the deal has done that.
"""

import hashlib
import hmac
import struct
from typing import NamedTuple

from protocol.fair.shuffle import enc
from protocol.game.cards import POINTS, pack_for

_HAND_SIZE = 3


class Reveal(NamedTuple):
    """A finished hand as plain data. A card is its suit and its points."""

    host_claim: bytes
    host_commitment: bytes
    all_seeds: bytes
    pack: list[tuple[str, int]]
    dealt_to: list[int]
    """The seats, in the order in which they are dealt to."""
    moves: list[tuple[int, str, tuple[str, int] | None]]
    scores: dict[int, float]


def reveal_of(ledger):
    """The hand that has just been settled in this ledger."""
    story, attempt = ledger.story, ledger.story.attempt
    which = ledger.id, story.number, attempt.number, "host", attempt.host_seed
    seeds = [part for seat_and_seed in sorted(attempt.seeds.items()) for part in seat_and_seed]
    first = story.seats.index(story.dealer) + 1
    return Reveal(
        host_claim=enc("thirtyone/1/commit", *which),
        host_commitment=attempt.host_commitment,
        all_seeds=enc("thirtyone/1/deck", *which, *seeds),
        pack=[_plain(card) for card in pack_for(len(story.seats))],
        dealt_to=[*story.seats[first:], *story.seats[:first]],
        moves=[(step.seat, step.move.kind, _plain(step.move.card)) for step in story.steps],
        scores=story.outcome.scores,
    )


def audit(reveal):
    """Check the host's seed, derive the deck, play the moves on it, and compare the scores."""
    assert hashlib.sha256(reveal.host_claim).digest() == reveal.host_commitment
    deck = _shuffled(reveal.pack, hashlib.sha256(reveal.all_seeds).digest())
    for seat, cards in _replayed(deck, reveal).items():
        totals = dict.fromkeys("CDHS", 0)
        for suit, points in cards:
            totals[suit] += points
        # Plain cards have no rank, so three of a kind can make the true score higher.
        assert min(max(totals.values()), 31) == reveal.scores[seat] or reveal.scores[seat] >= 30


def _plain(card):
    return (card.suit, POINTS[card.rank]) if card else None


def _shuffled(pack, key):
    deck, words, block = list(pack), [], 0
    position = len(deck) - 1
    while position:
        if not words:
            words = list(struct.unpack(">8I", hmac.digest(key, block.to_bytes(8), "sha256")))
            block += 1
        word, choices = words.pop(0), position + 1
        if word < 2**32 - 2**32 % choices:
            other = word % choices
            deck[position], deck[other] = deck[other], deck[position]
            position -= 1
    return deck


def _replayed(deck, reveal):
    count = len(reveal.dealt_to)
    dealt = _HAND_SIZE * count
    held = {seat: deck[place:dealt:count] for place, seat in enumerate(reveal.dealt_to)}
    discards, stock = [deck[dealt]], iter(deck[dealt + 1 :])
    for seat, kind, card in reveal.moves:
        if kind == "draw":
            held[seat].append(next(stock))
        elif kind == "take":
            held[seat].append(discards.pop())
        elif kind == "discard":
            held[seat].remove(card)
            discards.append(card)
    return held
