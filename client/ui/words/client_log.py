"""This computer's own account of a game, in words."""

from collections.abc import Iterator, Sequence

from client.storage.saved import LogLine
from protocol.support.text import counted
from protocol.wire.limits import AWAY_WAIT, SILENCE

_WITHOUT = {"commitment": "shuffled without", "seed": "shuffled again without", "move": "moved for"}


def heading(*, own: bool) -> str:
    whose = "This computer's own account" if own else "The account that came with this record"
    return f"{whose}, which nobody signed and which changes no verdict:"


def tell_account(notes: Sequence[LogLine]) -> Iterator[str]:
    yield from (tell_left_out(note) for note in notes if note.what == "left-out")
    yield from tell_clock(notes)


def tell_clock(notes: Sequence[LogLine]) -> Iterator[str]:
    if moves := sum(note.what == "clock" for note in notes):
        yield f"Your time ran out, so the stand-in made {counted(moves, 'move')} in your name."


def tell_left_out(note: LogLine) -> str:
    seconds, part = f"{note.seconds or 0:.0f} s", note.part or "move"
    went_on = f"the host {_WITHOUT[part]} you"
    if note.why in ("offline", "stopped") and (note.seconds or 0) < AWAY_WAIT - SILENCE:
        went_on += f" sooner than the {AWAY_WAIT:.0f} s that a table waits by itself"
    told = {
        "offline": f"you were offline for {seconds}, and {went_on}",
        "stopped": f"your program was not running for up to {seconds}, and {went_on}",
        "turned-away": f"the host turned you away as busy for {seconds}, and {went_on}",
        "ignored": f"you were connected and sent your {part}, and the host left it out",
        "hurried": f"you were connected, but {went_on} before your {part} was due",
        "undecided": f"you had not agreed to this game, and {went_on}",
    }
    return f"hand {note.hand}: {told[note.why or 'hurried']}"
