"""Fit the `hard` bot's model: `python -m tests.tools.fit [--deck 32]`.

It watches `normal` and `easy` play with every card face up, counts how their turns go, and fits
two softmax regressions from the public clues about a seat to its score and to its suit. It
takes about five minutes and 1.5 GB of memory, and always plays the same hands.
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import msgspec

from client.bots import easy, normal
from client.bots.hard.clues import occasion, score_clues, suit_clues, turns_by_seat
from client.bots.hard.model import MODEL_FILES, SCORES, Model, Step, added, chances
from protocol.game.cards import SUITS, Card, Suit, pack_for
from protocol.game.game import Game
from protocol.game.hand import Hand, left_of
from protocol.game.moves import KNOCK
from protocol.game.rules import Rules
from protocol.game.score import counting, score
from protocol.game.view import View, view_of
from thirtyone_net.arena.games import deal

HANDS = 80_000
SEATS = (2, 2, 2, 3, 3, 4, 4, 6)
# Some `easy` among the teachers keeps `hard` from being sure that everyone plays like `normal`.
TEACHERS = [normal.choose] * 7 + [easy.choose]
RULES = [Rules.preset("standard")] * 13 + [
    Rules.preset("markers"),
    Rules(first_turn_knock="forbidden"),
    Rules(knock_minimum=28),
]
RARE = 30
"""A clue seen fewer times than this gets no weight."""
PACE = 0.25
"""AdaGrad's learning rate."""


class Notes:
    """What the teachers were seen to do."""

    def __init__(self) -> None:
        self.scores: list[tuple[tuple[str, ...], int]] = []
        self.suits: list[tuple[list[list[str]], int]] = []
        self.knocks: defaultdict[str, Counter[tuple[int, bool]]] = defaultdict(Counter)
        self.steps: defaultdict[int | None, Counter[tuple[int, int]]] = defaultdict(Counter)
        """By the points of the top discard if it was of the seat's suit, else None."""
        self.throws: Counter[tuple[bool, int]] = Counter()

    def watch_hand(self, chance: Random, deck: int) -> None:
        game = Game(chance.choice(RULES).changed({"deck": deck}), chance.choice(SEATS))
        hand = deal(game, chance)
        teachers = [chance.choice(TEACHERS) for _ in hand.seats]
        while not hand.ending:
            seat = hand.to_move
            view, legal_moves = view_of(game, hand, seat), hand.legal_moves(seat)
            self._read(view, hand, left_of(seat, hand.seats))
            move = teachers[seat](view, legal_moves)
            if KNOCK in legal_moves:
                held = int(score(view.cards, view.rules))
                self.knocks[occasion(view, view.turns)][held, move == KNOCK] += 1
            hand.play(seat, move)
            if hand.picked_up:
                hand.play(seat, teachers[seat](view_of(game, hand, seat), hand.legal_moves(seat)))
                self._note_turn(view, hand.cards[seat], hand.discards[-1])

    def _read(self, view: View, hand: Hand, seat: int) -> None:
        turns, cards = turns_by_seat(view)[seat], hand.cards[seat]
        self.scores.append((score_clues(view, seat, turns), int(score(cards, view.rules))))
        self.suits.append((suit_clues(view, seat, turns), SUITS.index(suit_of(cards))))

    def _note_turn(self, view: View, kept: Sequence[Card], threw: Card) -> None:
        suit, top = suit_of(view.cards), view.discards[-1]
        step = int(score(view.cards, view.rules)), int(score(kept, view.rules))
        self.steps[top.points if top.suit == suit else None][step] += 1
        self.throws[threw.suit == suit, threw.points] += 1


def suit_of(cards: Sequence[Card]) -> Suit:
    return counting(cards, Rules(three_of_a_kind="off"))[0].suit


