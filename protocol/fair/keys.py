"""Ed25519 keys and signatures."""

import functools

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_PRIME = 2**255 - 19
_ORDER_EIGHT = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
_SMALL_ORDER_Y = frozenset({0, 1, _PRIME - 1, _ORDER_EIGHT, _PRIME - _ORDER_EIGHT})


class Key:
    """A key pair, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.private = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self.private.public_key().public_bytes_raw()

    def sign(self, claim: bytes) -> bytes:
        return self.private.sign(claim)


def is_weak(public: bytes) -> bool:
    """Whether a key has small order, so that anyone could sign anything with it."""
    y = int.from_bytes(public, "little") & (2**255 - 1)
    return y % _PRIME in _SMALL_ORDER_Y


_loaded = functools.lru_cache(maxsize=128)(Ed25519PublicKey.from_public_bytes)


# A host, its player and its bots share a process, and each checks the same signatures.
@functools.lru_cache(maxsize=256)
def is_signed(public: bytes, claim: bytes, signature: bytes) -> bool:
    try:
        _loaded(public).verify(signature, claim)
    except InvalidSignature:
        return False
    return True
