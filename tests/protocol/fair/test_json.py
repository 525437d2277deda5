"""`verify --json`, checked as a stranger would: with docs/verification.md and none of our code."""

import functools
import hashlib
import hmac
import itertools
import json
import math
import re

import pytest

from protocol.fair.report import verify
from tests.protocol.fair.games import FIXTURES, check

SOUND = ["whole-game", "two-decks", "rare-endings", "troubled-game-watched"]
GAME_KEYS = {"verdict", "findings", "game", "seal", "rules", "names", "owner", "winner", "hands"}
ATTEMPT_KEYS = {"attempt", "host_commitment", "host_seed", "contributions"}
HAND_KEYS = ATTEMPT_KEYS | {"hand", "verdict", "seats", "dealer", "deck", "moves", "ending"}
HAND_KEYS |= {"scores", "owed", "won", "left", "voided"}


@functools.cache
def printed(name):
    """Return what `verify --json` prints for a fixture, read back as another program would."""
    return json.loads(json.dumps(verify(FIXTURES / f"{name}.t31").to_json(), allow_nan=False))


def digest(*parts):
    raw = (part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return hashlib.sha256(b"".join(len(part).to_bytes(4) + part for part in raw)).digest()


def commitment(game, hand, attempt, who, seed):
    where = bytes.fromhex(game["game"]), hand["hand"], attempt["attempt"]
    return digest("thirtyone/1/commit", *where, who, bytes.fromhex(seed)).hex()


def deck_and_dealer(game, hand):
    parts = [bytes.fromhex(game["game"]), hand["hand"], hand["attempt"]]
    parts += "host", bytes.fromhex(hand["host_seed"])
    for given in hand["contributions"]:
        parts += given["seat"], bytes.fromhex(given["seed"])
    key = digest("thirtyone/1/deck", *parts)
    blocks = (hmac.digest(key, i.to_bytes(8), "sha256") for i in itertools.count())
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))

    def below(n):
        word = next(words)
        while word >= 2**32 - 2**32 % n:
            word = next(words)
        return word % n

    seats = hand["seats"]
    deck = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    deck *= math.ceil((5 * len(seats) + 1) / 52)
    for i in reversed(range(1, len(deck))):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck, seats[below(len(seats))]


def cards_at_the_end(hand):
    """Deal the deck and replay the moves, asserting that each moved the card that it says."""
    seats = hand["seats"]
    deck = iter(hand["deck"])
    first = seats.index(hand["dealer"]) + 1
    held = {seat: [] for seat in seats}
    for seat in (seats[first:] + seats[:first]) * 3:
        held[seat].append(next(deck))
    pile = [next(deck)]
    for move in hand["moves"]:
        if move["move"] in ("draw", "take"):
            assert move["card"] == (next(deck) if move["move"] == "draw" else pile.pop())
            held[move["seat"]].append(move["card"])
        elif move["move"] == "discard":
            held[move["seat"]].remove(move["card"])
            pile.append(move["card"])
        else:
            assert move["card"] is None
    return held.values()


def score(cards, three_of_a_kind):
    points = dict(zip("A23456789TJQK", [11, *range(2, 11), 10, 10, 10], strict=True))
    totals = dict.fromkeys("CDHS", 0)
    for rank, suit in cards:
        totals[suit] += points[rank]
    best = min(31, max(totals.values()))
    alike = len({rank for rank, _ in cards}) == 1 and three_of_a_kind != "off"
    return max(best, float(three_of_a_kind)) if alike else best


@pytest.mark.parametrize("name", SOUND)
def test_every_deck_follows_from_the_json_alone(name):
    game = printed(name)
    for hand in game["hands"]:
        for attempt in (*hand["voided"], hand):
            opened = commitment(game, hand, attempt, "host", attempt["host_seed"])
            assert opened == attempt["host_commitment"]
        for given in hand["contributions"]:
            assert commitment(game, hand, hand, given["seat"], given["seed"]) == given["commitment"]
        deck, _ = deck_and_dealer(game, hand)
        assert deck == hand["deck"]
    first_hand = game["hands"][0]
    _, first_dealer = deck_and_dealer(game, first_hand)
    assert first_dealer == first_hand["dealer"]


