"""What the lobby has to point out."""

from collections.abc import Iterator

from client.ui.sitting import Sitting


def lobby_notices(sitting: Sitting) -> Iterator[str]:
    if sitting.setup.notice:
        yield sitting.setup.notice
