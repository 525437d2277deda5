"""Ways to set up a table on the simulated clock, and to look at it."""

from client.session.session import Player
from protocol.fair import claims, entries
from protocol.game.moves import KNOCK
from protocol.game.rules import Rules
from protocol.game.stand_in import stand_in
from protocol.support.packing import Deframer, frame, unpack
from protocol.wire import limits
from protocol.wire import messages as m
from tests.simulation import World

ONE_HAND_EACH = Rules(chips=1, out_when="none-left")
_BEN_MOVES_FIRST = 1


def lobby(**options):
    """Ann hosts, with Ben and Chloé. Nobody moves unless told to."""
    return World(_BEN_MOVES_FIRST, bot=None, **options)


def dealt(**options):
    """Their first hand, with Ben to move."""
    world = lobby(**options).begin()
    assert world.to_move is world.clients[1]
    return world


def move(world, made=None):
    """The seat to move makes a move: by default the stand-in's."""
    session = world.to_move.session
    view = session.view()
    session.play(made or stand_in(view.cards, session.legal_moves(), view.rules))
    world.settle()


def play_out_hand(world):
    number = world.ledger.story.number
    move(world, KNOCK)
    while world.ledger.phase == "play" and world.ledger.story.number == number:
        move(world)


def signed(client, made, answers=None):
    """A move as `client` would send it, legal or not."""
    ledger = client.world.ledger
    answers = answers or ledger.position_hash
    claim = claims.move(ledger.id, client.session.seat_number, answers, made)
    return m.Play(answers, made.kind, made.card, client.key.sign(claim))


def hang(client):
    """Its connection stays up and its heart beats, but it does nothing else."""
    client.session.tick = lambda now: setattr(client.session, "wake_at", now + limits.TICK) or ()


def written(world, kind=entries.Entry):
    pages = world.hub.table.match.record.pages[1:]
    return [e for page in pages if isinstance(e := unpack(page.body, entries.Entry), kind)]


def imposed(world):
    """The seat of each move that the host made."""
    moves = written(world, entries.Moved | entries.Discarded)
    return [entry.seat for entry in moves if entry.signature is None]


def heard(client, kind):
    return [event for event in client.events if isinstance(event, kind)]


def names(client):
    return [person.name for person in client.session.status.people]


def waiting(client):
    """What a client is told the table waits for: why, for whom and for how much longer."""
    wait = client.session.status.wait
    return wait and (wait.reason, wait.seats, client.session.wait_ends - client.world.now)


def watcher(world, name="Wyn", **joining):
    return world.join(Player(name, "watcher"), **joining)


class Stranger:
    """A connection with no program behind it, which sends whatever a test says."""

    def __init__(self, world, address="stranger"):
        self.world = world
        self.channel = world.hub.connect(address, world.now)

    def send(self, *messages):
        """Returns the replies."""
        data = b"".join(sent if isinstance(sent, bytes) else frame(sent) for sent in messages)
        self.world.hub.receive(self.channel, data, self.world.now)
        replies = Deframer().feed(self.world.hub.outgoing(self.channel, self.world.now))
        return [unpack(packed, m.Hello | m.JoiningHost | m.FromHost) for packed in replies]

    def greet(self):
        self.nonce = self.send(m.Hello(limits.VERSION))[-1].nonce
        return self

    def join_as(self, key, name="Mallory", role="person"):
        signature = key.sign(claims.join(self.world.key.public, self.nonce))
        return m.Join(key.public, signature, name, role, False, None, 0)
