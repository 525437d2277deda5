"""The moves and the hint as actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from client.ui.sitting import Sitting
from client.ui.view import Action
from client.ui.words import actions as words
from client.ui.words.rules import knocking_risks
from client.ui.words.voice import voice_of
from protocol.game.cards import DECK, Card
from protocol.game.moves import KINDS, TAKE, Move
from protocol.support.errors import BadInput, Problem

KEYS = {"draw": "d", "take": "t", "knock": "k", "stand": "s", "discard": "1 2 3 4"}


def offers(s: Sitting) -> Iterator[Action]:
    """Every move, with a refusal for each that can't be made."""
    worth_a_reason = s.stage == "play" and s.session.settled
    for kind, keys in KEYS.items():
        for key in keys.split():
            move, said = parse(s, kind, key), words.ACTIONS[kind]
            reason = s.session.objection(move)
            card = s.hand.discards[-1] if move == TAKE and s.hand and not reason else move.card
            label = said.label.format(voice_of(s).card(card) if card else "").strip()
            name = f"discard {key}" if kind == "discard" else kind
            at_once = s.rules.opening_knock == "showdown" and s.hand and not s.hand.history
            asks = words.KNOCK_AT_ONCE if said.asks and at_once else said.asks
            if asks and s.tips is not None:  # A newcomer may knock before that tip's turn comes.
                asks += f" {knocking_risks(s.rules)}."
            yield Action(
                name, key, label, "move", reason if worth_a_reason else reason and "", asks
            )


def parse(s: Sitting, name: str, card: str) -> Move:
    """The move that was named, legal or not. A card goes by its place or its name."""
    kind = next(kind for kind in KINDS if kind == name)
    if kind != "discard" or not card:
        return Move(kind)
    card = str(int(card)) if len(card) == 1 and card.isdecimal() else card
    if card in (places := KEYS["discard"].split()):
        return Move(kind, dict(zip(places, s.held, strict=False)).get(card))
    spoken = {voice_of(s).card(card): card for card in DECK}
    if card.isdigit() or (" " in card and card.lower() not in spoken):
        raise BadInput(words.NO_PLACE)
    return Move(kind, spoken.get(card.lower()) or Card.parse(card))


def offer_hint(s: Sitting, action: Action) -> Action:
    return replace(action, refusal=_why_no_hint(s))


def hint(s: Sitting, _: str) -> str:
    if reason := _why_no_hint(s):
        raise Problem(reason)
    from client.bots.hint import hint as advise  # Brings in the hard bot, so only when asked.

    view, voice = s.session.view(), voice_of(s)
    move, reason = advise(view, s.session.legal_moves(), voice.card)
    card = view.discards[-1] if move == TAKE else move.card
    named = f"{move.kind} {voice.card(card)}" if card else move.kind
    return words.HINT.format(named, reason[0].upper() + reason[1:])


def _why_no_hint(s: Sitting) -> str | None:
    if not s.assists:
        return words.NO_HINTS
    return None if s.session.legal_moves() else words.ACTIONS["hint"].not_now
