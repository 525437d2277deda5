"""What is said about newcomers and their names."""

import re
from collections.abc import Iterator

from client.ui.sitting import Sitting
from client.ui.words.deals import words_for
from client.ui.words.money import tell_bots_and_money
from protocol.support.text import called, fit_name
from protocol.wire.status import Attendee


def lobby_notices(sitting: Sitting) -> Iterator[str]:
    """What the lobby has to point out, above its list of people."""
    if sitting.setup.notice:
        yield sitting.setup.notice
    if sitting.setup.phones and sitting.setup.phones.address_trouble:
        yield sitting.setup.phones.address_trouble
    if sitting.session.status:
        yield from tell_bots_and_money(sitting.session.status)
    if who_sees_what := words_for(sitting.rules).who_sees_what:
        yield who_sees_what
    if newcomer := sitting.newcomer_to_ask_about:
        yield ask_who(newcomer)


def ask_who(newcomer: Attendee) -> str:
    regular = called(newcomer.may_be or "")
    who = "this" if newcomer.name == newcomer.may_be else called(newcomer.name)
    return (
        f"Is {who} the {regular} who has played here before, on another phone or laptop? "
        "If so, their games and wins carry over, but not their money."
    )


def tell_why_numbered(asked_for: str, given: str) -> str | None:
    """Explain a name that the host has put a number after, or return None for any other."""
    number = re.search(r" [0-9]+$", given)
    if given == asked_for or number is None or fit_name(asked_for, number[0]) != given:
        return None
    return (
        f"This table already has someone called {called(asked_for)}, so you are {called(given)}. "
        "You can change your name in the lobby."
    )
