"""These helpers search everything that a host sends for a leak of hidden cards or of seeds.

A game is played and every byte from the host is kept. Then it is played again with the same keys,
seeds, moves and mishaps, but with one hand dealt from a twin deck: the reader's own cards and the
public play are the same, and the rest is stirred. As no seed changes, even the hashes and
signatures have to match. What a seed would give away is checked apart, by looking for the seeds.
"""

from random import Random
from unittest import mock

from client.session.session import Player
from protocol.fair import entries, story
from protocol.fair.findings import Falsehood
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import deck_key, derive, sha256
from protocol.game.cards import DECK
from protocol.game.hand import HAND_SIZE, Hand
from protocol.game.rules import Rules
from protocol.wire import messages
from tests.host.tables import host_pages, written
from tests.simulation import Client, World

HANDS_CHECKED = 2
HOUSE_RULES = [
    {},
    {"take-back": "forbidden", "first-turn-knock": "forbidden", "chips": 1},
    {"goal": "highest-wins", "knock-minimum": 11},
]
WATCHER = -1
"""The watcher is the last of a game's clients."""


class Leak(AssertionError):
    """A client was sent something that depends on what it must not know."""


class RecordingClient(Client):
    """Keeps all that it was sent, each piece with the length of the host's record at the time."""

    def __init__(self, *args):
        super().__init__(*args)
        self._pieces = []

    def exchange(self):
        start = len(self.received)
        busy = super().exchange()
        if data := bytes(self.received[start:]):
            self._pieces.append((self.world.length, data))
        return busy

    def heard_before(self, length):
        """Return the bytes that arrived while the host's record was shorter than `length`."""
        return b"".join(data for length_then, data in self._pieces if length_then < length)


# Each mishap makes the host send something other than the usual news of a game.


def reconnect(client, chance):
    client.cut()
    client.connect()


def catch_up_from_the_start(client, chance):
    client.disk.records.clear()
    client.restart()
    client.connect()


def try_discards(client, chance):
    """Discard any cards, in or out of turn. The refusals must not say who holds those cards."""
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


MISHAP_WEIGHTS = {
    reconnect: 3,
    catch_up_from_the_start: 3,
    try_discards: 4,
    resume_the_host: 1,
    leave: 1,
}


class RecordedGame(World):
    """A game with a watcher, whose seats play at random or repeat the moves in `script`."""

    client_class = RecordingClient

    def __init__(self, seed, seats, script=()):
        self.seed = seed
        self.seats = seats
        self.moves = []
        self._script = list(script)
        self._move_chance = Random(seed)
        rules = Rules().changed(HOUSE_RULES[seed % len(HOUSE_RULES)])
        super().__init__(seed, seats, bot=self._choose_move, rules=rules)
        self.join(Player("Wanda", role="watcher"))

    @property
    def length(self):
        """How many entries the host's record has."""
        return self.ledger.length if self.hub.table.match else 0

    def entries_with_lengths(self):
        """Pair each entry after the first with the length of the record once it was written."""
        return list(enumerate(written(self), start=2))

    def run(self, until):
        """Play until the game ends or `until()` holds, with a mishap every few entries."""

        def finished():
            return self.ended or until()

        def mishap_is_due():
            return self.length >= next_mishap_at

        chance = Random(self.seed)
        self.begin(until=lambda: self.length)
        while True:
            next_mishap_at = self.length + chance.randint(1, 8)
            self.wait(1000, until=lambda: mishap_is_due() or finished())
            if finished():
                return
            assert mishap_is_due(), "the game is stuck"
            (mishap,) = chance.choices(list(MISHAP_WEIGHTS), list(MISHAP_WEIGHTS.values()))
            mishap(chance.choice(self.clients), chance)

    def _choose_move(self, view, legal_moves):
        weights = [0.3 if move.kind == "knock" else 1 for move in legal_moves]
        (random_move,) = self._move_chance.choices(legal_moves, weights)
        scripted_move = self._script.pop(0) if self._script else None
        move = scripted_move if scripted_move in legal_moves else random_move
        self.moves.append(move)
        return move


def play_first_hands(seed, seats):
    game = RecordedGame(seed, seats)
    game.run(until=lambda: game.ledger.story.number > HANDS_CHECKED)
    return game


