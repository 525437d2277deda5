"""The real host, with the changes that a cheat would make to it.

It holds the host's key, so all that it says is correctly signed. Every client is the real one.
"""

import itertools

from msgspec.structs import replace

from client.session.seat import Seat
from host.game.record import HostRecord
from host.table import Table
from protocol.fair import claims, entries
from protocol.fair.shuffle import sha256
from protocol.fair.story import Story
from protocol.game.cards import DECK
from protocol.game.moves import Move
from protocol.game.score import THIRTY_ONE, score
from protocol.support.packing import frame, pack, unpack
from protocol.wire import messages
from tests.protocol.fair.games import BEN, Evening
from tests.simulation import Client

OTHER_SEED = bytes(range(32))


class CrookedRecord(HostRecord):
    crook = None

    def write(self, entry, seed=None):
        self.crook.consider(entry)

    def page_for(self, index, seat):
        return self.crook.doctor(index, seat, super().page_for(index, seat))


class CrookedTable(Table):
    record_class = CrookedRecord


class RiggedStory(Story):
    """A hand whose deck `change` has been at."""

    def __init__(self, story, change):
        vars(self).update(vars(story), change=change, true_dealer=story.dealer)

    def shuffle(self, *seeds):
        self.dealer = self.true_dealer
        cards, dealer = super().shuffle(*seeds)
        other = self.change(Deck(cards, self.seats, dealer))
        self.dealer = dealer if other is None else other
        return cards, self.dealer


class LuckySeat(Seat):
    luck = None
    """A shuffle, and the seed to use for it."""

    def seed_for(self, shuffle):
        return self.luck[1] if self.luck and self.luck[0] == shuffle else super().seed_for(shuffle)


class LuckyClient(Client):
    seat_class = LuckySeat


