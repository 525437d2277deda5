"""These helpers set up tables with a shared deal, and let one real program at them lie."""

from collections.abc import Callable

from client.session.shared_deal_contributor import SharedDealContributor
from protocol.fair import claims
from protocol.fair.shared import entries as shared
from protocol.fair.shared.arithmetic import Secrets
from protocol.game.rules import Rules
from protocol.wire import messages as m
from tests.host.tables import host_pages
from tests.protocol.fair.games import Evening

NO_PEEKING = Rules(deal="shared", chips=1, stake="0.25")


def table(seed=0, seats=3, **options):
    """Ann hosts a game with no peeking. Ben and Chloé play, and Wanda watches."""
    return Evening(seed, seats, **{"rules": NO_PEEKING} | options)


def run_until(world, happened: Callable[[], bool]):
    """Play on until `happened()`, and stop before any guest has heard of it."""
    if world.hub.table.match is None:
        world.begin(until=lambda: world.hub.table.match is not None)
    world.wait(1000, until=happened)
    assert happened()
    return world


def attempt_at(world):
    return world.ledger.dealing.attempt


def reach_question(world, question):
    """Play on until the host has just asked this question. None stands for a move."""
    dealing = run_until(world, lambda: True).ledger.dealing
    return run_until(
        world, lambda: world.ledger.attempt_is_running and dealing.attempt.question == question
    )


def written(world, kind):
    """List the entries of one kind in the host's record."""
    decoded = [world.ledger.decode(page.body) for page in host_pages(world)[1:]]
    return [entry for entry in decoded if isinstance(entry, kind)]


def secrets_of(client) -> Secrets:
    """What a client keeps secret in the attempt that the host is at."""
    dealing = client.world.ledger.dealing
    seed = client.seat.seed_for(dealing.attempt.digest)
    return dealing.secrets_of(client.session.seat_number, seed)


class Liar(SharedDealContributor):
    """A seat's real program, with a place for a test to change what it sends.

    `lie(liar, question, truth)` gives the answer to send, or None for silence. `false_move(liar,
    move)` gives the message to send for a move, or None for the true one.
    """

    world = lie = false_move = None
    has_lied = False

    def message_for(self, duty):
        question = self.dealing.attempt.question
        if question is None or self.lie is None:
            return super().message_for(duty)
        honest = super().message_for(duty)
        told = self.lie(self, question, honest.content)
        if told == honest.content:
            return honest
        self.has_lied = True
        return self._sign_part(question, told) if isinstance(told, bytes) else told

    def sign_move(self, move):
        if self.false_move and not self.has_lied and (told := self.false_move(self, move)):
            self.has_lied = True
            return told
        return super().sign_move(move)

    def complaint(self):
        return self._sign_part("complaint", b"")

    def plain_move(self, move):
        """Sign a move as one that does not leave 31, whatever the cards are."""
        position = self.ledger.position_hash
        claim = claims.move(self.ledger.id, self.number, position, move)
        return m.Play(position, move.kind, move.card, self.seat.key.sign(claim))

    def winning_discard(self, card):
        position = self.ledger.position_hash
        claim = shared.thirty_one_claim(self.ledger.id, self.number, position, card)
        return m.Declare(position, "discard", card, self.seat.key.sign(claim))


def corrupt(client, lie=None, false_move=None):
    """Turn a client's program into a `Liar`, before it has heard of the first shuffle."""
    world = client.world
    world.begin(until=lambda: world.hub.table.match is not None)
    client.session.receive(world.hub.outgoing(client.channel, world.now), world.now)
    for _ in client.session.events(world.now):
        record = client.session.record
        if record and not isinstance(record.contributor, Liar):
            record.contributor = Liar(client.seat, record.ledger, record.audit.owner, lambda: None)
            record.contributor.world = world
            record.contributor.lie = lie
            record.contributor.false_move = false_move
    return client.session.record.contributor
