"""The table's current status, which every connection is sent when it changes."""

from msgspec.structs import replace

from protocol.support.packing import frame
from protocol.wire.messages import Details, Status


class CurrentStatus:
    def __init__(self, status: Status) -> None:
        self.status = status
        self.details = Details()
        self._until: float | None = None
        self._framed: tuple[float, bytes] | None = None

    def post(self, status: Status, until: float | None) -> None:
        """`until` is when the status's wait runs out, by the host's clock."""
        if (status, until) != (self.status, self._until):
            self.status, self._until, self._framed = status, until, None

    def framed(self, now: float) -> bytes:
        """The status with the seconds that are left now, as clocks differ between computers."""
        if self._framed is None or self._framed[0] != now:
            status = self.status
            if status.wait and self._until is not None:
                seconds = max(0.0, self._until - now)
                status = replace(status, wait=replace(status.wait, seconds=seconds))
            self._framed = now, frame(status)
        return self._framed[1]