@pytest.mark.parametrize("name", SOUND)
def test_every_card_and_score_follows_from_the_deck(name):
    game = printed(name)
    for hand in game["hands"]:
        held = cards_at_the_end(hand)
        if hand["ending"] != "abandoned":
            three_of_a_kind = game["rules"]["three-of-a-kind"]
            assert hand["scores"] == [score(cards, three_of_a_kind) for cards in held]


@pytest.mark.parametrize("name", [*SOUND, "rewound"])
def test_the_json_has_every_key_whatever_the_verdict(name):
    game = printed(name)
    assert game.keys() >= GAME_KEYS
    assert re.fullmatch("[0-9a-f]{4}(-[0-9a-f]{4}){4}", game["seal"])
    assert [hand["hand"] for hand in game["hands"]] == list(range(1, len(game["hands"]) + 1))
    for hand in game["hands"]:
        assert hand.keys() >= HAND_KEYS
        assert len(hand["owed"]) == len(hand["seats"])
        assert all(move.keys() >= {"seat", "move", "card", "stand_in"} for move in hand["moves"])


def test_a_file_with_no_game_in_it_has_the_same_keys():
    game = check(b"thirtyone record 1\n").to_json()
    assert game.keys() == printed("whole-game").keys()
    assert game["verdict"] == "unproven"
    assert game["game"] is None
    assert game["hands"] == []


def test_a_game_for_money_names_its_rules_players_and_debts():
    game = printed("whole-game")
    assert game["rules"] == {
        "goal": "lowest-pays",
        "three-of-a-kind": "30.5",
        "chips": 1,
        "knocker-pays": 2,
        "knocker-tie": "safe",
        "out-when": "losing-with-none",
        "winner": "last-in",
        "stake": "0.25",
        "wins": None,
        "take-back": "allowed",
        "knock-minimum": 0,
        "first-turn-knock": "allowed",
        "empty-stock": "draw",
    }
    assert game["names"] == ["Ann", "Ben", "Chloé"]
    assert game["owner"] == 1
    assert game["winner"] == 0
    assert game["debts"] == {"1": "0.25", "2": "0.25"}


def test_what_is_owed_is_not_capped_by_the_chips_held():
    hands = printed("whole-game")["hands"]
    owed = [hand["owed"][hand["seats"].index(1)] for hand in hands if 1 in hand["seats"]]
    assert sum(owed) > printed("whole-game")["rules"]["chips"]
    assert all(hand["won"] == [] for hand in hands)


def test_when_highest_wins_nothing_is_owed_and_the_winners_are_listed():
    (hand,) = printed("two-decks")["hands"]
    assert hand["ending"] == "thirty-one"
    assert hand["won"] == [1]
    assert hand["owed"] == [0] * 11


def test_voids_imposed_moves_departures_and_an_early_end_all_show():
    game = printed("troubled-game-watched")
    first, second, third = game["hands"]
    assert game["owner"] is None
    assert game["winner"] is None
    assert game["ended_early"] is True
    assert [hand["verdict"] for hand in game["hands"]] == ["unproven", "unproven", "fair"]
    assert first["attempt"] == 2
    assert [void["missing"] for void in first["voided"]] == [[1]]
    assert {move["seat"] for move in second["moves"] if move["stand_in"]} == {3, 4}
    assert sorted(second["left"]) == [3, 4]
    assert third["seats"] == [0, 1, 2]
    assert third["ending"] == "abandoned"
    assert third["scores"] == []


def test_a_finding_gives_its_verdict_hand_cause_and_blame():
    cause = "the host changed what had happened: it gave out two versions of step 17"
    assert printed("rewound")["findings"] == [
        {"verdict": "broken", "hand": 2, "cause": cause, "blames": "host"}
    ]


def test_a_hand_that_was_never_revealed_shows_only_the_owners_draws():
    record = (FIXTURES / "rare-endings.t31").read_bytes()
    hand = check(record[: len(record) // 2]).to_json()["hands"][-1]
    assert hand["deck"] == []
    assert hand["host_seed"] is None
    draws = [move for move in hand["moves"] if move["move"] == "draw"]
    assert {draw["seat"] for draw in draws if draw["card"]} == {1}
