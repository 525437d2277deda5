"""Pairing proves that both sides know a private table's code, without either side sending it."""

import hmac
from typing import Literal

from protocol.fair.shuffle import enc
from protocol.support.errors import BadInput

Side = Literal["player", "host"]

CODE_DIGITS = 6


def parse_code(text: str) -> str:
    code = "".join(text.replace("-", " ").split())
    if not (len(code) == CODE_DIGITS and code.isascii() and code.isdigit()):
        raise BadInput("A table's code is six digits. Ask the host for it.")
    return code


class Pairing:
    """A pairing is one side of a SPAKE2 exchange.

    Each side sends its `message`, gives the other's to `finish`, and then sends its `proof`. The
    exchange is bound to the host's key, so that nobody in the middle can pass it on.
    """

    def __init__(self, side: Side, code: str, host_key: bytes) -> None:
        import spake2  # Slow to import, and only private tables need it.

        kind = spake2.SPAKE2_A if side == "player" else spake2.SPAKE2_B
        self._spake = kind(code.encode(), idA=b"thirtyone/1/player", idB=host_key)
        self._shared: bytes | None = None
        self.message: bytes = self._spake.start()

    def finish(self, message: bytes) -> bool:
        """Take the other side's message. Return False if it is not a valid SPAKE2 message."""
        try:
            self._shared = self._spake.finish(message)
        except Exception:  # spake2 raises several unrelated types for a bad message.
            return False
        return True

    def proof(self, side: Side) -> bytes:
        """Return the bytes by which `side` shows that it knows the code. Call `finish` first."""
        assert self._shared
        return hmac.digest(self._shared, enc("thirtyone/1/confirm", side), "sha256")

    def proves(self, side: Side, proof: bytes) -> bool:
        """Whether `proof` shows that `side` knows the same code."""
        return hmac.compare_digest(proof, self.proof(side))
