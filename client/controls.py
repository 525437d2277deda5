"""What a player can do right now. The full screen and plain mode offer exactly these."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from client.session import Event, Session
from client.words.news import Narrator, News
from client.words.rules import rules_name
from client.words.voice import Voice
from protocol.errors import Problem
from protocol.fair import entries
from protocol.game.moves import Move
from protocol.game.rules import MIN_SEATS, Rules
from protocol.wire import limits
from protocol.wire import messages as m

Stage = Literal["lobby", "shuffle", "play", "showdown", "end", "broken"]

MOVE_KEYS = {"d": Move("draw"), "t": Move("take"), "k": Move("knock"), "s": Move("stand")}


class Action(NamedTuple):
    key: str
    """On the full screen."""
    word: str
    """In plain mode."""
    label: str
    run: Callable[[], None]


@dataclass(frozen=True)
class Setup:
    """What only this computer knows about the table."""

    solo: bool = False
    """Against bots, with no network."""
    code: str | None = None
    last_rules: Rules | None = None
    unattended: bool = False
    """Nobody is playing here, so the program only logs, and ends with the game."""
    record_path: Callable[[], Path | None] = lambda: None


class Controls:
    def __init__(
        self, session: Session, setup: Setup, clock: Callable[[], float], *, spoken: bool
    ) -> None:
        self.session, self.setup, self.clock = session, setup, clock
        self.on_news: Callable[[News], None] = lambda _: None
        self.on_event: Callable[[Event], None] = lambda _: None
        self.events = 0
        """How many there have been, so that a screen can tell when to repaint."""
        self.staying_for_reveal = False
        self.last_showdown_ends: float | None = None
        """The host has no reason to pause after a game's last hand, so the client does."""
        self._narrator = Narrator(session, spoken=spoken)
        self._quitting = False
        session.listener = self._hear

    @property
    def voice(self) -> Voice:
        return self._narrator.voice

    @property
    def is_host(self) -> bool:
        me = self.session.me
        return bool(me and me.host)

    @property
    def assists(self) -> bool:
        return bool(self.session.status and self.session.status.assists)

    @property
    def stage(self) -> Stage:
        record, status = self.session.record, self.session.status
        if record and record.audit.broken:
            return "broken"
        if not (record and status and status.game == record.ledger.id):
            return "lobby"
        match record.ledger.phase:
            case "ended":
                return "showdown" if self.clock() < (self.last_showdown_ends or 0) else "end"
            case "between" if record.ledger.story.outcome:
                return "showdown"
            case "play":
                return "play"
        return "shuffle"

    @property
    def done(self) -> bool:
        """Whether the program should exit."""
        session, record = self.session, self.session.record
        if self.setup.unattended and record and record.over:
            return True
        if not self._quitting:
            return False
        if not session.online or (record and record.over):
            return True
        if self.staying_for_reveal:
            return bool(record and session.seat in record.ledger.game.gone)
        return session.settled

    def moves(self) -> list[Action]:
        """One action for each legal move. A discard has its card's place as its key."""
        session, legal = self.session, self.session.legal_moves()
        if not (legal and session.ledger and session.ledger.hand and session.seat is not None):
            return []
        hand, actions = session.ledger.hand, []
        places = {
            str(n): Move("discard", card) for n, card in enumerate(hand.cards[session.seat], 1)
        }
        for key, move in (MOVE_KEYS | places).items():
            if move in legal:
                word = f"discard {key}" if move.card else move.kind
                actions.append(
                    Action(key, word, self._name(move), functools.partial(session.play, move))
                )
        return actions

    def move_for(self, key: str) -> Move | None:
        """The move that a key stands for, legal or not."""
        if key not in ("1", "2", "3", "4"):
            return MOVE_KEYS.get(key)
        ledger, seat = self.session.ledger, self.session.seat
        held = (
            ledger.hand.cards.get(seat, []) if ledger and ledger.hand and seat is not None else []
        )
        return Move("discard", held[int(key) - 1] if int(key) <= len(held) else None)

    def hint(self) -> str:
        if not self.assists:
            raise Problem("This table plays without hints.")
        if not (legal := self.session.legal_moves()):
            raise Problem("A hint has to wait for your turn.")
        from client.bots.hint import hint

        move, reason = hint(self.session.view(), legal, self.voice.card)
        return f"Hint: {self._name(move)}: {reason}."

    def actions(self) -> list[Action]:
        """Everything on offer that is no move."""
        status = self.session.status
        if self.stage == "showdown" and self.last_showdown_ends:
            return [Action("enter", "next", "see the result", self._dismiss_showdown)]
        if not (status and self.session.online) or self.stage == "broken":
            return []
        if status.game is None:
            return list(self._lobby_actions(status)) if self.is_host else []
        if self.stage in ("end", "lobby"):
            return [self._order("r", "rematch", "rematch", m.Rematch())] if self.is_host else []
        return list(self._game_actions(status))

    def ways_to_quit(self) -> list[Action]:
        """The first is the one that loses least."""
        session, status = self.session, self.session.status
        if not (status and session.online) or self.stage == "broken":
            return [Action("y", "yes", "quit", self._quit)]
        running = self.stage in ("shuffle", "play", "showdown") and not self.last_showdown_ends
        if self.is_host:
            return self._hosts_ways(status, running=running)
        if not (running and session.in_play):
            return [Action("y", "yes", "quit", self._quit)]
        now = Action("y", "yes", "leave now", functools.partial(self._leave, stay=False))
        stay = Action(
            "r",
            "stay",
            "leave, but stay for this hand's proof",
            functools.partial(self._leave, stay=True),
        )
        return [now] if self.stage == "showdown" else [stay, now]

    def removable(self) -> list[str]:
        status = self.session.status
        return [p.name for p in status.people if not p.host] if status and self.is_host else []

    def _name(self, move: Move) -> str:
        ledger = self.session.ledger
        card = (
            ledger.hand.discards[-1]
            if move.kind == "take" and ledger and ledger.hand
            else move.card
        )
        return f"{move.kind} {self.voice.card(card)}" if card else move.kind

    def _lobby_actions(self, status: m.Status) -> Iterator[Action]:
        if sum(person.role != "watcher" for person in status.people) >= MIN_SEATS:
            yield self._order("enter", "start", "start", m.Begin())
        yield self._order("b", "bot", "add a bot", m.AddBot())
        if (last := self.setup.last_rules) and last != status.rules:
            label = f"last rules ({rules_name(last)})" if self.voice.spoken else "last rules"
            yield self._order("l", "last", label, m.SetRules(last))

    def _game_actions(self, status: m.Status) -> Iterator[Action]:
        ledger, wait = self.session.ledger, status.wait
        assert ledger
        if wait and wait.reason == "showdown" and self.session.seat in wait.seats:
            yield self._order("enter", "next", "next hand", m.Ready(ledger.story.number))
        people = [
            s
            for s, seat in enumerate(ledger.start.seats)
            if not seat.bot and ledger.game.plays_on(s)
        ]
        if status.pace and not people:
            yield self._order("f", "skip", "skip to the end", m.Skip())
        if not self.is_host:
            return
        if wait and wait.reason in ("away", "resuming"):
            yield self._order("enter", "go", "go on without them", m.GoOn())
            if wait.reason == "away":
                yield self._order("w", "wait", "wait longer", m.WaitLonger())
        elif wait and wait.reason == "showdown" and set(wait.seats) - {self.session.seat}:
            yield self._order("g", "go", "go on", m.GoOn())
        elif (
            self.stage == "play"
            and ledger.hand
            and (mover := ledger.hand.to_move) in people
            and mover != self.session.seat
        ):
            yield self._order(
                "p", "play", f"play for {ledger.names[mover]}", m.PlayFor(ledger.answers)
            )

    def _hosts_ways(self, status: m.Status, *, running: bool) -> list[Action]:
        def close(how: Literal["pause", "end"]) -> None:
            self.session.request(m.Close(how))
            self._quit()

        end = functools.partial(close, "end")
        if self.setup.solo or not running:
            label = "end the game" if running else "quit" if self.setup.solo else "close the table"
            ways = [Action("y", "yes", label, end)]
        else:
            pause = Action("p", "pause", "pause for later", functools.partial(close, "pause"))
            ways = [pause, Action("e", "end", "end the game", end)]
        me = self.session.me
        if (
            me
            and me.role != "watcher"
            and any(p.role != "watcher" and not p.host for p in status.people)
            and not self.setup.solo
        ):
            ways.append(Action("h", "host", "keep hosting, stop playing", self.session.leave))
        return ways

    def _order(self, key: str, word: str, label: str, request: m.Request) -> Action:
        return Action(key, word, label, functools.partial(self.session.request, request))

    def _leave(self, *, stay: bool) -> None:
        self.session.leave()
        self._quitting, self.staying_for_reveal = True, stay

    def _quit(self) -> None:
        self._quitting, self.staying_for_reveal = True, False

    def _dismiss_showdown(self) -> None:
        self.last_showdown_ends = None

    def _hear(self, event: Event) -> None:
        self.events += 1
        status, ledger = self.session.status, self.session.ledger
        if isinstance(event, entries.Start):
            self.last_showdown_ends = None
        elif (
            isinstance(event, entries.Finished)
            and ledger
            and ledger.story.outcome
            and status
            and status.pace
            and not self.voice.spoken
        ):
            self.last_showdown_ends = self.clock() + limits.SHOWDOWN_WAIT
        for news in self._narrator.tell(event):
            self.on_news(news)
        self.on_event(event)
