"""Proving that both sides know a private table's code, without showing it to either."""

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
    """SPAKE2, bound to the host's key so that nobody in the middle can pass it on."""

    def __init__(self, side: Side, code: str, host_key: bytes) -> None:
        import spake2  # Slow to import, and only private tables need it.

        kind = spake2.SPAKE2_A if side == "player" else spake2.SPAKE2_B
        self._spake = kind(code.encode(), idA=b"thirtyone/1/player", idB=host_key)
        self._shared: bytes | None = None
        self.message: bytes = self._spake.start()

    def finish(self, message: bytes) -> bool:
        """Take the other side's message. False if it is none."""
        try:
            self._shared = self._spake.finish(message)
        except Exception:  # spake2 raises several unrelated types for a bad message.
            return False
        return True

    def proof(self, side: Side) -> bytes:
        assert self._shared
        return hmac.digest(self._shared, enc("thirtyone/1/confirm", side), "sha256")

    def proves(self, side: Side, proof: bytes) -> bool:
        return hmac.compare_digest(proof, self.proof(side))
