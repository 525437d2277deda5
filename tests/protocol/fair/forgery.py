"""Records that no program would write, signed by keys that the test holds."""

from protocol.fair import claims, entries
from protocol.fair.keys import Key
from protocol.fair.shuffle import sha256
from protocol.game.rules import Rules
from protocol.support.packing import pack

NEUTRAL_POINT = (1).to_bytes(32, "little")
FITS_ALL = NEUTRAL_POINT + bytes(32)
"""A signature that `NEUTRAL_POINT`, as a key, accepts for every message."""

HOST, ONE, OTHER = (Key(bytes([number]) * 32) for number in range(3))


def start(keys=(ONE.public, OTHER.public), host_key=HOST.public):
    seats = tuple(entries.Entrant(f"Seat {number}", key, False) for number, key in enumerate(keys))
    return entries.Start(1, bytes(32), host_key, 0, Rules(), seats, None)


def first_page(entry, sign=HOST.sign):
    body = entry if isinstance(entry, bytes) else pack(entry)
    return entries.Page(body, sign(claims.entry(sha256(body), 0, sha256(body))), None)
