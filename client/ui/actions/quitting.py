"""The ways to quit."""

import dataclasses

from msgspec.structs import replace

from client.ui.sitting import Sitting
from client.ui.view import Action
from client.ui.words.actions import CUT_OFF, STAYING, WAYS_TO_QUIT
from protocol.support.text import called, listed
from protocol.wire import messages as m

_KEYS = {"yes": "y", "stay": "w", "pause": "p", "end": "e", "host": "h"}


def offer(s: Sitting, action: Action) -> Action:
    if names := s.dependants:
        action = replace(action, asks=CUT_OFF.format(listed(map(called, names))))
    asks = action.asks if names or s.session.in_play else None
    menu = (
        Action(f"quit {word}", _KEYS[word], WAYS_TO_QUIT[way], "main", asks=asks)
        for word, way in _ways(s).items()
    )
    return replace(action, menu=tuple(menu))


def quit_by(s: Sitting, word: str) -> str | None:
    """With no word, or just a yes, in the way that loses least."""
    ways, session = _ways(s), s.session
    way = next((way for it, way in ways.items() if word.lower() in (it, _KEYS[it])), None)
    if way is None and word.lower() not in ("", "quit", "yes", "y"):
        return STAYING
    way = way or next(iter(ways.values()))
    if way in ("pause", "end", "close"):
        session.request(m.Close("pause" if way == "pause" else "end"))
    elif way != "quit":
        session.leave()
    if way != "host":
        s.quitting = "after the reveal" if way == "stay" else "now"
    return None


def input_ended(s: Sitting) -> None:
    """Nobody can play this seat any more, so give it up without spoiling the others' game."""
    if ("pause" in _ways(s) and not s.setup.solo) or s.session.player.role == "watcher":
        if s.session.in_play:
            s.session.leave()
        s.setup = dataclasses.replace(s.setup, unattended=True)
    else:
        quit_by(s, "")


def _ways(s: Sitting) -> dict[str, str]:
    """By the word that is typed for each. The first is the one that loses least."""
    session = s.session
    running = session.record is not None and not session.record.over
    if session.asked:
        return {"yes": "decline"}
    if not session.online or s.stage == "broken" or not (s.is_host or session.in_play):
        return {"yes": "quit"}
    if not s.is_host:
        return {"yes": "leave"} if s.stage == "showdown" else {"stay": "stay", "yes": "leave"}
    if s.setup.solo:
        return {"yes": "end", "pause": "pause"} if running else {"yes": "close"}
    ways = {"pause": "pause", "end": "end"} if running else {"yes": "close"}
    friends = any(person.role == "person" and not person.host for person in s.people)
    return ways | {"host": "host"} if session.in_play or (friends and not s.watching) else ways
