"""The showdown: its story, and every hand face up."""

from client.ui.screen import cards
from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    beside,
    blank,
    centred,
    gap,
    in_columns,
    indented,
    middle,
    padded,
    width_of,
    wrap,
)
from client.ui.screen.scene import Scene
from client.ui.screen.seats import tokens
from client.ui.words.play import fate, tell_showdown
from client.ui.words.voice import Voice, symbols
from protocol.game.game import Outcome
from protocol.game.hand import Hand
from protocol.game.score import THIRTY_ONE, counting
from protocol.text import cells


def showdown(scene: Scene, outcome: Outcome, width: int, height: int) -> Block:
    hand = scene.hand
    assert hand
    ending, *results = tell_showdown(scene.game, hand, outcome, scene.voice)
    story = wrap(ending, width - 2, "notice") + wrap(" ".join(results), width - 2, "strong")
    if len(story) > 2 and height < 12:
        story = wrap(" ".join([ending, *results]), width - 2, "strong")
    story = (
        [line for row in story for line in centred([row], width)]
        if height >= 12
        else indented(story, 1)
    )
    room = height - len(story)
    for size in ("large", "usual"):
        if hands := _drawn(scene, hand, outcome, size, width, room):
            break
    else:
        hands = centred(_listed(scene, hand, outcome, width, room), width)
    return middle([*story, *blank(min(1, room - len(hands))), *hands], height)


def _drawn(
    scene: Scene, hand: Hand, outcome: Outcome, size: cards.Size, width: int, height: int
) -> Block | None:
    hand_width, hand_height = 3 * cards.WIDTHS[size] + 2, len(cards.back(size)) + 2
    between = cards.WIDTHS[size] // 2
    across = (width + between - 2) // (hand_width + between)
    down = -(-len(hand.seats) // across) if across else height + 1
    if down * hand_height > height:
        return None
    across = -(-len(hand.seats) // down)
    blocks = [_laid_out(scene, hand, outcome, seat, size) for seat in hand.seats]
    rows: Block = []
    for at in range(0, len(blocks), across):
        rows += blank(1 if rows and down * (hand_height + 1) <= height else 0)
        rows += centred(beside(blocks[at : at + across], between), width)
    return rows


def _laid_out(scene: Scene, hand: Hand, outcome: Outcome, seat: int, size: cards.Size) -> Block:
    counted = counting(hand.cards[seat], hand.rules)
    faces = beside([cards.face(card, size, counts=card in counted) for card in hand.cards[seat]], 1)
    name, chips = Span(scene.voice.name(seat), "strong"), tokens(scene.game, seat)
    title = [name, gap(width_of(faces[0]) - cells(name.text) - width_of(chips)), *chips]
    result = [Span(f"{outcome.scores[seat]:g}", "strong")]
    if seat == hand.knocker:
        result += [gap(2), Span("knocked", "notice")]
    if verdict := _fate(seat, outcome, scene.voice):
        result += [gap(2), verdict]
    return [title, *faces, *centred([result], width_of(faces[0]))]


def _listed(scene: Scene, hand: Hand, outcome: Outcome, width: int, height: int) -> Block:
    name_width = max(cells(scene.voice.name(seat)) for seat in hand.seats)
    score_width = max(len(f"{points:g}") for points in outcome.scores.values())

    def row(seat: int, detail: int) -> Line:
        space = gap(2 if detail else 1)
        line = [
            Span(
                padded(scene.voice.name(seat), name_width),
                "strong" if seat == scene.voice.you else "",
            )
        ]
        line += [Span(symbols(card).rjust(4), card.suit) for card in hand.cards[seat]]
        line += [space, Span(f"{outcome.scores[seat]:>{score_width}g}", "strong"), space]
        if detail:
            line += [*tokens(scene.game, seat), gap(1)]
        if verdict := _fate(seat, outcome, scene.voice):
            line.append(verdict)
        if seat == hand.knocker and (detail > 1 or not verdict):
            line.append(Span(" knocked" if verdict else "knocked" if detail else "knock", "notice"))
        return line

    def urgency(seat: int) -> tuple[bool, ...]:
        lucky = outcome.scores[seat] == THIRTY_ONE
        touched = fate(seat, outcome, scene.voice)
        return seat != scene.voice.you, not lucky, seat != hand.knocker, not touched

    # When not all fit, those whom the story is about come first.
    seats = hand.seats if len(hand.seats) <= height else sorted(hand.seats, key=urgency)
    for detail in (2, 1, 0):
        rows = [row(seat, detail) for seat in seats]
        arranged = in_columns(rows, width, height, 2)
        if max(map(width_of, rows)) <= width and len(arranged) <= height:
            return arranged
    return _across(rows, width)


def _across(rows: Block, width: int) -> Block:
    """Row by row, for a list that has to scroll, so that its first seats show first."""
    widest = max(map(width_of, rows))
    count = max(1, (width + 2) // (widest + 2))
    return beside([rows[column::count] for column in range(count)], 2)


def _fate(seat: int, outcome: Outcome, voice: Voice) -> Span | None:
    words = fate(seat, outcome, voice) or "★" * (outcome.scores[seat] == THIRTY_ONE)
    return Span(words, "bad" if seat in outcome.owed else "good") if words else None
