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
from client.ui.screen.seats import tokens
from client.ui.view import Felt, Result, SeatView
from client.ui.words.voice import symbols
from protocol.game.score import THIRTY_ONE
from protocol.support.text import cells

Shown = list[tuple[SeatView, Result]]


def showdown(felt: Felt, width: int, height: int) -> Block:
    shown = [(seat, seat.result) for seat in felt.seats if seat.result]
    ending, *results = felt.story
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
        if hands := _drawn(felt, shown, size, width, room):
            break
    else:
        hands = centred(_listed(felt, shown, width, room), width)
    return middle([*story, *blank(min(1, room - len(hands))), *hands], height)


def _drawn(felt: Felt, shown: Shown, size: cards.Size, width: int, height: int) -> Block | None:
    hand_width, hand_height = 3 * cards.WIDTHS[size] + 2, len(cards.back(size)) + 2
    between = cards.WIDTHS[size] // 2
    across = (width + between - 2) // (hand_width + between)
    down = -(-len(shown) // across) if across else height + 1
    if down * hand_height > height:
        return None
    across = -(-len(shown) // down)
    blocks = [_laid_out(felt, *hand, size) for hand in shown]
    rows: Block = []
    for at in range(0, len(blocks), across):
        rows += blank(1 if rows and down * (hand_height + 1) <= height else 0)
        rows += centred(beside(blocks[at : at + across], between), width)
    return rows


def _laid_out(felt: Felt, seat: SeatView, result: Result, size: cards.Size) -> Block:
    faces = beside([cards.face(face.card, size, counts=face.counts) for face in result.cards], 1)
    name, chips = Span(seat.name, "strong"), tokens(felt, seat)
    title = [name, gap(width_of(faces[0]) - cells(name.text) - width_of(chips)), *chips]
    below = [Span(f"{result.score:g}", "strong")]
    if seat.knocked:
        below += [gap(2), Span("knocked", "notice")]
    if verdict := _fate(result):
        below += [gap(2), verdict]
    return [title, *faces, *centred([below], width_of(faces[0]))]


def _listed(felt: Felt, shown: Shown, width: int, height: int) -> Block:
    name_width = max(cells(seat.name) for seat, _ in shown)
    score_width = max(len(f"{result.score:g}") for _, result in shown)

    def row(seat: SeatView, result: Result, detail: int) -> Line:
        space = gap(2 if detail else 1)
        line = [Span(padded(seat.name, name_width), "strong" * seat.you)]
        line += [Span(symbols(face.card).rjust(4), face.card.suit) for face in result.cards]
        line += [space, Span(f"{result.score:>{score_width}g}", "strong"), space]
        if detail:
            line += [*tokens(felt, seat), gap(1)]
        if verdict := _fate(result):
            line.append(verdict)
        if seat.knocked and (detail > 1 or not verdict):
            line.append(Span(" knocked" if verdict else "knocked" if detail else "knock", "notice"))
        return line

    def urgency(hand: tuple[SeatView, Result]) -> tuple[bool, ...]:
        seat, result = hand
        return not seat.you, result.score != THIRTY_ONE, not seat.knocked, not result.fate

    # When not all fit, those whom the story is about come first.
    shown = shown if len(shown) <= height else sorted(shown, key=urgency)
    for detail in (2, 1, 0):
        rows = [row(*hand, detail) for hand in shown]
        arranged = in_columns(rows, width, height, 2)
        if max(map(width_of, rows)) <= width and len(arranged) <= height:
            return arranged
    return _across(rows, width)


def _across(rows: Block, width: int) -> Block:
    """Row by row, for a list that has to scroll, so that its first seats show first."""
    widest = max(map(width_of, rows))
    count = max(1, (width + 2) // (widest + 2))
    return beside([rows[column::count] for column in range(count)], 2)


def _fate(result: Result) -> Span | None:
    words = result.fate or "★" * (result.score == THIRTY_ONE)
    return Span(words, "bad" if result.loses else "good") if words else None
