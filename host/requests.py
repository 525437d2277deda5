"""What each message from a client at the table does."""

from msgspec.structs import replace

from host.game.match import Match
from host.refusal import Refusal
from host.roster import Member
from host.table import Lobby
from protocol.text import CHAT_CHARACTERS, clean
from protocol.wire import messages as m


def take_duty(lobby: Lobby, member: Member, message: m.Duty) -> bool:
    """A message that a client sends by itself. False if it changed nothing."""
    match, seat = lobby.match, member.seat
    if isinstance(message, m.Saved) and lobby.past.received(message.game, member.key):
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


def grant(lobby: Lobby, member: Member, request: m.Request, now: float) -> None:
    """Carry out a request, or raise its `Refusal`."""
    if lobby.goodbye:
        raise Refusal("The table is closing.")
    match request:
        case m.Play():
            if member.seat is None:
                raise Refusal("You have no seat in this game.")
            _running(lobby).dealer.play(member.seat, request)
        case m.Leave(signature):
            if lobby.match and member.seat is not None and lobby.match.dealer.in_play(member.seat):
                lobby.match.dealer.leave(member.seat, signature)
            elif member.role == "watcher":
                raise Refusal("You are only watching.")
            lobby.roster.let_watch(member)
        case m.Decline(game):
            _decline(lobby, member, game)
        case m.Ready(hand):
            member.ready_for = hand
        case m.Skip():
            if _running(lobby).pacer.people_in():
                raise Refusal("People are still playing.")
            _running(lobby).pacer.pace = 0
        case m.Say(text):
            _say(lobby, member, clean(text), now)
        case _ if member is not lobby.roster.host:
            raise Refusal("Only the host can do that.")
        case _:
            _obey(lobby, request, now)


def _obey(lobby: Lobby, order: m.Order, now: float) -> None:
    if lobby.match and isinstance(order, m.Begin | m.AddBot | m.SitDown | m.SetRules):
        raise Refusal("That can only be done in the lobby.")
    match order:
        case m.Begin():
            lobby.begin(now)
        case m.AddBot():
            lobby.add_bot()
        case m.SitDown():
            lobby.roster.seat_host()
        case m.SetRules(rules):
            lobby.options = replace(lobby.options, rules=rules)
        case m.Remove(name):
            lobby.remove(lobby.roster.named(name))
        case m.GoOn():
            _running(lobby).pacer.go_on(now)
        case m.WaitLonger():
            _running(lobby).pacer.wait_longer(now)
        case m.PlayFor(answers):
            match = _running(lobby)
            if match.ledger.phase != "play" or answers != match.ledger.answers:
                raise Refusal("The table has moved on.")
            match.pacer.call_time(now)
        case m.Rematch():
            lobby.rematch()
        case m.Close(how):
            lobby.close(how)


def _decline(lobby: Lobby, member: Member, game: bytes) -> None:
    dealer, seat = _running(lobby).dealer, member.seat
    if seat is None or game != dealer.ledger.id or not dealer.in_play(seat):
        raise Refusal("You have no seat in this game.")
    if dealer.took_part(seat):
        raise Refusal("You have already taken part in this game.")
    dealer.remove(seat)
    member.deciding = True
    lobby.roster.let_watch(member)


def _running(lobby: Lobby) -> Match:
    if lobby.match is None or lobby.match.ended:
        raise Refusal("No game is being played.")
    return lobby.match


def _say(lobby: Lobby, member: Member, text: str, now: float) -> None:
    if not 0 < len(text) <= CHAT_CHARACTERS:
        raise Refusal(f"A message has 1 to {CHAT_CHARACTERS} characters.")
    if member.chat.used_up(now):
        raise Refusal("That was a lot of messages. Wait a few seconds.")
    member.chat.spend(now)
    for listener in lobby.roster:
        if listener.link:
            listener.link.notify(m.Said(member.name, text))
