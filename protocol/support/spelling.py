"""Names of commands, flags and settings, as people type them."""

import re
from collections.abc import Collection

from protocol.support.errors import BadInput
from protocol.support.text import listed


def spelling(text: str) -> str:
    """A name in its one spelling: `Three of_a Kind` is `three-of-a-kind`."""
    return re.sub(r"[\s_\-‐‑–—]+", "-", text.strip().lower())


def did_you_mean(text: str, valid: Collection[str], prefix: str = "") -> str:
    """A sentence to add to an error, or nothing if no valid word is near."""
    import difflib  # Only a mistake needs it.

    near = difflib.get_close_matches(spelling(text), valid, n=1)
    return f" Did you mean {prefix}{near[0]}?" if near else ""


def pick(text: str, valid: Collection[str], what: str) -> str:
    """The one of `valid` that `text` spells, or an error with the nearest."""
    if (word := spelling(text)) in valid:
        return word
    guess = did_you_mean(text, valid)
    raise BadInput(f"{text[:40]!r} is not {what}.{guess} Choose from {listed(valid, 'or')}.")
