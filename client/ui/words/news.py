"""A session's events as lines of news: the screen's log, and the body of plain mode."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from client.session.session import Event
from client.storage.saved import LogLine
from client.ui.sitting import Sitting
from client.ui.words import spoken
from client.ui.words.client_log import tell_left_out
from client.ui.words.fairness import tell_finding
from client.ui.words.host import tell_parting, tell_refusal
from client.ui.words.play import tell_flourish, tell_showdown, tell_turn, tell_winner
from client.ui.words.rules import rules_gist, rules_name
from client.ui.words.voice import voice_of
from protocol.fair import entries
from protocol.fair.findings import Finding
from protocol.fair.ledger import Ledger
from protocol.support.text import called, clean, quoted
from protocol.wire import messages as m


class News(NamedTuple):
    kind: Literal["table", "hand", "move", "knock", "result", "chat", "alert", "alarm", "refusal"]
    text: str
    later: str | None = None
    """What to show once it is old, at a table where taken cards have to be remembered."""
    at: float = 0.0
    flourish: str = ""
    """A few words, for something that deserves a moment of its own."""


class Narrator:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._session = sitting, sitting.session
        self._status, self._wait_ends = self._session.status, self._session.wait_ends
        self._bots_met: set[str] = set()
        self._parting: str | None = None
        self._lobby_told: object = None
        self._warning = sitting.setup.warning
        self._details = self._session.details

    def tell(self, event: Event) -> Iterator[News]:
        yield from self._tell(event)
        if self._warning and isinstance(event, m.Status):
            yield News("alert", self._warning)
            self._warning = ""
        if damaged := self._session.seat.damaged:
            self._session.seat.damaged = None
            yield News(
                "alert", f"{clean(str(damaged))} is damaged. The host is asked for the game again."
            )
        if self._sitting.setup.spoken:
            yield from (News("table", line) for line in self._spell_out(event))

    def _spell_out(self, event: Event) -> Iterator[str]:
        if isinstance(event, m.Status):
            told, self._lobby_told = self._lobby_told, "game" if event.game else event.addresses
            if told is None or (event.game is None and told != self._lobby_told):
                yield from spoken.lobby(self._sitting, event)
        elif isinstance(event, entries.Start | entries.Linked) and self._session.record:
            yield from spoken.details(self._sitting, event, self._session.record.audit)

    def _tell(self, event: Event) -> Iterator[News]:
        match event:
            case m.Answer(str(refusal)):
                yield News("refusal", tell_refusal(self._session, refusal))
            case m.Said(name, text):
                # Quoted, so that nobody can pass a line off as the program's.
                yield News("chat", f"{called(name)}: {quoted(text)}")
            case m.Details():
                yield from (News("table", text) for text in _new_details(self._details, event))
                self._details = event
            case m.Status():
                if self._status:
                    yield from (News("table", text) for text in self._changes(self._status, event))
                self._status, self._wait_ends = event, self._session.wait_ends
            case m.Welcome() if self._session.record and not self._session.record.over:
                self._wait_ends = math.inf
                if not self._session.turned_away:
                    yield News("table", "Back at the table.")
            case m.Goodbye(reason) if self._status and reason != "paused":
                yield from self._goodbye()
            case LogLine(what="clock"):
                yield News("alert", "Time ran out for you, so the stand-in moved.")
            case LogLine(what="left-out"):
                yield News("table", f"By this computer's own account, {tell_left_out(event)}.")
            case Finding(verdict=verdict):
                kind: Literal["alarm", "table"] = "alarm" if verdict == "broken" else "table"
                yield News(
                    kind, f"{'BROKEN' if kind == 'alarm' else 'Unproven'}, {tell_finding(event)}."
                )
            case entries.Start() | entries.Linked() if self._session.ledger:
                yield from self._entry(event, self._session.ledger)

    def _goodbye(self) -> Iterator[News]:
        before, self._parting = self._parting, tell_parting(self._session)
        repeated = self._session.turned_away > 1 and before == self._parting
        if self._parting and not (repeated or self._session.player.hosts):
            yield News("table", self._parting)

    def _entry(self, entry: entries.Start | entries.Linked, ledger: Ledger) -> Iterator[News]:
        voice, story = voice_of(self._sitting), ledger.story
        match entry:
            case entries.Start():
                yield News("table", f"The game begins. Rules: {rules_name(ledger.rules)}.")
                yield News("table", f"Get close to 31 in one suit. {rules_gist(ledger.rules)}")
            case entries.Deal(dealer=dealer):
                yield News("hand", f"Hand {story.number}. {voice.do([dealer], 'deals', 'deal')}.")
            case entries.Moved(kind="knock"):
                yield News(
                    "knock",
                    tell_turn(story.steps, voice),
                    flourish=voice.do([entry.seat], "knocks!", "knock!"),
                )
            case entries.Discarded() | entries.Moved(kind="stand"):
                assists = self._status is None or self._status.assists
                later = None if assists else tell_turn(story.steps, voice, name_taken=False)
                yield News("move", tell_turn(story.steps, voice), later)
            case entries.Showdown() if ledger.hand and story.outcome:
                yield News(
                    "result",
                    " ".join(tell_showdown(ledger.game, ledger.hand, story.outcome, voice)),
                    flourish=tell_flourish(story.outcome, voice),
                )
            case entries.Left(seat=seat):
                yield News("table", f"{voice.name(seat)} left the game.")
            case entries.Removed(seat=seat) if seat not in ledger.signers:
                yield News("table", f"The game goes on without {voice.who([seat])}.")
            case entries.Removed(seat=seat):
                yield News("table", f"{voice.do([seat], 'was', 'were')} removed by the host.")
            case entries.Finished() | entries.Abandoned():
                won = (
                    ""
                    if (winner := ledger.game.winner) is None
                    else voice.do([winner], "wins!", "win!")
                )
                yield News("result", tell_winner(ledger.game, voice), flourish=won)

    def _changes(self, old: m.Status, new: m.Status) -> Iterator[str]:
        # The record shows such a move as the player's own, since the player's client signed it.
        timed = old.wait if old.wait and old.wait.reason == "turn" else None
        timed = None if timed and self._session.seat_number in timed.seats else timed
        moved_on = timed and not (
            new.wait and new.wait.seats == timed.seats and new.wait.reason != "showdown"
        )
        if timed and moved_on and self._sitting.clock() >= self._wait_ends:
            who = voice_of(self._sitting).who(timed.seats)
            yield f"Time ran out for {who}, so the stand-in moved."
        if new.rules != old.rules and new.game is None:
            yield f"The rules are now: {rules_name(new.rules)}."
        if old.people == new.people:
            return
        self._bots_met.update(p.name for p in old.people if p.here and p.role == "bot")
        before = {person.name: person for person in old.people}
        if renamed := _renamed(old.people, new.people):
            yield f"{called(renamed[0])} is now called {called(renamed[1])}."
            return
        for person in new.people:
            name, was = called(person.name), before.pop(person.name, None)
            if (
                was
                and (was.role == "watcher") != (person.role == "watcher")
                and not self._in_game(was)
            ):
                does = "sits out" if person.role == "watcher" else "plays in the next game"
                yield f"{name} {does}."
            elif was is None:
                plays = person.role != "watcher" and (new.game is None or person.seat is not None)
                yield f"{name} {'sat down' if plays else 'is watching'}."
            elif was.here != person.here and self._is_worth_telling(old, was):
                yield f"{name} is {'back' if person.here else 'away'}."
        # A resumed table has yet to hear from its watchers.
        if not (new.wait and new.wait.reason == "resuming"):
            gone = (name for name, was in before.items() if was.seat is None)
            yield from (f"{called(name)} has gone." for name in gone)

    def _in_game(self, person: m.Person) -> bool:
        """The record tells of those who leave a game."""
        record = self._session.record
        return person.seat is not None and bool(
            record and person.seat in record.ledger.game.departed
        )

    def _is_worth_telling(self, status: m.Status, was: m.Person) -> bool:
        """Whether someone's coming or going matters to the game."""
        ledger = self._session.ledger
        if not ledger or ledger.id != status.game or ledger.game.over or was.seat is None:
            return False
        # The host's own bots can connect just after their game has begun.
        arrives = was.role == "bot" and was.name not in self._bots_met
        return ledger.game.plays_on(was.seat) and not arrives


def _renamed(old: Sequence[m.Person], new: Sequence[m.Person]) -> tuple[str, str] | None:
    """People keep their places in a status, and a newcomer comes last."""
    changed = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
    if len(old) == len(new) and len(changed) == 1 and changed[0][0].name != changed[0][1].name:
        return changed[0][0].name, changed[0][1].name
    return None


def _new_details(old: m.Details, new: m.Details) -> Iterator[str]:
    yield from (f"{called(name)} would play again." for name in new.again if name not in old.again)
    if old.level and new.level != old.level:
        yield f"The bots are now {called(new.level)}."
    if old.level and new.turn_time != old.turn_time:
        yield f"A turn now has {f'{new.turn_time:g} s' if new.turn_time else 'no limit'}."
    if new.closed != old.closed:
        yield f"The table is {'closed' if new.closed else 'open'} to newcomers."
    yield from (f"{called(name)} may come back." for name in old.removed if name not in new.removed)