def revealed_hands(game):
    """Yield the story of each finished hand, with the length of the record at its last move."""
    ledger = Ledger(game.ledger.start, game.ledger.id)
    pages = host_pages(game)
    for length, entry in game.entries_with_lengths():
        ledger.apply(entry, sha256(pages[length - 1].body), {})
        if isinstance(entry, entries.Showdown):
            yield ledger.story, length - 1


def receivers_of_cards(hand_story):
    """List who got each card, from the top of the deck down: a seat, or "pile"."""
    seats = hand_story.seats
    left_of_dealer = seats.index(hand_story.dealer) + 1
    one_round = [*seats[left_of_dealer:], *seats[:left_of_dealer]]
    draws = [step.seat for step in hand_story.steps if step.move.kind == "draw"]
    return [*one_round * HAND_SIZE, "pile", *draws]


def allows_the_same_play(deck, hand_story, ledger):
    """Whether every move of a hand would also be legal if the hand were dealt from `deck`."""
    hand = Hand.deal(ledger.rules, hand_story.seats, hand_story.dealer, deck)
    try:
        for step in hand_story.steps:
            story.play(hand, step._replace(card=None), ledger.names)
    except Falsehood:
        return False
    return True


def make_twin_deck(hand_story, ledger, seat, chance):
    """Make another deck on which the same play is legal and `seat` gets the same cards."""
    receivers = receivers_of_cards(hand_story)
    used_cards = hand_story.deck[: len(receivers)]
    stock = hand_story.deck[len(receivers) :]
    deck = used_cards + chance.sample(stock, len(stock))
    stock_places = range(len(receivers), len(deck))
    hidden_places = [
        place for place, receiver in enumerate(receivers) if receiver not in (seat, "pile")
    ]

    for place in hidden_places:
        # When a seat got a card is as secret as which cards it has, so each hidden card is swapped
        # with another of the same seat's, and then with a card that nobody got.
        same_seat = [other for other in hidden_places if receivers[other] == receivers[place]]
        for candidates in (same_seat, stock_places or hidden_places):
            other_place = chance.choice(candidates)
            swapped = list(deck)
            swapped[place], swapped[other_place] = deck[other_place], deck[place]
            if allows_the_same_play(swapped, hand_story, ledger):
                deck = swapped
    return deck


def replay_with_twin_deck(game, true_deck, twin_deck, length):
    """Play a game again up to `length` entries, with `twin_deck` in place of `true_deck`."""

    def derive_the_twin(key, seats, size):
        deck, dealer = derive(key, seats, size)
        if deck == true_deck:
            return twin_deck, dealer
        return deck, dealer

    with mock.patch.object(story, "derive", derive_the_twin):
        twin_game = RecordedGame(game.seed, game.seats, script=game.moves)
        twin_game.run(until=lambda: twin_game.length >= length)
    return twin_game


def check_cards(game, seat):
    """Raise `Leak` if what `seat` or the watcher was sent depends on cards hidden from both."""
    for hand_story, last_move in revealed_hands(game):
        twin_deck = make_twin_deck(hand_story, game.ledger, seat, Random(game.seed))
        assert twin_deck != hand_story.deck
        twin_game = replay_with_twin_deck(game, hand_story.deck, twin_deck, last_move)
        for reader in (seat, WATCHER):
            heard = game.clients[reader].heard_before(last_move)
            assert heard
            if heard != twin_game.clients[reader].heard_before(last_move):
                name = game.clients[reader].player.name
                raise Leak(f"{name} was told of hidden cards in hand {hand_story.number}")


def secrets_of(game):
    """List each seed and deck key, with the length of the record up to which it is secret."""
    secrets = []
    for length, entry in game.entries_with_lengths():
        if isinstance(entry, entries.Deal):
            secrets += [(seed, length) for seed in entry.seeds]
    for hand_story, last_move in revealed_hands(game):
        attempt = hand_story.attempt
        key = deck_key(
            game.ledger.id, hand_story.number, attempt.number, attempt.host_seed, attempt.seeds
        )
        secrets += [(attempt.host_seed, last_move), (key, last_move)]
    return secrets


def check_seeds(game):
    """Raise `Leak` if anyone was sent a seed, or a deck's key, before the entry revealing it."""
    secrets = secrets_of(game)
    assert secrets
    for client in game.clients:
        for secret, length in secrets:
            heard = client.heard_before(length)
            if secret in heard or secret.hex().encode() in heard:
                raise Leak(f"{client.player.name} was sent a seed too soon")
