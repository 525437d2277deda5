"""A claim is the bytes that a signature covers. Each function here builds one kind of claim.

Each kind begins with its own tag, so that no signature can pass for another kind. Each is rebuilt
from typed fields, so that nothing a player encoded ever enters the record. Throughout, `game` is
the game's id and a digest is the hash of an entry.
"""

from collections.abc import Sequence

import msgspec

from protocol.fair.shuffle import enc
from protocol.game.cards import Card
from protocol.game.moves import Move
from protocol.game.rules import Rules

# Signed by the host.


def entry(game: bytes, index: int, digest: bytes) -> bytes:
    """The host says that the entry with this hash stands at `index` in the record."""
    # The game and the index are signed too, so that a page which someone moved within a file, or
    # between files, is blamed on the file and not on the host.
    return enc("thirtyone/1/entry", game, index, digest)


def note(game: bytes, seat: int, digest: bytes, cards: Sequence[Card]) -> bytes:
    """The host says that the entry with this hash gives these cards to `seat`."""
    return enc("thirtyone/1/note", game, seat, digest, *map(str, cards))


# Signed by a player.


def commitment(game: bytes, seat: int, shuffle_digest: bytes, committed: bytes) -> bytes:
    """A player commits to a seed for the attempt that one `Shuffle` entry opened."""
    return enc("thirtyone/1/commitment", game, seat, shuffle_digest, committed)


def move(game: bytes, seat: int, position_hash: bytes, made: Move) -> bytes:
    """A player makes a move in one position, so that it can't be replayed in another."""
    return enc("thirtyone/1/move", game, seat, position_hash, made.kind, str(made.card or ""))


def leave(game: bytes, seat: int) -> bytes:
    """A player chooses to leave the game."""
    return enc("thirtyone/1/leave", game, seat)


def owner(game: bytes, seat: int, rules: Rules, complete: bool) -> bytes:
    """A player vouches for the header of their own record."""
    settings = {
        name: "" if value is None else value for name, value in msgspec.to_builtins(rules).items()
    }
    if rules.format == 1:
        return enc("thirtyone/1/owner", game, seat, int(complete), *settings.values())
    # Later settings are left out at their defaults, so format 2 signs each value with its name.
    names_and_values = []
    for name in sorted(settings):
        names_and_values += [name, settings[name]]
    return enc("thirtyone/2/owner", game, seat, int(complete), *names_and_values)


def join(host_key: bytes, challenge: bytes) -> bytes:
    """A player proves to one host, on one connection, that they hold their key."""
    return enc("thirtyone/1/join", host_key, challenge)
