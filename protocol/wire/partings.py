"""Each reason for a goodbye in the program's own words, which both sides use."""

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


def goodbye(reason: Parting, text: str | None = None) -> Goodbye:
    return Goodbye(reason, text or _SENTENCES[reason])


def tell_goodbye(said: Goodbye) -> str:
    ours = _SENTENCES[said.reason]
    return ours if said.text in (ours, "") else f"{ours} It says: {quoted(said.text)}"
