"""Who may come to the table: those it knows, newcomers unless it is closed, and nobody removed."""

from typing import NamedTuple

from host.refusal import Refusal
from host.saved import SavedAdmission
from protocol.support.text import called, comparable, fit_name

_MOST_KNOWN_KEYS = 1024
_MOST_REMOVALS = 200
_KEY_BYTES = 32


class Removal(NamedTuple):
    """The host's decision to send someone away."""

    name: str
    entries_allowed: int | None = None
    """How much of the current game's record they are still sent. None is for no limit."""


class Admission:
    """The table's memory of keys. When either list is full, its oldest key is forgotten."""

    def __init__(self, saved: SavedAdmission) -> None:
        self.closed_to_newcomers = saved.closed
        self.removed = {key: Removal(name) for key, name in saved.removed}
        # A dict serves as a set that keeps its order.
        starts = range(0, len(saved.known), _KEY_BYTES)
        self._known = dict.fromkeys(saved.known[start : start + _KEY_BYTES] for start in starts)

    def to_saved(self) -> SavedAdmission:
        removed = tuple((key, removal.name) for key, removal in self.removed.items())
        return SavedAdmission(self.closed_to_newcomers, b"".join(self._known), removed)

    def knows(self, key: bytes) -> bool:
        """Whether this key has been at the table before."""
        return key in self._known

    def remember(self, key: bytes) -> None:
        self._known[key] = None
        if len(self._known) > _MOST_KNOWN_KEYS:
            del self._known[next(iter(self._known))]

    def removed_names(self) -> tuple[str, ...]:
        """The name of everyone who is removed, each name once."""
        return tuple(dict.fromkeys(removal.name for removal in self.removed.values()))

    def remove(self, key: bytes, removal: Removal) -> None:
        self.removed[key] = removal
        if len(self.removed) > _MOST_REMOVALS:
            del self.removed[next(iter(self.removed))]

    def let_back(self, name: str) -> list[bytes]:
        """Undo every removal of someone with this name, and return their keys."""
        keys = [
            key
            for key, removal in self.removed.items()
            if comparable(removal.name) == comparable(name)
        ]
        if not keys:
            raise Refusal(f"Nobody called {called(fit_name(name))} was removed from this table.")
        for key in keys:
            del self.removed[key]
        return keys
