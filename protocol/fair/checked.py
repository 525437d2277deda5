"""Checking each signature of a game once, however many copies of its record there are."""

from protocol.fair import entries
from protocol.fair.audit import Audit
from protocol.fair.shuffle import sha256


class CheckedPages:
    """The pages whose signatures have been found true. A laptop shares one among its phones.

    Signatures are most of the cost of an audit, and the phones' records differ only in the notes
    of their own cards. Those notes, and all the rules of the game, are still checked for each.
    """

    def __init__(self) -> None:
        self._fingerprints: set[bytes] = set()

    def add_to(self, audit: Audit, page: entries.Page) -> entries.Linked | None:
        """Do `audit.add(page)`, skipping the signatures if they have been checked before."""
        # With the hash of the entry before it, a page counts only at its own place in its game.
        fingerprint = sha256(audit.ledger.head + page.signature + page.body)
        entry = audit.add(page, trusted=fingerprint in self._fingerprints)
        if entry:
            self._fingerprints.add(fingerprint)
        return entry
