"""What is going on, and what the player should do about it, in a sentence or two."""

from client.ui.sitting import Sitting
from client.ui.words.host import tell_parting
from client.ui.words.voice import Voice, sentence, voice_of
from protocol.game.hand import Hand
from protocol.game.moves import KNOCK
from protocol.game.rules import MIN_SEATS
from protocol.support.text import called, counted, listed
from protocol.wire.messages import Status

_JUST_NOW = {
    None: "Connection lost",
    "silent": "The host is not answering",
    "gone": "The host's program is not running",
    "no-network": "No network leads to the host",
}
_STILL = {
    None: "The host has kept hanging up",
    "silent": "The host has not answered",
    "gone": "Nobody has been hosting",
    "no-network": "No network has led to the host",
}
_SPANS = [(60 * n, f"{n} min") for n in (60, 30, 20, 10, 5, 3, 2, 1)] + [(30, "30 s"), (10, "10 s")]


def situation(sitting: Sitting) -> str:
    session, status, stage = sitting.session, sitting.session.status, sitting.stage
    if stage == "broken":
        return "This game is broken, so your program has stopped playing it."
    if not session.online or status is None:
        return _offline(sitting)
    if stage == "question":
        return "Do you want to play this game?"
    if session.in_play and session.settled and not session.status_agrees:
        return (
            "Your record of the game has no end, but the host speaks of another game or other "
            "rules. Your program signs nothing until the two agree."
        )
    if stage == "lobby":
        return _in_lobby(sitting, status)
    if stage == "end":
        return "Good game!" if sitting.is_host else "The host can start a rematch."
    return _waiting(sitting, status) or _in_game(sitting)


def _offline(sitting: Sitting) -> str:
    session, way = sitting.session, sitting.connection_state
    kept = " Your seat is kept" if session.in_play else ""
    if way.trouble == "replaced":
        return f"A new table is at {way.address}.{kept and kept + ', in case yours is resumed.'}"
    if session.goodbye and session.goodbye.reason == "paused":
        return "The host paused the game. It goes on here when they resume it."
    if (parting := tell_parting(session)) and (
        way.trouble is None or (session.goodbye and session.goodbye.reason != "busy")
    ):
        return parting
    away = sitting.clock() - (sitting.clock() if way.lost_at is None else way.lost_at)
    if span := next((words for least, words in _SPANS if away >= least), None):
        return f"{_STILL[way.trouble]} for over {span}. Reconnecting… Quitting loses nothing."
    return f"{_JUST_NOW[way.trouble]}. Reconnecting…{kept and kept + '.'}"


def _in_lobby(sitting: Sitting, status: Status) -> str:
    players = len(status.players)
    if status.game:
        return "A game has just ended. Waiting for the host to open the next."
    if status.starts_at:
        return f"Waiting for {counted(status.starts_at - players, 'more player')}."
    if not sitting.is_host:
        return "Waiting for the host to start."
    if sitting.setup.solo:
        return "Start when you are ready." if players >= MIN_SEATS else "Add a bot."
    if players < MIN_SEATS:
        return "Wait for your friends, or add a bot."
    return "Start when everyone is here."


def _waiting(sitting: Sitting, status: Status) -> str | None:
    if status.wait is None:
        return None
    who = voice_of(sitting).who(status.wait.seats)
    match status.wait.reason:
        case "away":
            return f"Waiting for {who} to come back."
        case "paused":
            return f"Paused until {who} come{'s' if len(status.wait.seats) == 1 else ''} back."
        case "resuming" if doubted := sitting.session.details.doubted:
            names = listed(map(called, doubted))
            return (
                f"An older program ({names}) says that it holds more of this game than the host's "
                "disk does. If that disk was put back from a backup, don't go on."
            )
        case "resuming":
            return f"The game goes on when everyone is back. Waiting for {who}."
        case "showdown" if sitting.stage == "shuffle":
            return f"Waiting for {who} to agree to this game."
        case "showdown" if (
            status.wait.seats and sitting.session.seat_number not in status.wait.seats
        ):
            return f"Waiting for {who}."
        case "showdown" if status.wait.seats and status.wait.seconds is None:
            return "The next hand waits for you."
    return None


def _in_game(sitting: Sitting) -> str:
    session, ledger = sitting.session, sitting.session.ledger
    assert ledger
    if sitting.stage == "showdown":
        return "That was the last hand." if ledger.game.over else "The next hand is coming up."
    if sitting.stage == "shuffle" or not ledger.hand or ledger.hand.ending:
        return "Shuffling…"
    if session.in_play and ledger.hand.to_move == session.seat_number:
        return _your_turn(ledger.hand, voice_of(sitting))
    turn = whose_turn(ledger.hand, Voice(ledger.names))
    if session.in_play:
        return turn
    if sitting.quitting == "after the reveal":
        return f"You have left, and will quit when this hand is revealed. {turn}"
    if session.seat_number is not None:
        how = ledger.game.departed.get(session.seat_number, "")
        gone = {"left": "have left the game", "removed": "are not in this game"}.get(how, "are out")
        return f"You {gone}, but can watch{'' if sitting.setup.solo else ' and chat'}. {turn}"
    waits = session.me is not None and session.me.role != "watcher"
    return f"You are watching{', and play in the next game' if waits else ''}. {turn}"


def whose_turn(hand: Hand, voice: Voice) -> str:
    last = "last " if hand.knocker is not None else ""
    return f"{voice.name(hand.to_move)}'s {last}turn."


def _your_turn(hand: Hand, voice: Voice) -> str:
    held = hand.cards.get(hand.to_move)
    if hand.picked_up and held:
        verb = "took" if hand.taken else "drew"
        labels = "" if voice.spoken else " Under each is the score it leaves."
        return f"You {verb} {voice.card(held[-1])}. Now discard a card.{labels}"
    if hand.knocker is not None:
        return sentence(f"{voice.who([hand.knocker])} knocked. This is your last turn.")
    knock = "" if hand.objection(hand.to_move, KNOCK) else ", or knock if you like your hand"
    return f"Your turn. Pick up a card{knock}."
