"""In a big window, the players sit round a table, clockwise from the front."""

from client.ui.screen.cards import chip_text
from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    beside,
    blank,
    centred,
    fit,
    gap,
    joined,
    width_of,
)
from client.ui.screen.seats import tags, tokens
from client.ui.view import Felt, SeatView

_SEAT_WIDTH, _SEAT_HEIGHT = 22, 5


def round_table(felt: Felt, piles: Block, width: int, height: int) -> Block | None:
    """Exactly `height` rows that end above the front seat's cards, or None if they don't fit."""
    front = next((at for at, seat in enumerate(felt.seats) if seat.you), None)
    others = felt.seats if front is None else felt.seats[front + 1 :] + felt.seats[:front]
    inner, rows = width - 2 * _SEAT_WIDTH - 2, min(height - _SEAT_HEIGHT - 2, len(piles) + 10)
    across = width // _SEAT_WIDTH
    side = max((len(others) + 1) // 4, -((across - len(others)) // 2))
    too_small = rows < len(piles) + 2 or inner < width_of(piles[0]) + 4
    if too_small or side * _SEAT_HEIGHT > rows or felt.face_up:
        return None
    blocks = [_seat(felt, seat) for seat in others]
    left, top, right = (
        blocks[:side][::-1],
        blocks[side : len(blocks) - side],
        blocks[len(blocks) - side :],
    )
    middle = beside([_column(left, rows), _table(piles, inner, rows), _column(right, rows)], 1)
    seat = None if front is None else felt.seats[front]
    own = joined([_name(felt, seat), *tags(felt, seat)], 2) if seat else []
    ring = [*centred(beside(top, 0), width), *middle, [], *centred([own], width)]
    return [*blank(height - len(ring)), *ring]


def _table(piles: Block, width: int, height: int) -> Block:
    def edge(left: str, right: str) -> Line:
        return [Span(left + "─" * (width - 2) + right, "felt")]

    inside = [*blank((height - 1 - len(piles)) // 2), *centred(piles, width - 2), *blank(height)]
    rim = Span("│", "felt")
    return [
        edge("╭", "╮"),
        *([rim, *fit(row, width - 2), rim] for row in inside[: height - 2]),
        edge("╰", "╯"),
    ]


def _column(seats: list[Block], height: int) -> Block:
    between = (height - len(seats) * _SEAT_HEIGHT) // (len(seats) + 1)
    return [row for seat in seats for row in (*blank(between), *seat)] or [[gap(_SEAT_WIDTH)]]


def _name(felt: Felt, seat: SeatView) -> Line:
    name = Span(seat.name, "dim" if seat.gone else "strong" * seat.to_move)
    pointer = Span("▶ " if seat.to_move else "", "key")
    return [pointer, name, gap(1), *([Span(seat.gone, "dim")] if seat.gone else tokens(felt, seat))]


def _seat(felt: Felt, seat: SeatView) -> Block:
    """Its name and chips, its cards with those that it was seen to take face up, and its tags."""
    faces = [[gap(3 - len((it := chip_text(card)).text)), it] for card in seat.holds]
    faces += [[Span("░░░", "back")]] * (seat.hidden - len(faces))
    rim = Span("│", "dim")
    cards = [
        [Span("╭───╮" * len(faces), "dim")],
        [it for face in faces for it in (rim, *face, rim)],
        [Span("╰───╯" * len(faces), "dim")],
    ]
    name, notes = _name(felt, seat), [tag for tag in tags(felt, seat) if len(tag) == 1]
    if width_of(name) > _SEAT_WIDTH:
        name, notes = name[:2], [name[3:], *notes]
    while width_of(joined(notes, 1)) > _SEAT_WIDTH:
        notes.pop()
    rows = name, *cards, [] if seat.gone else joined(notes, 1)
    return [fit(centred([row], _SEAT_WIDTH)[0], _SEAT_WIDTH) for row in rows]
