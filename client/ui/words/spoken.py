"""The lobby, the table and the results as whole sentences."""

from collections.abc import Iterator

from client.ui.sitting import Controls
from client.ui.words.play import fate, holding, standing
from client.ui.words.rules import rules_gist, rules_name
from client.ui.words.voice import Voice, worth
from protocol.fair.shuffle import seal, sha256
from protocol.game.game import Game, Outcome
from protocol.game.hand import HAND_SIZE, Hand
from protocol.game.score import score, without
from protocol.text import called, counted, listed
from protocol.wire.messages import Status


def invitation(controls: Controls, status: Status) -> Iterator[str]:
    if status.addresses:
        yield f"Others join with: thirtyone join {status.addresses[0]}"
    if status.addresses[1:]:
        yield f"If that fails, try {listed(status.addresses[1:], 'or')}"
    if controls.setup.code:
        yield f"This table is private: code {controls.setup.code}"


def lobby(controls: Controls, status: Status) -> Iterator[str]:
    yield from invitation(controls, status)
    if controls.setup.notice:
        yield controls.setup.notice
    if status.game is None:
        yield f"Table seal {seal(sha256(controls.session.host_key))}."
    yield f"Rules: {rules_name(controls.rules)}. {rules_gist(controls.rules)}"
    yield f"Seated: {listed(called(p.name) for p in status.players) or 'nobody yet'}."


def own_hand(controls: Controls) -> Iterator[str]:
    hand, held, voice = controls.hand, controls.held, controls.voice
    if not (hand and held):
        return
    if len(held) > HAND_SIZE:
        for place, card in enumerate(held, 1):
            left = score(without(held, card), hand.rules)
            yield f"{place}: {voice.card(card)}, which leaves {left:g}."
    else:
        yield f"You hold {voice.cards(held)}. Your score is {worth(held, hand.rules)}."
        yield piles(hand, voice)


def piles(hand: Hand, voice: Voice) -> str:
    top = f"The top discard is {voice.card(hand.discards[-1])}" if hand.discards else "No discard"
    return f"{top}, and the stock has {counted(hand.stock, 'card')}."


def table(controls: Controls, game: Game, hand: Hand | None) -> Iterator[str]:
    status, voice = controls.session.status, controls.voice
    people = status.people if status else ()
    away = {person.seat for person in people if not person.here}
    for seat in game.seats_in:
        facts = [holding(game, seat), *(["away"] if seat in away else [])]
        if hand:
            roles = {
                "dealer": hand.dealer,
                "knocked": hand.knocker,
                "to move": None if hand.ending else hand.to_move,
            }
            facts += [role for role, who in roles.items() if who == seat]
            if controls.assists and seat != voice.you and hand.shown.get(seat):
                facts.append(f"holds {voice.cards(hand.shown[seat])}")
        yield f"{voice.name(seat)}: {', '.join(facts)}."
    if game.gone:
        yield f"Out: {listed(map(voice.name, game.gone))}."
    if watching := [called(person.name) for person in people if person.seat is None]:
        yield f"Watching: {listed(watching)}."
    if game.rules.goal == "lowest-pays":
        yield f"The pot has {counted(game.pot, 'chip')}."
    if hand and not hand.ending:
        yield piles(hand, voice)


def hands_shown(game: Game, hand: Hand, outcome: Outcome, voice: Voice) -> Iterator[str]:
    for seat, points in outcome.scores.items():
        result = (
            "out"
            if seat in outcome.out
            else ", ".join(filter(None, [fate(seat, outcome, voice), holding(game, seat)]))
        )
        yield f"{voice.name(seat)}: {voice.cards(hand.cards[seat])}, scoring {points:g}; {result}."


def standings(game: Game, voice: Voice) -> Iterator[str]:
    for place, seat in game.standings():
        yield f"{place}. {voice.name(seat)}: {standing(game, seat, voice)}."
