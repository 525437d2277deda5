"""These helpers feed bytes to each part of the program that reads a stranger's bytes.

Each part may refuse the bytes in its own words, but must never crash.
"""

import contextlib
import functools
import io
from typing import get_args

from protocol.fair import claims
from protocol.fair.entries import Page
from protocol.fair.record import MAGIC, Reader
from protocol.fair.report import verify_stream
from protocol.fair.shuffle import sha256
from protocol.game.rules import Rules
from protocol.support.errors import BadInput, Malformed, Problem
from protocol.support.packing import PREFIX, Deframer, frame, pack, unpack
from protocol.wire import messages as m
from tests.simulation import World

KINDS = (m.Hello, m.JoiningClient, m.JoiningHost, m.FromClient, m.FromHost)


def _message_classes():
    classes = []
    for kind in KINDS:
        classes += get_args(kind) or [kind]  # A kind is a union of classes, or just one class.
    return tuple(dict.fromkeys(classes))


MESSAGES = _message_classes()


def prefixed(packed):
    """Make a frame of any bytes, by putting their length before them."""
    return len(packed).to_bytes(PREFIX) + packed


@functools.cache
def finished_game():
    return World(seats=2, rules=Rules(chips=1, out_when="none-left")).play()


def record_items():
    return list(Reader(io.BytesIO(finished_game().host.record)))


def read_frames(data):
    """Every message in a stream. One that was accepted must also survive being sent on."""
    found = []
    with contextlib.suppress(Malformed):
        for packed in Deframer().feed(data):
            for kind in KINDS:
                with contextlib.suppress(Malformed):
                    found.append((unpack(packed, kind), kind))
    for message, kind in found:
        assert pack(unpack(pack(message), kind)) == pack(message)
    return [message for message, _ in found]


def tell_host(data):
    """A table that was sent `data` by a stranger, by a guest and by its own player."""
    world = World(seats=2, bot=None).begin()
    hub = world.hub
    stranger = hub.connect("stranger", world.now)
    seated = [client.channel for client in reversed(world.clients)]
    for channel in (stranger, *seated):
        hub.receive(channel, data, world.now)
        hub.outgoing(channel, world.now)
    return world


def tell_client(data):
    """A seated client that was sent `data` by its host."""
    world = World(seats=2, bot=None).begin()
    with contextlib.suppress(Malformed, Problem):
        world.host.hear(data)
    return world.host


def read_record(data):
    """The report on a file, or None if it is no record."""
    try:
        report = verify_stream(io.BytesIO(data), keep=lambda _: True)
    except BadInput:
        return None
    report.to_json()
    return report


def read_signed_entry(index, body):
    """The report on a true record up to `index`, and then whatever its host cared to sign."""
    world = finished_game()
    header, *pages = record_items()
    signature = world.key.sign(claims.entry(world.ledger.id, index, sha256(body)))
    items = [header, *pages[:index], Page(body, signature, pages[index].note)]
    return read_record(MAGIC + b"".join(map(frame, items)))
