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
from client.bots.hard.clues import exchanges_by_seat, occasion, score_clues, suit_clues
from client.bots.hard.model import (
    MODEL_FILES,
    SCORE_COUNT,
    Model,
    Transitions,
    column_sums,
    softmax,
)
from protocol.game.cards import SUITS, Card, Suit, pack_for
from protocol.game.game import Game
from protocol.game.hand import Hand, left_of
from protocol.game.moves import KNOCK
from protocol.game.rules import Rules
from protocol.game.score import counting, score
from protocol.game.view import View, view_of
from thirtyone_net.arena.games import deal

HANDS = 80_000

# Each hand picks from these three at random, so a repeated item is picked more often.
SEAT_COUNTS = (2, 2, 2, 3, 3, 4, 4, 6)
# Some `easy` among the teachers keeps `hard` from being sure that everyone plays like `normal`.
TEACHERS = [normal.choose] * 7 + [easy.choose]
RULES = [Rules.preset("standard")] * 13 + [
    Rules.preset("markers"),
    Rules(first_turn_knock="forbidden"),
    Rules(knock_minimum=28),
]

FEWEST_SIGHTINGS = 30
"""A clue to the score that was seen fewer times than this gets no weight."""
LEARNING_RATE = 0.25
"""Both regressions use AdaGrad, which divides this by the root of a weight's squared errors."""
NEGLIGIBLE_ERROR = 1e-4

ScoreSample = tuple[tuple[str, ...], int]
"""The clues to a seat's score, and the score that the seat really held."""
SuitSample = tuple[list[list[str]], int]
"""The clues for each suit, and the index of the suit that the seat really collected."""


class Observations:
    """What the teachers were seen to do."""

    def __init__(self) -> None:
        self.scores: list[ScoreSample] = []
        self.suits: list[SuitSample] = []
        self.knocks: defaultdict[str, Counter[tuple[int, bool]]] = defaultdict(Counter)
        """For each occasion, the chances to knock, by the score and whether the seat knocked."""
        self.turns: defaultdict[int | None, Counter[tuple[int, int]]] = defaultdict(Counter)
        """Turns by the score before and after. They are filed under the points of the top
        discard if that card was of the seat's suit, and otherwise under None."""
        self.throws: Counter[tuple[bool, int]] = Counter()
        """Discards by whether the card was of the seat's suit, and by its points."""

    def watch_hand(self, chance: Random, deck: int) -> None:
        """Play one hand among teachers, and note what happens."""
        rules = chance.choice(RULES).changed({"deck": deck})
        game = Game(rules, chance.choice(SEAT_COUNTS))
        hand = deal(game, chance)
        teachers = [chance.choice(TEACHERS) for _ in hand.seats]
        while not hand.ending:
            seat = hand.to_move
            teacher = teachers[seat]
            view = view_of(game, hand, seat)
            legal_moves = hand.legal_moves(seat)
            self._note_clues(view, hand, left_of(seat, hand.seats))
            move = teacher(view, legal_moves)
            if KNOCK in legal_moves:
                held = int(score(view.cards, view.rules))
                self.knocks[occasion(view, view.turns)][held, move == KNOCK] += 1
            hand.play(seat, move)
            if hand.picked_up:
                discard = teacher(view_of(game, hand, seat), hand.legal_moves(seat))
                hand.play(seat, discard)
                self._note_turn(view, kept=hand.cards[seat], threw=hand.discards[-1])

    def _note_clues(self, view: View, hand: Hand, seat: int) -> None:
        """Note what `view` shows of `seat`, beside what that seat really holds."""
        exchanges = exchanges_by_seat(view)[seat]
        cards = hand.cards[seat]
        self.scores.append((score_clues(view, seat, exchanges), int(score(cards, view.rules))))
        self.suits.append((suit_clues(view, seat, exchanges), SUITS.index(collected_suit(cards))))

    def _note_turn(self, view: View, kept: Sequence[Card], threw: Card) -> None:
        """Note how a turn that began at `view` changed the score, and what was discarded."""
        suit = collected_suit(view.cards)
        top = view.discards[-1]
        points_on_offer = top.points if top.suit == suit else None
        before = int(score(view.cards, view.rules))
        after = int(score(kept, view.rules))
        self.turns[points_on_offer][before, after] += 1
        self.throws[threw.suit == suit, threw.points] += 1


def collected_suit(cards: Sequence[Card]) -> Suit:
    """Name the suit in which a hand has most points."""
    return counting(cards, Rules(three_of_a_kind="off"))[0].suit


