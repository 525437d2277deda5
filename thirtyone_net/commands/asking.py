"""Asks simple questions on the command line, before a table is opened or joined."""

import sys

from client.ui.plain.stdin import read_line
from protocol.support.emoji import flattened
from protocol.support.streams import is_terminal, wrapped_for


def ask(question: str) -> str | None:
    """Return the answer to `question`, or None at the end of the input."""
    print(wrapped_for(sys.stderr, flattened(question)), end=" ", file=sys.stderr, flush=True)
    answer = read_line()
    if answer is None or not is_terminal(sys.stdin):
        print(file=sys.stderr)  # No Enter was echoed to end the question's line.
    return answer


def agrees(question: str) -> bool:
    """Ask until the answer is yes or no. The end of the input counts as no."""
    while (answer := ask(f"{question} (y or n)")) is not None:
        if answer.lower() in ("y", "yes"):
            return True
        if answer.lower() in ("n", "no"):
            return False
    return False
