"""What an audit can find."""

from collections.abc import Iterable
from typing import Literal, get_args

import msgspec

Verdict = Literal["fair", "unproven", "broken"]


class Finding(msgspec.Struct, frozen=True):
    verdict: Verdict
    hand: int | None
    cause: str
    blames: Literal["host", "file"] | None = None
    """For what is false: the host, who signed it, or the file, where a signature fails."""


class Falsehood(Exception):
    """The host signed something that is not so. The message says what was expected and found."""


class Tampering(Exception):
    """A signature fails, which shows that the file changed but not who changed it."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    order: tuple[Verdict, ...] = get_args(Verdict)
    return max(verdicts, key=order.index, default=order[0])