class Crook(Evening):
    """Plan a cheat with `instead`, `rig` and the like, then `cheat` plays the game."""

    table_class, client_class = CrookedTable, LuckyClient

    def __init__(self, seed=0, hand=2, **options):
        super().__init__(seed, **options)
        self.hand = hand
        """The hand to cheat in."""
        self.secret_rules = None
        """What to play by, whatever the lobby shows."""
        self.written = []
        self._plans = []
        self._change_note = None
        self._false_deal = None

    def cheat(self):
        """Play until Ben's record is over, or the host has nothing more to say."""
        CrookedRecord.crook = self
        lobby, shown = self.hub.table, self.hub.table.options
        lobby.options = replace(shown, rules=self.secret_rules or shown.rules)
        lobby.begin(self.now)
        lobby.options = shown
        self.hub.tick(self.now)
        self.wait(1000, until=lambda: self.ended or any(map(self._gave_up, self.clients)))
        self.settle()
        assert not self._plans, "the moment for the cheat never came"
        return self.ben

    # Plans. Each is carried out once, at the first entry of its kind in the chosen hand.

    def at(self, kind, action, /, **fields):
        """When an entry like this is due, call `action` with it in place of writing it."""
        self._plans.append((kind, fields, action))

    def instead(self, kind, lie, /, **fields):
        """Publish the entries that `lie` makes of the true one, and stop there."""
        self.at(kind, lambda entry: self.publish(*lie(entry)), **fields)

    def quietly(self, kind, change, /, **fields):
        """Write another entry that the rules allow, and play on."""
        self.at(kind, lambda entry: self.write(change(entry)), **fields)

    def rig(self, change):
        """Play the hand from a deck that `change` has been at. It may return another dealer."""

        def swap_the_shuffle(entry):
            self.ledger.story = RiggedStory(self.ledger.story, change)
            self.write(entry)

        self.at(entries.Commitments, swap_the_shuffle)

    def tell_ben(self, change):
        """Send Ben `change(cards)` in each note of the hand, and no note if that is empty."""
        self._change_note = change

    def arrange_31(self, seat):
        """Make the true deck deal a 31. Only a test, which knows every seed, can do that."""

        def choose_the_luck(entry):
            self.write(entry)
            ledger, story, host_seed = self.ledger, self.ledger.story, self.seed
            seeds = {s: self.clients[s].seat.seed_for(ledger.head) for s in story.seats}
            for number in itertools.count():
                seeds[seat] = number.to_bytes(32)
                cards, dealer = story.shuffle(ledger.id, host_seed, seeds, ledger.rules)
                held = cards[Deck(cards, story.seats, dealer).dealt(seat)]
                if score(held, ledger.rules) == THIRTY_ONE:
                    break
            self.clients[seat].seat.luck = ledger.head, seeds[seat]

        self.at(entries.Shuffle, choose_the_luck)

    # Means.

    @property
    def record(self):
        return self.hub.table.match.record

    @property
    def seed(self):
        """The host's running seed."""
        return unpack(self.store.secrets, dict)["seed"]

    def earlier(self, kind, /, **fields):
        """The first entry like this in the game."""
        return next(entry for entry in self.written if _is_like(entry, kind, fields))

    def signed_discard(self, seat, draw):
        """The discard that `seat` would sign on being shown its `draw`."""
        card = self.ledger.hand.cards[seat][0]
        claim = claims.move(self.ledger.id, seat, sha256(pack(draw)), Move("discard", card))
        return entries.Discarded(draw.prev, seat, card, self.clients[seat].seat.key.sign(claim))

    def page(self, index, body):
        signature = self.key.sign(claims.entry(self.ledger.id, index, sha256(body)))
        return entries.Page(body, signature, None)

    def write(self, entry):
        HostRecord.write(self.record, entry, self.seed)
        self.written.append(entry)

    def publish(self, *lies):
        """Append entries, or raw bodies, past the host's own ledger, which would refuse them."""
        pages = self.record.pages
        for lie in lies:
            if isinstance(lie, entries.Deal):
                self._false_deal = len(pages)
            if not isinstance(lie, bytes):
                lie = pack(replace(lie, prev=sha256(pages[-1].body)))
            pages.append(self.page(len(pages), lie))
        self.ledger.phase = "ended"

    def rewind(self, entry):
        """Send Ben this entry for a place that is already filled."""
        digests = [sha256(page.body) for page in self.record.pages]
        index = digests.index(entry.prev) + 1
        self.slip(messages.Recorded(index, self.page(index, pack(entry)), more=False))
        self.publish()

    def slip(self, message):
        """Send Ben alone a message."""
        self.ben.hear(frame(message))

    def consider(self, entry):
        hand = entry.hand if isinstance(entry, entries.Shuffle) else self.ledger.story.number
        if self._plans and self.hand in (hand, None) and _is_like(entry, *self._plans[0][:2]):
            self._plans.pop(0)[2](entry)
        else:
            self.write(entry)

    def doctor(self, index, seat, page):
        if seat == BEN and index == self._false_deal:
            return self._with_note(page, DECK[:3])
        if (
            seat == BEN
            and page.note
            and self._change_note
            and self.ledger.story.number == self.hand
        ):
            return self._with_note(page, self._change_note(page.note.cards))
        return page

    def _with_note(self, page, cards):
        signature = self.key.sign(claims.note(self.ledger.id, BEN, sha256(page.body), cards))
        return replace(page, note=entries.CardNote(cards, signature) if cards else None)

    @staticmethod
    def _gave_up(client):
        return client.session.record and client.session.record.audit.broken


class Deck:
    """A shuffled deck, and where each seat's cards lie in it if everyone draws."""

    def __init__(self, cards, seats, dealer):
        self.cards, self.seats, self.dealer = cards, seats, dealer

    def dealt(self, seat):
        count = len(self.seats)
        first = (self.seats.index(seat) - self.seats.index(self.dealer) - 1) % count
        return slice(first, 3 * count, count)

    def drawn(self, seat):
        return 3 * len(self.seats) + 1 + self.dealt(seat).start

    def swap(self, one, other):
        self.cards[one], self.cards[other] = self.cards[other], self.cards[one]


def _is_like(entry, kind, fields):
    return isinstance(entry, kind) and all(getattr(entry, k) == v for k, v in fields.items())
