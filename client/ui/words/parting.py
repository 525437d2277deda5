"""What stays in the terminal when a sitting ends. It always ends on the program's own verdict."""

from collections.abc import Iterator

from client.session.record import ClientRecord
from client.ui.sitting import Sitting
from client.ui.words.client_log import tell_clock
from client.ui.words.evening import tell_own_line
from client.ui.words.fairness import headline, tell_finding
from client.ui.words.host import tell_parting, tell_question
from protocol.support.text import called, clean, counted, listed


def tell_last_words(sitting: Sitting, *, goodbye_told: bool) -> Iterator[str]:
    """The last lines. `goodbye_told` says that the host's goodbye has been printed already."""
    session = sitting.session
    record = session.record
    if not (goodbye_told or sitting.is_host) and (parting := tell_parting(session)):
        yield parting
    if names := sitting.phone_players:
        yield f"{listed(map(called, names))} can only play on through this laptop."
    yield from tell_own_line(sitting)
    if record is None or (session.games.is_old and not record.audit.broken):
        if not sitting.is_host:
            since = " since you joined" if record else ""
            yield f"No game was played{since}, so there is no verdict."
        return
    yield from _what_became_of_the_seat(sitting)
    yield from _verdict(sitting, record)


def _what_became_of_the_seat(sitting: Sitting) -> Iterator[str]:
    session = sitting.session
    seat_is_gone = session.goodbye and session.goodbye.ends_seat
    if session.seat.asked and session.player.bot:
        yield next(tell_question(session))
        yield "A bot can't agree to that, so it stopped. Another --name gives it a new seat."
    elif session.in_play and sitting.connection_state.trouble == "replaced":
        yield "Your seat at the old table is kept, in case that is resumed."
    elif session.in_play and not (sitting.is_host or session.asked or seat_is_gone):
        yield "Your seat is kept. To take it up again, run the same command."


def _verdict(sitting: Sitting, record: ClientRecord) -> Iterator[str]:
    games = sitting.session.games
    findings = record.audit.findings_if_stopped()
    yield from tell_clock(games.log.lines)
    if games.not_fair:
        earlier = counted(games.not_fair, "earlier game")
        yield f"{earlier} of this sitting could not be proven fair. `thirtyone games` lists them."
    yield ("" if record.over else "So far, ") + headline(record.audit, findings)
    for finding in findings:
        if finding.verdict == "broken":
            yield f"  {tell_finding(finding)}"
    yield f"Seal {record.ledger.seal}"
    if path := sitting.record_path:
        yield f"The record is {clean(str(path))}"
        # A bare `verify` takes the last game in which the player chose a move.
        is_last = games.begun <= 1 or any(line.what == "chose" for line in games.log.lines)
        yield f"Check it with: thirtyone verify{'' if is_last else ' FILE'}"
