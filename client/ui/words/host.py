"""What the host says or does outside the record. Its own words are only ever quoted."""

from collections.abc import Iterator

from client.session.session import Session
from client.storage.saved import Doubt
from client.ui.words.rules import rules_name
from protocol.fair.audit import differences
from protocol.support.text import called, quoted
from protocol.wire.partings import tell_goodbye

_BUSY_IS_NO_ACCIDENT = 3
"""After being turned away this many times in a row, the player is told to suspect the host."""
_DOUBTS: dict[Doubt, str] = {
    "dropped-deck": "{table} dropped the game after seeing the deck, and began another.",
    "dropped": "{table} dropped the game before its finish, and began another.",
    "missed": (
        "{table} has begun a new game, and your record of the last one has no finish. "
        "You may simply have been away for it."
    ),
    "removed": "{table} took you out of the last game, and has begun another with you in it.",
    "broken": "{table} broke an earlier game, and has begun another.",
}


def tell_parting(session: Session) -> str | None:
    """Why the host ended the connection, if it said."""
    if session.times_turned_away >= _BUSY_IS_NO_ACCIDENT:
        return (
            "The host keeps turning you away, saying that it is busy. "
            "That is the host's doing, not the network's."
        )
    return tell_goodbye(session.goodbye) if session.goodbye else None


def tell_refusal(session: Session, refusal: str) -> str:
    """A refusal is the program's own sentence only if the table is its own."""
    return refusal if session.player.hosts else f"The host says: {quoted(refusal)}"


def tell_question(session: Session) -> Iterator[str]:
    """Why a new game waits for the player."""
    saved, ledger = session.seat.saved, session.ledger
    assert ledger
    if saved.doubt:
        host = ledger.start.host_seat
        table = "This table" if host is None else f"{called(ledger.names[host])}'s table"
        yield _DOUBTS[saved.doubt].format(table=table)
    if saved.rules_were:
        changes = differences(saved.rules_were, ledger.rules)
        yield f"The rules have changed since you last saw them: {changes}."
    yield f"Its rules are: {rules_name(ledger.rules)}."
    yield "Your program has signed nothing for it. If you decline, you owe nothing."
