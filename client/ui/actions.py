"""What a player can do right now. The full screen and plain mode offer exactly these."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from client.ui.sitting import Controls
from client.ui.words.rules import rules_name
from protocol.errors import Problem
from protocol.fair.ledger import Ledger
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE, Move
from protocol.game.rules import MIN_SEATS
from protocol.wire import messages as m

MOVE_KEYS = {"d": DRAW, "t": TAKE, "k": KNOCK, "s": STAND}
PLACES = ("1", "2", "3", "4")


_Offer = tuple[str, str, str, m.Request]
"""An action's key, word and label, with the request that it sends."""


class Action(NamedTuple):
    key: str
    """On the full screen."""
    word: str
    """In plain mode."""
    label: str
    run: Callable[[], None]


def move_for(controls: Controls, key: str) -> Move | None:
    """The move that a key stands for, legal or not. A discard's key is its card's place."""
    if key in PLACES:
        return Move("discard", dict(zip(PLACES, controls.held, strict=False)).get(key))
    return MOVE_KEYS.get(key)


def moves(controls: Controls) -> list[Action]:
    """One action for each legal move."""
    legal, offered = controls.session.legal_moves(), []
    for key in (*MOVE_KEYS, *PLACES) if legal else ():
        if (move := move_for(controls, key)) and move in legal:
            word = f"discard {key}" if move.card else move.kind
            label = controls.voice.card(move.card) if move.card else _named(controls, move)
            offered.append(Action(key, word, label, partial(controls.session.play, move)))
    return offered


def hint(controls: Controls) -> str:
    if not controls.assists:
        raise Problem("This table plays without hints.")
    if not (legal := controls.session.legal_moves()):
        raise Problem("A hint has to wait for your turn.")
    from client.bots.hint import hint as advise  # Brings in the hard bot, so only when asked.

    move, reason = advise(controls.session.view(), legal, controls.voice.card)
    return f"Hint: {_named(controls, move)}. {reason[0].upper()}{reason[1:]}."


def actions(controls: Controls) -> list[Action]:
    """Everything on offer that is no move."""
    session, stage = controls.session, controls.stage
    if stage == "showdown" and controls.last_showdown_ends:
        dismiss = partial(setattr, controls, "last_showdown_ends", None)
        return [Action("enter", "next", "see the result", dismiss)]
    if stage == "question":
        decline = ways_to_quit(controls)[0]._replace(key="n", word="decline")
        return [Action("a", "agree", "agree, and play", session.agree), decline]
    if not (session.status and session.online) or stage == "broken":
        return []
    offers: list[_Offer] = []
    if session.ledger and stage not in ("lobby", "end"):
        offers += _in_a_game(controls, session.ledger, session.status)
    elif controls.is_host and session.status.game:
        offers += [("r", "rematch", "rematch", m.Rematch())]
    elif controls.is_host:
        offers += _in_the_lobby(controls, session.status)
    return [Action(*offer[:3], partial(session.request, offer[3])) for offer in offers]


def ways_to_quit(controls: Controls) -> list[Action]:
    """The first is the one that loses least."""
    session, stage = controls.session, controls.stage

    def leave(when: Literal["now", "after the reveal"]) -> None:
        if session.in_play:
            session.leave()
        controls.quitting = when

    if stage == "question":
        return [Action("y", "yes", "decline, and quit", partial(leave, "now"))]
    if not session.online or stage == "broken":
        return [Action("y", "yes", "quit", partial(setattr, controls, "quitting", "now"))]
    if controls.is_host:
        return _hosts_ways_to_quit(controls)
    ways = [Action("y", "yes", "leave now" if session.in_play else "quit", partial(leave, "now"))]
    if session.in_play and stage != "showdown":
        label = "leave, but wait for this hand's proof"
        ways.insert(0, Action("w", "stay", label, partial(leave, "after the reveal")))
    return ways


def removable(controls: Controls) -> list[str]:
    status = controls.session.status
    return [p.name for p in status.people if not p.host] if status and controls.is_host else []


def _named(controls: Controls, move: Move) -> str:
    card = controls.hand.discards[-1] if move == TAKE and controls.hand else move.card
    return f"{move.kind} {controls.voice.card(card)}" if card else move.kind


def _in_the_lobby(controls: Controls, status: m.Status) -> Iterator[_Offer]:
    if len(status.players) >= MIN_SEATS:
        yield "enter", "start", "start", m.Begin()
    me = controls.session.me
    if me and me.role == "watcher" and not controls.setup.unattended:
        yield "j", "join", "join in", m.SitDown()
    yield "b", "bot", "add a bot", m.AddBot()
    if (last := controls.setup.last_rules) and last != status.rules:
        label = f"the last rules: {rules_name(last)}" if controls.voice.spoken else "last rules"
        yield "l", "last", label, m.SetRules(last)


def _in_a_game(controls: Controls, ledger: Ledger, status: m.Status) -> Iterator[_Offer]:
    me, seats = controls.session.seat_number, ledger.start.seats
    reason, awaited = (status.wait.reason, status.wait.seats) if status.wait else (None, ())
    people = [s for s in ledger.game.seats_in if not seats[s].bot and s not in ledger.game.departed]
    if reason == "showdown" and me in awaited and controls.stage == "showdown":
        yield "enter", "next", "next hand", m.Ready(ledger.story.number)
    if status.pace and not people:
        yield "f", "skip", "skip to the end", m.Skip()
    if not controls.is_host:
        return
    mover = ledger.hand.to_move if ledger.hand and ledger.phase == "play" else None
    if reason in ("away", "resuming"):
        yield "enter", "go", "go on without them", m.GoOn()
        if reason == "away":
            yield "w", "wait", "wait longer", m.WaitLonger()
    elif reason == "showdown" and awaited and me not in awaited:
        yield "g", "go", "go on without them", m.GoOn()
    elif mover is not None and mover in people and mover != me:
        yield "p", "play", f"play for {controls.voice.who([mover])}", m.PlayFor(ledger.answers)


def _hosts_ways_to_quit(controls: Controls) -> list[Action]:
    session, solo = controls.session, controls.setup.solo
    running = session.record is not None and not session.record.over

    def close(how: Literal["pause", "end"]) -> None:
        session.request(m.Close(how))
        controls.quitting = "now"

    if solo:
        return [Action("y", "yes", "end the game" if running else "quit", partial(close, "end"))]
    ways = [Action("y", "yes", "close the table", partial(close, "end"))]
    if running:
        ways = [
            Action("p", "pause", "pause for later", partial(close, "pause")),
            Action("e", "end", "end the game", partial(close, "end")),
        ]
    players = session.status.players if session.status else []
    friends = any(person.role == "person" and not person.host for person in players)
    if session.in_play or (session.me in players and friends):
        ways.append(Action("h", "host", "keep hosting, stop playing", session.leave))
    return ways
