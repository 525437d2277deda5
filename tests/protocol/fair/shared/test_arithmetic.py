"""The shared deal gives the published examples, and favours no deck and no first dealer."""

import json
from collections import Counter
from pathlib import Path

import pytest

from protocol.fair import entries
from protocol.fair.ledger import Ledger
from protocol.fair.shared import arithmetic
from protocol.fair.shared import entries as shared
from protocol.fair.shared.arithmetic import CARD_BYTES, Secrets
from protocol.fair.shuffle import enc, sha256
from protocol.game.cards import pack_for
from protocol.game.rules import Rules
from tests.protocol.fair.evenness import is_even

VECTORS = json.loads((Path(__file__).parents[3] / "vectors" / "shared-deal.json").read_bytes())
each_vector = pytest.mark.parametrize(
    "vector", VECTORS, ids=lambda vector: f"{len(vector['seats'])} seats"
)


def secrets_in(vector):
    occasion = bytes.fromhex(vector["game"]), vector["hand"], vector["attempt"]
    return [
        Secrets.derive(*occasion, given["seat"], bytes.fromhex(given["seed"]))
        for given in vector["contributions"]
    ]


def pack_in(vector):
    return pack_for(len(vector["seats"]), vector["deck_setting"])


def decks_after_each(size, shufflers):
    """Do the encrypted shuffles in turn, and list the deck that each leaves."""
    key = arithmetic.table_key(secrets.key() for secrets in shufflers)
    decks = [arithmetic.unshuffled(size)]
    for secrets in shufflers:
        decks.append(arithmetic.shuffle(decks[-1], key, secrets))
    return decks[1:]


def first_dealer(seats, last_deck):
    """Take a ledger through the shuffles of a first hand, and return the dealer that it picks."""
    entrants = tuple(
        entries.Entrant(f"Seat {seat}", bytes([seat]) * 32, False) for seat in range(seats[-1] + 1)
    )
    size = 52 if len(last_deck) == 52 * CARD_BYTES else 32
    rules = Rules(deal="shared").changed({"deck": size})
    anything = bytes(32)
    ledger = Ledger(entries.Start(2, anything, anything, 0, rules, entrants, None), anything)

    def part(seat, content):
        return shared.SignedPart(seat, content, bytes(64))

    steps = [entries.Removed(anything, seat) for seat in range(seats[-1]) if seat not in seats]
    steps.append(shared.Opened(anything, 1, 1, tuple(seats)))
    steps.append(shared.Keys(anything, tuple(part(seat, anything) for seat in seats)))
    steps += [shared.Shuffled(anything, (part(seat, last_deck),)) for seat in seats]
    for entry in steps:
        ledger.apply(entry, anything, {})
    return ledger.story.dealer


@each_vector
def test_the_examples_seeds_give_their_keys_and_orders(vector):
    shufflers = secrets_in(vector)
    for given, secrets in zip(vector["contributions"], shufflers, strict=True):
        assert secrets.root.hex() == given["root"]
        assert secrets.key().hex() == given["key"]
        assert " ".join(map(str, secrets.order(len(pack_in(vector))))) == given["order"]
    assert arithmetic.table_key(each.key() for each in shufflers).hex() == vector["table_key"]


@each_vector
def test_the_examples_shuffles_give_their_points_and_dealer(vector):
    decks = decks_after_each(len(pack_in(vector)), secrets_in(vector))
    for given, deck in zip(vector["contributions"], decks, strict=True):
        assert sha256(deck).hex() == given["deck_sha256"]
        assert [point.hex() for point in arithmetic.split(deck[:CARD_BYTES])] == given["first_card"]
    assert first_dealer(vector["seats"], decks[-1]) == vector["dealer"]


@each_vector
def test_the_examples_shares_open_their_cards(vector):
    pack, shufflers = pack_in(vector), secrets_in(vector)
    deck = decks_after_each(len(pack), shufflers)[-1]
    for opening in vector["openings"]:
        shares = [arithmetic.share(deck, opening["place"], secrets) for secrets in shufflers]
        assert [share.hex() for share in shares] == opening["shares"]
        assert str(pack[arithmetic.open_card(deck, opening["place"], shares)]) == opening["card"]


@each_vector
def test_the_examples_orders_give_their_decks(vector):
    pack = pack_in(vector)
    order = arithmetic.final_order(len(pack), secrets_in(vector))
    assert " ".join(str(pack[card]) for card in order) == vector["deck"]


def three_seats(sample, random_seats=(0, 1, 2)):
    """Give the secrets for one sample. A seat that is not random has the same in every sample."""
    return [
        Secrets.derive(bytes(32), 1, 1, seat, sha256(enc(sample if seat in random_seats else "")))
        for seat in range(3)
    ]


def cards_fall_evenly(random_seats):
    places = Counter()
    for sample in range(2000):
        places.update(enumerate(arithmetic.final_order(52, three_seats(sample, random_seats))))
    return is_even(places, 52 * 52, freedom=51 * 52)


@pytest.mark.parametrize("sample", range(3))
def test_the_encrypted_deck_opens_in_the_order_that_the_permutations_give(sample):
    """This is why the tests below can take their many samples from the permutations alone."""
    shufflers = three_seats(sample)
    deck = decks_after_each(52, shufflers)[-1]
    opened = [
        arithmetic.open_card(
            deck, place, [arithmetic.share(deck, place, secrets) for secrets in shufflers]
        )
        for place in range(52)
    ]
    assert opened == arithmetic.final_order(52, shufflers)


def test_every_card_is_as_likely_in_every_place():
    assert cards_fall_evenly(random_seats=(0, 1, 2))


@pytest.mark.parametrize("seat", range(3))
def test_one_random_seat_is_enough_when_the_others_keep_their_seeds_fixed(seat):
    assert cards_fall_evenly(random_seats=(seat,))


def test_the_cards_do_not_fall_evenly_when_no_seat_is_random():
    assert not cards_fall_evenly(random_seats=())


def test_every_order_of_a_small_pack_is_as_likely():
    orders = (tuple(arithmetic.final_order(4, three_seats(sample))) for sample in range(2400))
    assert is_even(Counter(orders), 24)


def test_the_first_dealer_is_uniform():
    """The dealer follows from a hash of the last deck, so any distinct bytes can stand for one."""
    decks = (sha256(enc(sample)) * 2 * 52 for sample in range(600))
    dealers = Counter(first_dealer((1, 4, 6), deck) for deck in decks)
    assert set(dealers) == {1, 4, 6}
    assert is_even(dealers, 3)
