"""All that a front end has: the view, the news, and a way to hand back an action's id."""

import math
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from client.session.session import Event
from client.storage.summary import Summary
from client.ui import tips
from client.ui.actions import catalogue as actions
from client.ui.actions import quitting
from client.ui.felt import felt_of
from client.ui.sitting import Sitting
from client.ui.view import Lobby, Paragraph, TableView, Tone
from client.ui.words import fairness, spoken
from client.ui.words.client_log import tell_clock
from client.ui.words.evening import tell_evening
from client.ui.words.host import tell_question
from client.ui.words.news import Narrator, News
from client.ui.words.play import standing, tell_winner
from client.ui.words.rules import rules_gist, rules_name
from client.ui.words.situation import situation
from client.ui.words.voice import voice_of
from protocol.fair import entries
from protocol.fair.findings import Finding
from protocol.fair.shuffle import seal, sha256
from protocol.support.changes import ChangeSignal
from protocol.support.text import called, clean
from protocol.wire import limits
from protocol.wire.messages import Person

Reply = actions.Reply

_TONES: dict[str, Tone] = {"fair": "good", "unproven": "notice", "broken": "bad"}


class Controls:
    def __init__(self, sitting: Sitting, flush: Callable[[], None]) -> None:
        self.sitting, self.clock = sitting, sitting.clock
        self.changes = ChangeSignal()
        self._flush, self._narrator = flush, Narrator(sitting)
        self._readers: list[deque[News]] = []
        self._announced: object = None
        self._events = 0
        self._last: tuple[object, TableView] | None = None

    def news(self, most: int | None = None) -> deque[News]:
        """A queue of its own for each reader, to take all news from now on out of."""
        self._readers.append(deque(maxlen=most))
        return self._readers[-1]

    def perform(self, command: str) -> Reply:
        reply = actions.perform(self.sitting, command)
        self._acted()
        return reply

    def input_ended(self) -> None:
        quitting.input_ended(self.sitting)
        self._acted()

    def _acted(self) -> None:
        self._events += 1
        self._flush()
        self.changes.announce()

    def hear(self, event: Event | None) -> None:
        """Take an event of the session, or None when it has come to rest."""
        s = self.sitting
        if event is None:
            # Heartbeats come here too, and are not worth a repaint.
            if (state := (s.session.online or situation(s), s.session.settled)) != self._announced:
                self._announced = state
                self.changes.announce()
            return
        self._announced, self._events = None, self._events + 1
        if isinstance(event, entries.Start):
            s.last_showdown_ends = None
        elif isinstance(event, entries.Finished) and s.pace and not s.setup.spoken:
            ended_by_a_hand = s.ledger.story.outcome and not s.ledger.story.left
            pause = math.inf if s.setup.solo else limits.SHOWDOWN_WAIT
            s.last_showdown_ends = s.clock() + pause if ended_by_a_hand else None
        if isinstance(event, entries.Start | entries.Finished | entries.Abandoned | Finding) and (
            record := s.session.record
        ):
            s.games[record.ledger.id] = Summary.of(record.audit, record.audit.verdict)
        for news in self._narrator.tell(event):
            for reader in self._readers:
                reader.append(news._replace(at=s.clock()))

    def view(self) -> TableView:
        s, session = self.sitting, self.sitting.session
        state = self._events, session.online, session.settled, s.stage, (*s.dependants,)
        # Most keys change nothing in it but the countdown. Offline, its words tell the time.
        if self._last is None or self._last[0] != state or not session.online:
            self._last = state, self._build()
        return replace(self._last[1], seconds=s.time_left)

    def _build(self) -> TableView:
        s, session, stage = self.sitting, self.sitting.session, self.sitting.stage
        record, voice = None if stage == "lobby" else session.record, voice_of(s)
        ledger, offered = record.ledger if record else None, actions.actions(s)
        on_turn, felt, standings = bool(session.legal_moves()), None, []
        if ledger:
            outcome = ledger.story.outcome if stage == "showdown" else None
            away = {person.seat for person in s.people if not person.here}
            front = session.seat_number
            felt = felt_of(ledger.game, s.hand, outcome, voice, front, assists=s.assists, away=away)
        if ledger and stage == "end":
            for place, seat in ledger.game.standings():
                tone: Tone = (
                    "good" if seat == ledger.game.winner else "strong" if seat == voice.you else ""
                )
                standings.append(
                    (place, Paragraph(standing(ledger, seat, voice), tone, voice.name(seat)))
                )
        paused = session.goodbye is None or session.goodbye.reason == "paused"
        stalled = not session.online or s.wait.reason in ("away", "paused", "resuming")
        return TableView(
            stage=stage,
            moment=s.moment,
            turn=f"{s.ledger.story.attempt.digest.hex()} {s.hand.turns.total()}"
            if on_turn and s.hand
            else None,
            seal=ledger.seal if ledger else seal(sha256(session.host_key)),
            badge=fairness.badge(record.audit) if record else ("", ""),
            prompt=Paragraph(
                situation(s), "strong" if on_turn else "" if session.online else "notice"
            ),
            seconds=s.time_left,
            stalled=(paused or s.connection_state.trouble is not None)
            and (stalled or (session.in_play and not session.status_agrees)),
            settled=session.settled or not session.online,
            actions=offered,
            lobby=self._lobby(),
            felt=felt,
            winner=tell_winner(ledger.game, voice) if ledger and stage == "end" else "",
            standings=standings,
            paragraphs=self._paragraphs(),
            spoken=list(spoken.own_hand(s)) if on_turn else [],
            evening=self._evening(),
            tip=tips.tip(s),
            record=clean(str(s.record_path)) if s.record_path else None,
        )

    def _evening(self) -> list[str]:
        s = self.sitting
        if s.stage == "end" and s.tips:
            tips.turn_off(s)
        return list(tell_evening(s)) if s.stage in ("lobby", "end") else []

    def _lobby(self) -> Lobby | None:
        s, status = self.sitting, self.sitting.session.status
        if status is None:
            return None
        people = [_person(p, s.session.name) for p in status.people if s.stage == "lobby"]
        rules, gist = rules_name(s.rules) if people else "", rules_gist(s.rules)
        return Lobby(
            status.addresses, s.setup.code, s.page, rules, gist, people, len(status.players)
        )

    def _paragraphs(self) -> list[Paragraph]:
        s, session, stage = self.sitting, self.sitting.session, self.sitting.stage
        if stage == "lobby" and s.setup.notice:
            return [Paragraph(s.setup.notice, "notice")]
        if stage == "question":
            why, *more = tell_question(session)
            return [Paragraph(why, "notice"), *map(Paragraph, more)]
        if not (session.record and stage in ("end", "broken")):
            return []
        audit = session.record.audit
        findings = map(
            fairness.tell_finding, audit.findings[-1:] if audit.broken else audit.findings
        )
        verdict = Paragraph(fairness.headline(audit, audit.findings), _TONES[audit.verdict])
        return [verdict, *map(Paragraph, (*findings, *tell_clock(session.games.log.notes)))]


def _person(person: Person, you: str) -> Paragraph:
    watching = person.role == "watcher"
    notes = {
        "host": person.host,
        "you": person.name == you,
        "bot": person.role == "bot",
        "watching": watching,
    }
    tone: Tone = "dim" if watching else "strong" if person.name == you else ""
    return Paragraph(
        ", ".join(word for word, holds in notes.items() if holds), tone, called(person.name)
    )
