"""One line at the right moment of someone's first game."""

from client.ui.sitting import Sitting
from client.ui.words.rules import tips
from protocol.game.hand import HAND_SIZE
from protocol.game.moves import KNOCK


def tip(s: Sitting) -> str:
    if s.tips is None:
        return ""
    legal = s.session.legal_moves()
    due = {
        "score": legal and len(s.held) == HAND_SIZE,
        "discard": legal and len(s.held) > HAND_SIZE,
        "knock": KNOCK in legal,
        "showdown": s.stage == "showdown" and s.hand and s.hand.ending != "thirty-one",
    }
    for topic in (topic for topic, now in due.items() if now):
        if s.tips.setdefault(topic, s.moment) == s.moment:
            return tips(s.rules)[topic]
    return ""


def turn_off(s: Sitting, _: str = "") -> None:
    if s.tips is not None and s.setup.tips_off:
        s.tips = None
        s.setup.tips_off()
