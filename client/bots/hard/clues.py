"""What a seat has given away in this hand, as short phrases.

The weights in model.json are filed under these phrases, so a change here needs a new fit.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from protocol.game.cards import SUITS, Card, Suit, decks_for
from protocol.game.view import View

_RECALLED = 5
"""Turns further back say little about a hand, and reading them would be unbounded work."""
_HIGH_MINIMUM = 25
"""From this `knock-minimum` up, not knocking says little."""


class Turn(NamedTuple):
    """A pick-up and the discard that followed it."""

    offered: Card
    took: bool
    threw: Card


def turns_by_seat(view: View) -> defaultdict[int, list[Turn]]:
    turns: defaultdict[int, list[Turn]] = defaultdict(list)
    top, took = view.first_discard, False
    for seat, kind, card in view.history:
        if kind == "discard" and card:
            turns[seat].append(Turn(top, took, card))
            top = card
        took = kind == "take"
    return turns


def occasion(view: View, turns: int) -> str:
    """What a seat weighs when it thinks of knocking: the size of the table, and how late it is."""
    return f"{min(len(view.seats), 4)} seats, turn {min(turns, _RECALLED)}"


def score_clues(view: View, seat: int, turns: Sequence[Turn]) -> tuple[str, ...]:
    """What bears on the score that `seat` holds now."""
    shown = view.shown[seat]
    suit = max(SUITS, key=lambda suit: shown_points(shown, suit)) if shown else None
    suited = sum(card.suit == suit for card in shown)
    held_back = view.rules.knock_minimum >= _HIGH_MINIMUM
    waited = "could not knock" if held_back else "played on"
    clues = [
        f"{occasion(view, len(turns))}, {'knocked' if seat == view.knocker else waited}",
        f"shows {suited} worth {shown_points(shown, suit)}",
        f"shows {suited} of {len(shown)} at turn {min(len(turns), _RECALLED)}",
    ]
    if len(turns) == 1 and view.rules.first_turn_knock == "forbidden":
        clues.append("could not knock at first")
    for when, (offered, took, threw) in _recent(turns):
        # A card thrown from the suit that it collects was the worst of four in that suit.
        kept = f"{threw.points} {'in' if threw.suit == suit else 'off'} suit"
        clues.append(f"{when} {'took' if took else 'drew'}, threw {kept}, showing {suited}")
        if took:
            clues.append(f"{when} took {offered.points}, showing {suited}")
        elif offered.suit == suit:
            clues.append(f"{when} passed {offered.points} in suit")
        else:
            clues.append(f"{when} passed {offered.points}")
    return tuple(clues)


def suit_clues(view: View, seat: int, turns: Sequence[Turn]) -> list[list[str]]:
    """For each of `SUITS`, what bears on whether `seat` collects it."""
    elsewhere = [*view.cards, *view.discards]
    elsewhere += (c for s, held in view.shown.items() if s not in (seat, view.seat) for c in held)
    decks = decks_for(len(view.seats), view.rules.deck)
    clues = {
        suit: [
            f"shows {sum(card.suit == suit for card in view.shown[seat])}",
            f"{shown_points(elsewhere, suit) // (10 * decks)} tens elsewhere",
        ]
        for suit in SUITS
    }
    for when, (offered, took, threw) in _recent(turns):
        clues[offered.suit].append(f"{when} {'took' if took else 'passed'} {offered.points}")
        clues[threw.suit].append(f"{when} {'took' if took else 'drew'}, threw {threw.points}")
    return list(clues.values())


def shown_points(cards: Sequence[Card], suit: Suit | None) -> int:
    return sum(card.points for card in cards if card.suit == suit)


def _recent(turns: Sequence[Turn]) -> list[tuple[str, Turn]]:
    latest_first = turns[: -_RECALLED - 1 : -1]
    return [("earlier" if age else "last", turn) for age, turn in enumerate(latest_first)]