def fit_scores(samples: Sequence[tuple[tuple[str, ...], int]]) -> dict[str, list[float]]:
    """One pass of AdaGrad, as there are far more samples than weights."""
    seen = Counter(clue for clues, _ in samples for clue in clues)
    weights = {clue: [0.0] * SCORES for clue in sorted(seen) if seen[clue] >= RARE}
    effort = {clue: [0.05] * SCORES for clue in weights}
    for clues, held in samples:
        known = [clue for clue in clues if clue in weights]
        if not known:
            continue
        errors = chances(added(weights[clue] for clue in known))
        errors[held] -= 1
        for index, error in enumerate(errors):
            if abs(error) > 1e-4:
                for clue in known:
                    effort[clue][index] += error * error
                    weights[clue][index] -= PACE * error / math.sqrt(effort[clue][index])
    return {clue: [round(weight, 2) for weight in row] for clue, row in weights.items()}


def fit_suits(samples: Sequence[tuple[list[list[str]], int]]) -> dict[str, float]:
    weights: defaultdict[str, float] = defaultdict(float)
    effort: defaultdict[str, float] = defaultdict(lambda: 1.0)
    for by_suit, collected in samples:
        errors = chances(sum(weights[clue] for clue in clues) for clues in by_suit)
        errors[collected] -= 1
        for clues, error in zip(by_suit, errors, strict=True):
            for clue in clues:
                effort[clue] += error * error
                weights[clue] -= PACE * error / math.sqrt(effort[clue])
    return {clue: round(weights[clue], 2) for clue in sorted(weights)}


def knock_chances(counts: Counter[tuple[int, bool]]) -> list[float]:
    """A score that was never held borrows from the one below it."""
    row = [0.0]
    for held in range(1, SCORES):
        knocks, passes = counts[held, True], counts[held, False]
        row.append(round((knocks + row[-1]) / (knocks + passes + 1), 3))
    return row


def step_chances(counts: Counter[tuple[int, int]]) -> Step:
    """A score that was never held stays as it is."""
    rows = [[counts[old, new] + (old == new) for new in range(SCORES)] for old in range(SCORES)]
    return [[round(count / sum(row), 4) for count in row] for row in rows]


def mean_gain(counts: Counter[tuple[int, int]]) -> float:
    return sum((new - old) * count for (old, new), count in counts.items()) / counts.total()


def fit(hands: int, deck: int) -> Model:
    notes, chance = Notes(), Random("fit")
    for _ in range(hands):
        notes.watch_hand(chance, deck)
    copies = Counter(card.points for card in pack_for(1, deck) if card.suit == SUITS[0])
    all_points = sorted(copies)
    helps = {p: mean_gain(notes.steps[p]) - mean_gain(notes.steps[None]) for p in all_points}

    def throws(in_suit: bool, suits: int) -> dict[int, float]:
        total = notes.throws.total() * suits
        return {p: round(notes.throws[in_suit, p] / copies[p] / total, 5) for p in all_points}

    return Model(
        score_weights=fit_scores(notes.scores),
        suit_weights=fit_suits(notes.suits),
        knocks={when: knock_chances(notes.knocks[when]) for when in sorted(notes.knocks)},
        usual_turn=step_chances(sum(notes.steps.values(), Counter())),
        starved_turn=step_chances(notes.steps[None]),
        fed_turn=step_chances(notes.steps[10]),
        feeds={points: round(helps[points] / helps[10], 2) for points in all_points},
        throws_in_suit=throws(True, 1),
        throws_off_suit=throws(False, len(SUITS) - 1),
    )


def as_json(fitted: Model) -> str:
    """With a row to a line, so that a new fit makes a diff that can be read."""
    return "{" + ",\n".join(_tables(fitted)) + "}\n"


def _tables(fitted: Model) -> Iterator[str]:
    for name, table in msgspec.to_builtins(fitted).items():
        if isinstance(table, dict):
            rows = [f'"{key}":{_compact(row)}' for key, row in table.items()]
            yield f'"{name}":{{\n' + ",\n".join(rows) + "}"
        else:
            yield f'"{name}":[\n' + ",\n".join(map(_compact, table)) + "]"


def _compact(row: object) -> str:
    return json.dumps(row, separators=(",", ":"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS)
    parser.add_argument("--to", type=Path)
    parser.add_argument("--deck", type=int, choices=MODEL_FILES, default=52)
    args = parser.parse_args()
    (args.to or MODEL_FILES[args.deck]).write_text(
        as_json(fit(args.hands, args.deck)), newline="\n"
    )


if __name__ == "__main__":
    main()
