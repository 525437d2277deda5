"""The bytes that each kind of signature covers.

Each has its own tag, so that no signature can pass for another kind, and each is rebuilt from typed
fields, so that nothing a player encoded ever enters the record.
"""

from collections.abc import Sequence

import msgspec

from protocol.fair.shuffle import enc
from protocol.game.cards import Card
from protocol.game.moves import Move
from protocol.game.rules import Rules

# Signed by the host.


def entry(game: bytes, index: int, digest: bytes) -> bytes:
    # With the game and the index in it, a page that was moved in a file blames the file.
    return enc("thirtyone/1/entry", game, index, digest)


def note(game: bytes, seat: int, digest: bytes, cards: Sequence[Card]) -> bytes:
    return enc("thirtyone/1/note", game, seat, digest, *map(str, cards))


# Signed by a player.


def commitment(game: bytes, seat: int, shuffle: bytes, committed: bytes) -> bytes:
    return enc("thirtyone/1/commitment", game, seat, shuffle, committed)


def move(game: bytes, seat: int, answers: bytes, made: Move) -> bytes:
    return enc("thirtyone/1/move", game, seat, answers, made.kind, str(made.card or ""))


def leave(game: bytes, seat: int) -> bytes:
    return enc("thirtyone/1/leave", game, seat)


def owner(game: bytes, seat: int, rules: Rules, complete: bool) -> bytes:
    written = {name: "" if it is None else it for name, it in msgspec.to_builtins(rules).items()}
    if rules.format == 1:
        return enc("thirtyone/1/owner", game, seat, int(complete), *written.values())
    named = (part for setting in sorted(written.items()) for part in setting)
    return enc("thirtyone/2/owner", game, seat, int(complete), *named)


def join(host_key: bytes, challenge: bytes) -> bytes:
    return enc("thirtyone/1/join", host_key, challenge)
