"""Until a hand ends, nothing that the host sends depends on the cards hidden from its reader.

A game is played and every byte from the host is kept. Then it is played again with the same keys,
seeds, moves and mishaps, but with one hand dealt from a twin deck: the reader's own cards and the
public play are the same, and the rest is stirred. As no seed changes, even the hashes and
signatures have to match. What a seed would give away is checked apart, by looking for the seeds.
"""

import itertools
from random import Random
from unittest import mock

import pytest

from client.session.session import Player
from host.hub.hub import Hub
from protocol.fair import entries, story
from protocol.fair.findings import Falsehood
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import deck_key, derive, sha256
from protocol.game.cards import DECK
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.support.packing import frame, unpack
from protocol.wire import messages
from tests.simulation import Client, World

HANDS = 2
HOUSE_RULES = [
    {},
    {"take-back": "forbidden", "first-turn-knock": "forbidden", "chips": 1},
    {"goal": "highest-wins", "knock-minimum": 11},
]


class Leak(AssertionError):
    pass


class Reader(Client):
    """Keeps what it was sent, with how long the host's record was at the time."""

    def __init__(self, *args):
        super().__init__(*args)
        self.heard = []

    def exchange(self):
        start = len(self.received)
        busy = super().exchange()
        if data := bytes(self.received[start:]):
            self.heard.append((self.world.length, data))
        return busy

    def heard_before(self, length):
        return b"".join(data for at, data in self.heard if at < length)


def reconnect(client, chance):
    client.cut()
    client.connect()


def catch_up_from_the_start(client, chance):
    client.disk.records.clear()
    client.restart()
    client.connect()


def try_discards(client, chance):
    """Any cards, in or out of turn: the reasons for refusing them must not say who holds them."""
    for card in chance.sample(DECK, 10):
        unsigned = messages.Play(client.world.ledger.position_hash, "discard", card, bytes(64))
        client.session.request(unsigned)


def resume_the_host(client, chance):
    client.world.resume_host()
    for other in client.world.clients:
        other.connect()


def leave(client, chance):
    if client.session.in_play:
        client.session.leave()


MISHAPS = {reconnect: 3, catch_up_from_the_start: 3, try_discards: 4, resume_the_host: 1, leave: 1}


class Game(World):
    """Seats that play at random or repeat a `script`, and a watcher, who is the last client."""

    client_class = Reader

    def __init__(self, seed, seats, script=()):
        self.seed, self.seats = seed, seats
        self.moves = []
        self._script, self._whims = list(script), Random(seed)
        rules = Rules().changed(HOUSE_RULES[seed % len(HOUSE_RULES)])
        super().__init__(seed, seats, bot=self._choose, rules=rules)
        self.join(Player("Wanda", role="watcher"))

    @property
    def length(self):
        return self.ledger.length if self.hub.table.match else 0

    @property
    def entries(self):
        """Each entry after the first, with the length of the record once it was written."""
        pages = self.hub.table.match.record.pages
        return list(enumerate((unpack(page.body, entries.Entry) for page in pages[1:]), start=2))

    def run(self, until):
        chance = Random(self.seed)
        self.begin(until=lambda: self.length)
        while True:
            pause = self.length + chance.randint(1, 8)
            self.wait(1000, lambda at=pause: self.length >= at or self.ended or until(self))
            if self.ended or until(self):
                return self
            assert self.length >= pause, "the game is stuck"
            (mishap,) = chance.choices(list(MISHAPS), list(MISHAPS.values()))
            mishap(chance.choice(self.clients), chance)

    def _choose(self, view, legal_moves):
        scripted = self._script.pop(0) if self._script else None
        weights = [0.3 if move.kind == "knock" else 1 for move in legal_moves]
        (whim,) = self._whims.choices(legal_moves, weights)
        self.moves.append(scripted if scripted in legal_moves else whim)
        return self.moves[-1]


def played(seed, seats):
    """A game to the end of its first few hands."""
    return Game(seed, seats).run(until=lambda game: game.ledger.story.number > HANDS)


def revealed_hands(game):
    """The story of each finished hand, with the length of the record at its last move."""
    ledger = Ledger(game.ledger.start, game.ledger.id)
    pages = game.hub.table.match.record.pages
    for length, entry in game.entries:
        ledger.apply(entry, sha256(pages[length - 1].body), {})
        if isinstance(entry, entries.Showdown):
            yield ledger.story, length - 1


def twin_deck(told, ledger, seat, chance):
    """Another deck on which the same play is legal and `seat` gets the same cards."""
    first = told.seats.index(told.dealer) + 1
    receivers = [*told.seats[first:], *told.seats[:first]] * 3 + ["pile"]
    receivers += [step.seat for step in told.steps if step.move.kind == "draw"]
    in_play, stock = told.deck[: len(receivers)], told.deck[len(receivers) :]
    deck = in_play + chance.sample(stock, len(stock))
    hidden = [place for place, to in enumerate(receivers) if to not in (seat, "pile")]

    def allows_the_play(deck):
        hand = Hand.deal(ledger.rules, told.seats, told.dealer, deck)
        try:
            for step in told.steps:
                story.play(hand, step._replace(card=None), ledger.names)
        except Falsehood:
            return False
        return True

    for here in hidden:
        # When a seat got a card is as secret as which cards it has.
        same_seat = [place for place in hidden if receivers[place] == receivers[here]]
        for places in (same_seat, range(len(receivers), len(deck)) or hidden):
            there, swapped = chance.choice(places), list(deck)
            swapped[here], swapped[there] = deck[there], deck[here]
            deck = swapped if allows_the_play(swapped) else deck
    return deck