def fit_scores(samples: Sequence[ScoreSample]) -> dict[str, list[float]]:
    """Fit the score weights. One pass is enough, as there are far more samples than weights."""
    sightings = Counter(clue for clues, _ in samples for clue in clues)
    common = [clue for clue in sorted(sightings) if sightings[clue] >= FEWEST_SIGHTINGS]
    weights = {clue: [0.0] * SCORE_COUNT for clue in common}
    squared_errors = {clue: [0.05] * SCORE_COUNT for clue in common}
    for clues, held in samples:
        known = [clue for clue in clues if clue in weights]
        if not known:
            continue
        errors = softmax(column_sums(weights[clue] for clue in known))
        errors[held] -= 1
        for index, error in enumerate(errors):
            if abs(error) <= NEGLIGIBLE_ERROR:
                continue
            for clue in known:
                squared_errors[clue][index] += error * error
                scale = math.sqrt(squared_errors[clue][index])
                weights[clue][index] -= LEARNING_RATE * error / scale
    return {clue: [round(weight, 2) for weight in row] for clue, row in weights.items()}


def fit_suits(samples: Sequence[SuitSample]) -> dict[str, float]:
    """Fit the suit weights, also in one pass."""
    weights: defaultdict[str, float] = defaultdict(float)
    squared_errors: defaultdict[str, float] = defaultdict(lambda: 1.0)
    for clues_by_suit, collected in samples:
        errors = softmax(sum(weights[clue] for clue in clues) for clues in clues_by_suit)
        errors[collected] -= 1
        for clues, error in zip(clues_by_suit, errors, strict=True):
            for clue in clues:
                squared_errors[clue] += error * error
                weights[clue] -= LEARNING_RATE * error / math.sqrt(squared_errors[clue])
    return {clue: round(weights[clue], 2) for clue in sorted(weights)}


def knock_chances(counts: Counter[tuple[int, bool]]) -> list[float]:
    """Work out the chance of a knock at each score.

    The chance at the score below counts as one more sample, which covers a score never held.
    """
    row = [0.0]
    for held in range(1, SCORE_COUNT):
        knocks = counts[held, True]
        passes = counts[held, False]
        row.append(round((knocks + row[-1]) / (knocks + passes + 1), 3))
    return row


def transitions(counts: Counter[tuple[int, int]]) -> Transitions:
    """Turn counts of turns, by the score before and after, into chances."""
    rows = []
    for before in range(SCORE_COUNT):
        row = [counts[before, after] for after in range(SCORE_COUNT)]
        row[before] += 1  # With this extra turn, a score that was never held stays as it is.
        rows.append([round(count / sum(row), 4) for count in row])
    return rows


def mean_gain(counts: Counter[tuple[int, int]]) -> float:
    gained = sum((after - before) * count for (before, after), count in counts.items())
    return gained / counts.total()


def cards_per_suit(deck: int) -> dict[int, int]:
    """Count the cards of one suit by their points, lowest first."""
    copies = Counter(card.points for card in pack_for(1, deck) if card.suit == SUITS[0])
    return dict(sorted(copies.items()))


def feeds(seen: Observations, deck: int) -> dict[int, float]:
    """Work out how much a top discard of a seat's suit helps the seat, compared with a ten."""
    starved = mean_gain(seen.turns[None])
    helps = {points: mean_gain(seen.turns[points]) - starved for points in cards_per_suit(deck)}
    return {points: round(gain / helps[10], 2) for points, gain in helps.items()}


def throws(seen: Observations, deck: int, *, in_suit: bool) -> dict[int, float]:
    """Work out, by points, the share of all discards that falls to one particular card."""
    suits = 1 if in_suit else len(SUITS) - 1
    total = seen.throws.total() * suits
    return {
        points: round(seen.throws[in_suit, points] / copies / total, 5)
        for points, copies in cards_per_suit(deck).items()
    }


def fit(hands: int, deck: int) -> Model:
    """Watch this many hands with a deck of 52 or 32 cards, and fit a model to them."""
    seen = Observations()
    chance = Random("fit")
    for _ in range(hands):
        seen.watch_hand(chance, deck)
    return Model(
        score_weights=fit_scores(seen.scores),
        suit_weights=fit_suits(seen.suits),
        knocks={when: knock_chances(seen.knocks[when]) for when in sorted(seen.knocks)},
        usual_turn=transitions(sum(seen.turns.values(), Counter())),
        starved_turn=transitions(seen.turns[None]),
        fed_turn=transitions(seen.turns[10]),
        feeds=feeds(seen, deck),
        throws_in_suit=throws(seen, deck, in_suit=True),
        throws_off_suit=throws(seen, deck, in_suit=False),
    )


def as_json(fitted: Model) -> str:
    """Write a model with one row to a line, so that a new fit makes a diff that can be read."""
    return "{" + ",\n".join(_json_fields(fitted)) + "}\n"


def _json_fields(fitted: Model) -> Iterator[str]:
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
    path = args.to or MODEL_FILES[args.deck]
    path.write_text(as_json(fit(args.hands, args.deck)), newline="\n")


if __name__ == "__main__":
    main()
