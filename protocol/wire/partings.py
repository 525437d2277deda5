"""Each reason for a goodbye has a standard sentence, which both the host and the client know."""

from protocol.support.text import quoted
from protocol.wire.messages import Goodbye, Parting

_SENTENCES: dict[Parting, str] = {
    "paused": "The host paused the game.",
    "busy": "The host is busy.",
    "ended": "The host ended the game early and closed the table.",
    "closed": "The host closed the table.",
    "removed": "The host removed you from the table.",
    "replaced": "Your seat was taken up from another window.",
    "refused": "The host turned you away.",
    "wrong-code": "That is not this table's code. Ask the host for it.",
}
"""These can't be reworded: released programs compare the host's text with their own copies."""


def goodbye(reason: Parting, text: str | None = None) -> Goodbye:
    """Make the host's goodbye, with the standard sentence unless `text` gives another."""
    return Goodbye(reason, text or _SENTENCES[reason])


def tell_goodbye(message: Goodbye) -> str:
    """Word a goodbye for the player. Any text of the host's own follows as a quotation."""
    standard = _SENTENCES[message.reason]
    if message.text in (standard, ""):
        return standard
    return f"{standard} It says: {quoted(message.text)}"
