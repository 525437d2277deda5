"""The table as one seat sees it."""

from collections.abc import Collection, Sequence

from client.ui.view import Face, Felt, Result, SeatView
from client.ui.words.play import fate, tell_showdown
from client.ui.words.voice import Voice, worth
from protocol.game.cards import Card
from protocol.game.game import Game, Outcome
from protocol.game.hand import HAND_SIZE, Hand
from protocol.game.rules import Rules
from protocol.game.score import counting, score, without


def felt_of(
    game: Game,
    hand: Hand | None,
    outcome: Outcome | None,
    voice: Voice,
    front: int | None,
    *,
    face_up: bool = False,
    assists: bool = True,
    away: Collection[int | None] = (),
) -> Felt:
    """`front` is the seat whose cards lie at the front."""
    rules, for_chips = game.rules, game.rules.goal == "lowest-pays"
    held = hand.cards.get(front, []) if hand and front is not None else []
    known = {} if not hand else hand.cards if face_up else hand.shown if assists else {}

    def result(seat: int) -> Result | None:
        if not (hand and outcome and seat in outcome.scores):
            return None
        cards, told = _faces(hand.cards[seat], rules), fate(seat, outcome, voice)
        return Result(cards, outcome.scores[seat], told, seat in outcome.owed)

    seats = [
        SeatView(
            name=voice.name(seat),
            you=seat == voice.you,
            tokens=tokens,
            gone=game.departed.get(seat, "out") if seat in game.gone else None,
            absent=game.departed.get(seat) or ("away" if seat in away else None),
            to_move=bool(hand and not hand.ending and hand.to_move == seat),
            knocked=bool(hand and hand.knocker == seat),
            dealer=bool(hand and hand.dealer == seat),
            hidden=HAND_SIZE + bool(hand.picked_up and hand.to_move == seat)
            if hand and seat in hand.seats
            else 0,
            last_life=for_chips and not tokens and seat not in game.gone,
            holds=list(known.get(seat, ())) if face_up or seat != front else [],
            result=result(seat),
        )
        for seat, tokens in enumerate(game.chips if for_chips else game.wins)
    ]
    return Felt(
        hand=game.hand_number,
        pot=game.pot if for_chips else None,
        most_tokens=rules.chips if for_chips else max(rules.wins, *game.wins),
        seats=seats,
        stock=hand.stock if hand else None,
        discard=hand.discards[-1] if hand and hand.discards else None,
        cards=_faces(held, rules) if held else [],
        awaits_cards=hand is None and front in game.seats_in,
        worth=worth(held, rules) if len(held) == HAND_SIZE else "",
        face_up=face_up,
        moves=len(hand.history) if hand else 0,
        recent=[(it.seat, it.kind) for it in hand.history[-4:]] if hand else [],
        story=tell_showdown(game, hand, outcome, voice) if hand and outcome else [],
    )


def _faces(held: Sequence[Card], rules: Rules) -> list[Face]:
    choices = [without(held, card) for card in held] if len(held) > HAND_SIZE else []
    kept = max(reversed(choices), key=lambda three: score(three, rules), default=held)
    counted, faces = counting(kept, rules), []
    for place, card in enumerate(held):
        if counts := card in counted:
            counted.remove(card)
        faces.append(
            Face(
                card, counts, place == HAND_SIZE, score(choices[place], rules) if choices else None
            )
        )
    return faces
