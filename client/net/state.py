"""Where a table is, and what the last try to reach it came to."""

from dataclasses import dataclass
from typing import Literal

from protocol.support.errors import Problem
from protocol.wire.addresses import Address

Trouble = Literal["silent", "gone", "replaced", "no-network"]


class Unreachable(Problem):
    """No table answered. It may be worth trying again."""

    def __init__(self, text: str, trouble: Trouble = "gone") -> None:
        super().__init__(text)
        self.trouble = trouble


@dataclass
class ConnectionState:
    address: Address | None = None
    """None for a table in this process."""
    lost_at: float | None = None
    trouble: Trouble | None = None
