"""Who may come to the table: those it knows, newcomers unless it is closed, and nobody removed."""

from host.refusal import Refusal
from host.saved import SavedAdmission
from protocol.support.text import called, comparable, fit_name

_MOST_KNOWN, _MOST_REMOVED, _KEY = 1024, 200, 32


class Admission:
    def __init__(self, saved: SavedAdmission) -> None:
        self.closed = saved.closed
        self.removed = dict(saved.removed)
        """Each key with the name that it had, oldest first."""
        starts = range(0, len(saved.known), _KEY)
        self.known = dict.fromkeys(saved.known[at : at + _KEY] for at in starts)

    @property
    def saved(self) -> SavedAdmission:
        return SavedAdmission(self.closed, b"".join(self.known), tuple(self.removed.items()))

    def meet(self, key: bytes) -> None:
        self.known[key] = None
        if len(self.known) > _MOST_KNOWN:
            del self.known[next(iter(self.known))]

    def remove(self, key: bytes, name: str) -> None:
        self.removed = dict([*self.removed.items(), (key, name)][-_MOST_REMOVED:])

    def let_back(self, name: str) -> list[bytes]:
        if not (
            keys := [key for key, it in self.removed.items() if comparable(it) == comparable(name)]
        ):
            raise Refusal(f"Nobody called {called(fit_name(name))} was removed from this table.")
        for key in keys:
            del self.removed[key]
        return keys
