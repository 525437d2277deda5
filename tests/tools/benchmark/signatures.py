"""Signature work with no cache: the floors' own, and the product's."""

import contextlib
from unittest import mock

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from protocol.fair import audit, dealing, keys
from protocol.fair.report import verify_file

_CLAIM = bytes(100)
_PRIVATE = Ed25519PrivateKey.generate()
_PUBLIC, _SIGNATURE = _PRIVATE.public_key(), _PRIVATE.sign(_CLAIM)


def sign(times):
    for _ in range(times):
        _PRIVATE.sign(_CLAIM)


def check(times):
    for _ in range(times):
        _PUBLIC.verify(_SIGNATURE, _CLAIM)


@contextlib.contextmanager
def _checking_with(is_signed):
    """The audit checks the first entry and the notes of cards, and the dealing checks the rest."""
    with (
        mock.patch.object(audit, "is_signed", is_signed),
        mock.patch.object(dealing, "is_signed", is_signed),
    ):
        yield


def uncached():
    """Make every audit check for itself, as audits on separate computers must."""
    return _checking_with(keys.is_signed.__wrapped__)


def checks_in(path):
    """Each key, signature and claim that verifying a record checks."""
    checks = []

    def note(public, claim, signature):
        checks.append((Ed25519PublicKey.from_public_bytes(public), signature, claim))
        return True

    with _checking_with(note):
        verify_file(path, keep=lambda _: False)
    return checks
