"""What each message from a client at the table does."""

from msgspec.structs import replace

from host.game.match import Match
from host.refusal import Refusal
from host.roster import Member
from host.table import Table
from protocol.support.text import CHAT_CHARACTERS, clean
from protocol.wire import messages as m


def take_duty(table: Table, member: Member, message: m.Duty) -> bool:
    """A message that a client sends by itself. False if it changed nothing."""
    match, seat = table.match, member.seat
    if isinstance(message, m.Saved) and table.past.received(message.game, member.key):
        return True
    if match is None or seat is None:
        return False
    if isinstance(message, m.Deciding):
        if news := message.game == match.ledger.id and not member.deciding:
            member.deciding = not match.dealer.took_part(seat)
        return news and member.deciding
    if isinstance(message, m.Commit):
        member.deciding = False
        return match.dealer.commit(seat, message)
    if isinstance(message, m.Reveal):
        return match.dealer.reveal(seat, message.seed)
    if news := match.ended and message.game == match.ledger.id and not member.has_saved:
        member.has_saved = True
    return news


def grant(table: Table, member: Member, request: m.Request, now: float) -> m.Said | None:
    """Carry out a request, or raise its `Refusal`. Returns what everyone is to hear."""
    if table.goodbye:
        raise Refusal("The table is closing.")
    match request:
        case m.Play():
            if member.seat is None:
                raise Refusal("You have no seat in this game.")
            _running(table).check_may_sign()
            _running(table).dealer.play(member.seat, request)
        case m.Leave(signature):
            if table.match and member.seat is not None and table.match.dealer.in_play(member.seat):
                table.match.leave(member.seat, signature)
            elif member.role == "watcher":
                raise Refusal("You are only watching.")
            table.roster.let_watch(member)
            member.again = False
        case m.Decline() | m.Rename() | m.Again() | m.SitDown():
            _take_a_place(table, member, request, now)
        case m.Ready(hand):
            member.ready_for = hand
        case m.Skip():
            if _running(table).pacer.people_in():
                raise Refusal("People are still playing.")
            _running(table).pacer.pace = 0
        case m.Say(text):
            return _say(member, clean(text), now)
        case _ if member is not table.roster.host:
            raise Refusal("Only the host can do that.")
        case _:
            _obey(table, request, now)
    return None


def _take_a_place(
    table: Table, member: Member, request: m.Decline | m.Rename | m.Again | m.SitDown, now: float
) -> None:
    match request:
        case m.Decline(game):
            _decline(table, member, game)
        case m.Again() if table.match is None or table.match.ended:
            member.again = True
        case m.Again():
            raise Refusal("This game is not over yet.")
        case m.SitDown() if table.match is None or member is not table.roster.host:
            table.roster.sit_down(member)
        case m.Rename(name) if table.match is None:
            _spend_chat(member, now)
            table.roster.rename(member, name)
            table.options = replace(table.options, name=table.roster.host.name)
        case _:
            raise Refusal("That can only be done in the lobby.")


def _obey(table: Table, order: m.Order, now: float) -> None:
    if table.match and isinstance(order, m.LobbyOrder):
        raise Refusal("That can only be done in the lobby.")
    match order:
        case m.Begin():
            table.begin(now)
        case m.AddBot():
            table.add_bot()
        case m.SetOptions(level, turn_time):
            table.options = replace(table.options, level=level, turn_time=turn_time or None)
        case m.SetRules(rules):
            table.roster.check_all_can_play(rules)
            table.options = replace(table.options, rules=rules)
        case m.Remove(name):
            table.remove(table.roster.named(name))
        case m.LetBack(name):
            table.let_back(name)
        case m.Admit(newcomers):
            table.admission.closed = not newcomers
            table.save()
        case m.GoOn() | m.WaitLonger() | m.PlayFor():
            _set_the_pace(_running(table), order, now)
        case m.Rematch():
            table.rematch()
        case m.Close(how):
            table.close(how)


def _set_the_pace(match: Match, order: m.GoOn | m.WaitLonger | m.PlayFor, now: float) -> None:
    if isinstance(order, m.GoOn):
        match.pacer.go_on(now)
    elif isinstance(order, m.WaitLonger):
        match.pacer.wait_longer(now)
    elif match.ledger.phase == "play" and order.answers == match.ledger.position_hash:
        match.pacer.call_time(now)
    else:
        raise Refusal("The table has moved on.")


def _decline(table: Table, member: Member, game: bytes) -> None:
    dealer, seat = _running(table).dealer, member.seat
    if seat is None or game != dealer.ledger.id or not dealer.in_play(seat):
        raise Refusal("You have no seat in this game.")
    if dealer.took_part(seat):
        raise Refusal("You have already taken part in this game.")
    _running(table).check_may_sign()
    dealer.remove(seat)
    member.deciding = True
    table.roster.let_watch(member)


def _running(table: Table) -> Match:
    if table.match is None or table.match.ended:
        raise Refusal("No game is being played.")
    return table.match


def _say(member: Member, text: str, now: float) -> m.Said:
    if not 0 < len(text) <= CHAT_CHARACTERS:
        raise Refusal(f"A message has 1 to {CHAT_CHARACTERS} characters.")
    _spend_chat(member, now)
    return m.Said(member.name, text)


def _spend_chat(member: Member, now: float) -> None:
    if member.chat.used_up(now):
        raise Refusal("That was a lot of messages. Wait a few seconds.")
    member.chat.spend(now)
