"""Making the text in messages safe, in both directions."""

import functools
import re

from msgspec.structs import replace

from protocol.support.text import CHAT_CHARACTERS, NAME_BYTES, clean, fit_name
from protocol.wire import messages as m

Incoming = m.Welcome | m.GiveBack | m.FromHost
Outgoing = m.JoiningClient | m.FromClient

# An address is shown as part of a command to type, so it must have no room for words.
_NUMERIC_ADDRESS = re.compile(r"[0-9a-f.:\[\]]{1,53}")


def fitted_for_host(message: Outgoing) -> Outgoing:
    """Shorten what a person typed, so that the host can read it and say what is wrong with it."""
    match message:
        case m.Say(text):
            return m.Say(clean(text)[: 2 * CHAT_CHARACTERS])
        case m.Remove(name) | m.LetBack(name) | m.Rename(name):
            return type(message)(clean(name)[:NAME_BYTES])
    return message


def cleaned_from_host(message: Incoming) -> Incoming:
    """Clean the host's text. An honest host has done so already, but this one may not be."""
    match message:
        case m.Recorded():  # This comes most often. The ledger cleans any names in it.
            return message
        case m.Welcome(name):
            return replace(message, name=fit_name(name))
        case m.Said(name, text):
            return m.Said(fit_name(name), clean(text)[:CHAT_CHARACTERS])
        case m.Goodbye(reason, text):
            return m.Goodbye(reason, clean(text)[:CHAT_CHARACTERS])
        case m.Answer(str(refusal)):
            return m.Answer(clean(refusal)[:CHAT_CHARACTERS])
        case m.Details():
            return _cleaned_details(message)
        case m.Status():
            people = _cleaned_people(message.people)
            addresses = tuple(filter(_NUMERIC_ADDRESS.fullmatch, message.addresses))
            return replace(message, people=people, addresses=addresses)
    return message


# Most statuses change only what the table is waiting for, and list the same people again.
@functools.lru_cache(maxsize=1)
def _cleaned_people(people: tuple[m.Person, ...]) -> tuple[m.Person, ...]:
    return tuple(replace(person, name=fit_name(person.name)) for person in people)


def _cleaned_details(details: m.Details) -> m.Details:
    return replace(
        details,
        removed=tuple(map(fit_name, details.removed)),
        doubted=tuple(map(fit_name, details.doubted)),
        again=tuple(map(fit_name, details.again)),
        you=fit_name(details.you) if details.you else None,
        leader=fit_name(details.leader) if details.leader else None,
        may_lead=tuple(map(fit_name, details.may_lead)),
        table=clean(details.table or "") or None,
        may_be={fit_name(new): fit_name(old) for new, old in details.may_be.items()},
        level=clean(details.level),
        keys={fit_name(name): key for name, key in details.keys.items()},
    )
