"""Questions that come before a table does."""

import sys

from client.ui.plain.stdin import read_line
from protocol.support.streams import is_terminal


def ask(question: str) -> str | None:
    """None at the end of the input."""
    print(f"{question} ", end="", file=sys.stderr, flush=True)
    answer = read_line()
    if answer is None or not is_terminal(sys.stdin):
        print(file=sys.stderr)
    return answer


def agrees(question: str) -> bool:
    while (answer := ask(f"{question} (y or n)")) is not None:
        if answer.lower() in ("y", "yes", "n", "no"):
            return answer.lower().startswith("y")
    return False