def check_cards(game, seat):
    """Raises `Leak` if what `seat` or the watcher was sent depends on cards hidden from both."""
    for told, last_move in revealed_hands(game):
        deck = twin_deck(told, game.ledger, seat, Random(game.seed))
        assert deck != told.deck

        def derive_the_twin(key, seats, size, *, true=told.deck, twin=deck):
            derived, dealer = derive(key, seats, size)
            return twin if derived == true else derived, dealer

        with mock.patch.object(story, "derive", derive_the_twin):
            twin = Game(game.seed, game.seats, game.moves)
            twin.run(until=lambda twin, end=last_move: twin.length >= end)
        for number in (seat, -1):
            reader, its_twin = game.clients[number], twin.clients[number]
            assert reader.heard_before(last_move)
            if reader.heard_before(last_move) != its_twin.heard_before(last_move):
                raise Leak(f"{reader.player.name} was told of hidden cards in hand {told.number}")


def check_seeds(game):
    """Raises `Leak` if anyone was sent a seed, or a deck's key, before the entry revealing it."""
    secrets = []
    for length, entry in game.entries:
        if isinstance(entry, entries.Deal):
            secrets += [(seed, length) for seed in entry.seeds]
    for told, last_move in revealed_hands(game):
        attempt = told.attempt
        key = deck_key(
            game.ledger.id, told.number, attempt.number, attempt.host_seed, attempt.seeds
        )
        secrets += [(attempt.host_seed, last_move), (key, last_move)]
    assert secrets
    for client, (secret, length) in itertools.product(game.clients, secrets):
        heard = client.heard_before(length)
        if secret in heard or secret.hex().encode() in heard:
            raise Leak(f"{client.player.name} was sent a seed too soon")


@pytest.mark.parametrize(("seed", "seats"), list(enumerate([2, 3, 4, 5] * 5 + [11])))
def test_neither_a_seat_nor_a_watcher_is_sent_anything_secret(seed, seats):
    game = played(seed, seats)
    check_seeds(game)
    check_cards(game, seat=Random(seed).randrange(seats))


def plant(monkeypatch, gossip, when=lambda table, link, data: True):
    """Have the host add a line of chat, made from what it knows, to what it sends during play."""
    outgoing = Hub.outgoing

    def leaky(table, link, now):
        data, match = outgoing(table, link, now), table.table.match
        if data and link.key and match and match.ledger.phase == "play" and when(table, link, data):
            data += frame(messages.Said("Host", str(gossip(match))))
        return data

    monkeypatch.setattr(Hub, "outgoing", leaky)


def everyones_cards(match):
    return [str(card) for cards in match.ledger.hand.cards.values() for card in cards]


def next_in_the_stock(match):
    return match.ledger.hand._stock_cards[-1:]


def who_leads(match):
    hand = match.ledger.hand
    return max(hand.seats, key=lambda seat: sum(card.points for card in hand.cards[seat]))


def who_threw_back_a_draw(match):
    steps = itertools.pairwise(match.ledger.story.steps)
    return [a.seat for a, b in steps if a.move.kind == "draw" and a.card == b.card]


def check_some_games():
    for seed in range(8):
        check_cards(played(seed, 3), seat=1)


@pytest.mark.parametrize(
    "gossip", [everyones_cards, next_in_the_stock, who_leads, who_threw_back_a_draw]
)
def test_a_planted_leak_is_found_however_little_it_tells(monkeypatch, gossip):
    plant(monkeypatch, gossip)
    with pytest.raises(Leak, match="Ben"):
        check_some_games()


def test_a_leak_to_watchers_alone_is_found(monkeypatch):
    plant(
        monkeypatch,
        everyones_cards,
        lambda table, link, _: link.key not in table.table.match.record.seats,
    )
    with pytest.raises(Leak, match="Wanda"):
        check_some_games()


def test_a_leak_in_a_catch_up_alone_is_found(monkeypatch):
    plant(monkeypatch, everyones_cards, lambda table, link, data: b"welcome" in data)
    with pytest.raises(Leak):
        check_some_games()


def test_a_leak_in_the_reason_for_a_refusal_is_found(monkeypatch):
    objection = Hand.objection

    def telling(hand, seat, move):
        if seat != hand.to_move and any(move.card in cards for cards in hand.cards.values()):
            return "Someone holds that card."
        return objection(hand, seat, move)

    monkeypatch.setattr(Hand, "objection", telling)
    with pytest.raises(Leak):
        check_some_games()


def test_a_planted_seed_is_found(monkeypatch):
    plant(monkeypatch, lambda match: match.dealer._seed.hex())
    with pytest.raises(Leak):
        check_seeds(played(0, 3))
