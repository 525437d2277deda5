"""With a shared deal the host can't open a card, even with every other seat's help.

The same spy is run against the usual deal, where it must succeed.
"""

import contextlib
import gc
import itertools
import types

from protocol.fair.shared import arithmetic
from protocol.fair.shared.arithmetic import POINT_BYTES, Nonsense
from protocol.game.hand import HAND_SIZE
from protocol.game.rules import Rules
from protocol.support.packing import Deframer, unpack
from protocol.wire import messages as m
from tests.protocol.fair.games import BEN, Evening
from tests.protocol.fair.shared.tables import run_until
from tests.simulation import Client


class OverheardClient(Client):
    """A client whose every byte to the host is kept."""

    def exchange(self):
        if self.channel and (sent := self.session.outgoing(self.world.now)):
            self.world.overheard += sent
            self.world.hub.receive(self.channel, sent, self.world.now)
            super().exchange()
            return True
        return super().exchange()


class SpiedEvening(Evening):
    client_class = OverheardClient
    overheard = b""


def bytes_held_by(roots, never):
    """Collect every byte string that can be reached from `roots`, without going through `never`."""
    seen, found, pending = {id(item) for item in never}, set(), list(roots)
    while pending:
        item = pending.pop()
        if id(item) in seen or isinstance(item, type | types.ModuleType | types.FunctionType):
            continue
        seen.add(id(item))
        if isinstance(item, bytes | bytearray):
            found.add(bytes(item))
        pending += gc.get_referents(item)
        if hasattr(item, "__struct_fields__"):  # The collector does not look inside every struct.
            pending += (getattr(item, field) for field in item.__struct_fields__)
    return found


def all_that_the_host_has(world):
    """Every 32 bytes that the host or any seat but Ben holds, has been sent, or can derive."""
    friends = [client for client in world.clients if client is not world.ben]
    messages = [
        unpack(packed, m.Hello | m.JoiningClient | m.FromClient)
        for packed in Deframer().feed(world.overheard)
    ]
    held = bytes_held_by([world.hub, world.store, messages, *friends], never=[world])
    held.update(client.seat.seed_for(world.ledger.story.attempt.digest) for client in friends)
    whole_values = (data for data in held if len(data) % POINT_BYTES == 0)
    return {piece for data in whole_values for piece in arithmetic.split(data)}


def spy_on_host_deal(world, known):
    """Try each value as the host's seed. Return the cards that this opens, by their places."""
    ledger, attempt = world.ledger, world.ledger.story.attempt
    for seed in known:
        if ledger.commitment("host", seed) == attempt.host_commitment:
            deck, _ = ledger.story.shuffle(ledger.id, seed, attempt.seeds, ledger.rules)
            return dict(enumerate(deck))
    return {}


def spy_on_shared_deal(world, known):
    """Try each value as any seat's seed and as a missing share. Return the cards that open."""
    dealing = world.ledger.dealing
    attempt, deck = dealing.attempt, dealing.attempt.decks[-1]
    guesses = {
        seat: secrets
        for seat, seed in itertools.product(attempt.seats, known)
        if (secrets := dealing.secrets_of(seat, seed)).key() == attempt.commitments[seat]
    }
    assert set(guesses) >= set(attempt.seats) - {BEN}
    candidates = [(), *((piece,) for piece in known if piece not in b"".join(attempt.decks))]
    opened = {}
    for place in range(len(attempt.pack)):
        shares = [arithmetic.share(deck, place, secrets) for secrets in guesses.values()]
        for missing_share in candidates:
            with contextlib.suppress(Nonsense):
                card = arithmetic.open_card(deck, place, [*shares, *missing_share])
                opened[place] = attempt.pack[card]
    return opened


def spy_in_the_middle_of_a_hand(deal, spy, also_known=lambda world: ()):
    """Return the places that the spy opens, and the places of Ben's cards and of the stock."""
    world = SpiedEvening(seed=2, rules=Rules(deal=deal))

    def ben_holds_a_drawn_card():
        hand = world.ledger.hand
        return bool(hand and hand.picked_up and hand.to_move == BEN)

    run_until(world, ben_holds_a_drawn_card)
    hand, story = world.ledger.hand, world.ledger.story
    opened = spy(world, all_that_the_host_has(world).union(also_known(world)))

    first_dealt = (story.seats.index(BEN) - story.seats.index(hand.dealer) - 1) % len(story.seats)
    top_of_stock = 52 - hand.stock
    bens = [*range(first_dealt, HAND_SIZE * len(story.seats), len(story.seats)), top_of_stock - 1]
    hidden = [*bens, *range(top_of_stock, 52)]
    true_deck = world.finish().ben.report().stories[0].deck
    assert all(true_deck[place] == card for place, card in opened.items())
    return set(opened), set(hidden)


def test_with_the_usual_deal_the_host_can_open_every_card():
    opened, hidden = spy_in_the_middle_of_a_hand("host", spy_on_host_deal)
    assert opened >= hidden


def test_with_a_shared_deal_it_can_open_none_of_an_honest_seats_cards_and_none_of_the_stock():
    opened, hidden = spy_in_the_middle_of_a_hand("shared", spy_on_shared_deal)
    assert opened == set(range(52)) - hidden


def test_the_spy_would_open_them_all_if_the_honest_seats_seed_had_leaked():
    def bens_seed(world):
        return [world.ben.seat.seed_for(world.ledger.story.attempt.digest)]

    opened, hidden = spy_in_the_middle_of_a_hand("shared", spy_on_shared_deal, bens_seed)
    assert opened >= hidden
