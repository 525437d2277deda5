"""The shuffle gives the published examples, and makes every order of the cards equally likely."""

import itertools
import json
from collections import Counter
from pathlib import Path

import pytest

from protocol.fair import shuffle
from protocol.fair.shuffle import below, commitment, deck_key, derive, enc, sha256, shuffled, words
from protocol.game.cards import DECK
from tests.protocol.fair.evenness import is_even

VECTORS = json.loads((Path(__file__).parents[2] / "vectors" / "shuffle.json").read_bytes())


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: f"{len(vector['seats'])} seats")
def test_the_worked_examples_come_out(vector):
    occasion = bytes.fromhex(vector["game"]), vector["hand"], vector["attempt"]
    host_seed = bytes.fromhex(vector["host_seed"])
    seeds = {given["seat"]: bytes.fromhex(given["seed"]) for given in vector["contributions"]}

    assert commitment(*occasion, "host", host_seed).hex() == vector["host_commitment"]
    assert [commitment(*occasion, seat, seed).hex() for seat, seed in seeds.items()] == [
        given["commitment"] for given in vector["contributions"]
    ]
    key = deck_key(*occasion, host_seed, dict(reversed(seeds.items())))
    assert key.hex() == vector["key"]
    deck, dealer = derive(key, vector["seats"])
    assert " ".join(map(str, deck)) == vector["deck"]
    if vector["hand"] == 1:
        assert dealer == vector["dealer"]


def test_parts_that_join_alike_are_encoded_apart():
    assert enc(1, 23) != enc(12, 3)
    assert enc("é", 10, b"\0") == b"\0\0\0\2\xc3\xa9" + b"\0\0\0\2" + b"10" + b"\0\0\0\1\0"


def test_a_word_past_the_last_whole_multiple_is_passed_over():
    limit = 2**32 - 48  # 2**32 leaves 48 over when divided by 52.
    assert below(52, iter([limit, 2**32 - 1, 7])) == 7
    assert below(52, iter([limit - 1])) == 51


def streams(count):
    return (words(sha256(enc("uniformity", number))) for number in range(count))


def cards_fall_evenly():
    places = Counter()
    for stream in streams(6000):
        places.update(enumerate(shuffled(DECK, stream)))
    return is_even(places, 52 * 52, freedom=51 * 52)


def orders_come_evenly():
    orders = Counter(tuple(shuffled("abcd", stream)) for stream in streams(2400))
    return is_even(orders, 24)


def large_ranges_fill_evenly():
    """Over 52 cards a modulo bias in 32 bits is one in 80 million. Over this range it is 2 to 1."""
    stream = next(streams(1))
    return is_even(Counter(shuffle.below(3 * 2**30, stream) >> 30 for _ in range(3000)), 3)


@pytest.mark.parametrize("test", [cards_fall_evenly, orders_come_evenly, large_ranges_fill_evenly])
def test_the_shuffle_is_uniform(test):
    assert test()


def test_every_choice_of_words_gives_another_order():
    choices = itertools.product(range(4), range(3), range(2))
    orders = [tuple(shuffled("abcd", iter(choice))) for choice in choices]
    assert sorted(orders) == list(itertools.permutations("abcd"))


def test_the_first_dealer_is_uniform():
    dealers = Counter(derive(sha256(enc(number)), (1, 4, 6))[1] for number in range(600))
    assert set(dealers) == {1, 4, 6}
    assert is_even(dealers, 3)


FLAWS = {
    "modulo bias in a word": (lambda n, stream: next(stream) % n, large_ranges_fill_evenly),
    "modulo bias in a byte": (lambda n, stream: next(stream) % 256 % n, cards_fall_evenly),
    "swap one short, by cards": (lambda n, stream: below(n - 1, stream), cards_fall_evenly),
    "swap one short, by orders": (lambda n, stream: below(n - 1, stream), orders_come_evenly),
    "swap one long": (lambda n, stream: below(min(n + 1, 4), stream), orders_come_evenly),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_the_uniformity_tests_fail_on_a_planted_flaw(flaw, monkeypatch):
    planted, test = FLAWS[flaw]
    monkeypatch.setattr(shuffle, "below", planted)
    assert not test()
