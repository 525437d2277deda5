"""Where a table is, and how the attempts to reach it are going."""

from typing import Literal

from msgspec import Struct

from protocol.support.errors import Problem
from protocol.wire.addresses import Address

Trouble = Literal["silent", "gone", "replaced", "no-network"]
"""Why a table can't be reached:

silent      nothing answers, as when the host's computer is asleep
gone        the computer answers, but no table is open on it
replaced    a table with another key is open at the same address
no-network  this computer has no route to the address
"""


class Unreachable(Problem):
    """No table answered. It may be worth trying again."""

    def __init__(self, text: str, trouble: Trouble = "gone") -> None:
        super().__init__(text)
        self.trouble = trouble


class ConnectionState(Struct):
    """The connection keeps this up to date, and the front ends say what it means."""

    address: Address | None = None
    """Where to dial next. It is None for a table in this process."""
    lost_at: float | None = None
    """When the connection was lost, for as long as it stays lost."""
    trouble: Trouble | None = None
    """Why the last attempt to reconnect failed."""
