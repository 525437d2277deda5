"""These helpers make first entries that no program would write, signed by the test's own keys."""

from protocol.fair import claims, entries
from protocol.fair.keys import Key
from protocol.fair.shuffle import sha256
from protocol.game.rules import Rules
from protocol.support.packing import pack

NEUTRAL_POINT = (1).to_bytes(32, "little")
"""This point of the curve is the simplest public key of small order."""
FITS_ALL = NEUTRAL_POINT + bytes(32)
"""A signature that `NEUTRAL_POINT`, as a key, accepts for every message."""

HOST, ONE, OTHER = (Key(bytes([number]) * 32) for number in range(3))


def start(keys=(ONE.public, OTHER.public), host_key=HOST.public):
    """Make a first entry that seats one player for each of `keys`."""
    seats = tuple(
        entries.Entrant(f"Seat {number}", key, bot=False) for number, key in enumerate(keys)
    )
    return entries.Start(
        format=1,
        nonce=bytes(32),
        host_key=host_key,
        time=0,
        rules=Rules(),
        seats=seats,
        host_seat=None,
    )


def first_page(entry, sign=HOST.sign):
    """Sign an entry, or any bytes, as the first page of a game."""
    body = entry if isinstance(entry, bytes) else pack(entry)
    game_id = sha256(body)
    return entries.Page(body, sign(claims.entry(game_id, 0, game_id)), note=None)
