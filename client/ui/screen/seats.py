"""Draws the seats as a list, and the chips and tags that go with a seat's name anywhere."""

from client.ui.screen import cards
from client.ui.screen.frame import OVERVIEW_KEY
from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    fit,
    gap,
    in_columns,
    joined,
    padded,
    width_of,
)
from client.ui.view import Felt, SeatView
from protocol.support.text import cells

_MOST_TOKENS_DRAWN = 5
"""In a game with more tokens than this, they are written as a number."""
_WIDTH_FOR_POINTER_AND_TAGS = len(" ▶   KNOCKED  holds 10♠")
_SEATS_ALWAYS_SHOWN = 3
"""These are the seat to move, the player's own seat and the knocker."""


def tokens(felt: Felt, seat: SeatView) -> Line:
    """Draw a seat's chips or wins, equally wide for every seat."""
    symbol = "★" if felt.pot is None else "●"
    held = seat.tokens
    if felt.most_tokens > _MOST_TOKENS_DRAWN:
        return [Span(f"{symbol}×{held:<2}", "chip" if held else "dim")]
    return [Span(symbol * held, "chip"), Span("○" * (felt.most_tokens - held), "dim")]


def tags(felt: Felt, seat: SeatView) -> list[Line]:
    """List what is special about a seat, most important first, as the last may find no room."""
    found: list[Line] = []
    if seat.knocked:
        found.append([Span("KNOCKED", "notice")])
    if seat.absent:
        found.append([Span(seat.absent, "bad")])
    if seat.last_life:
        found.append([Span("last life", "bad")])
    if seat.holds:
        known = joined([[cards.inline(card)] for card in seat.holds], 1)
        found.append(known if felt.face_up else [Span("holds", "dim"), gap(1), *known])
    if seat.dealer:
        found.append([Span("dealer", "dim")])
    return found


def seat_list(felt: Felt, width: int, height: int) -> Block:
    """List as many seats as fit. The player, the knocker and the seat to move always do."""
    seats = felt.seats
    name_width = max(cells(seat.name) for seat in seats)
    columns = 1
    if len(seats) > height:
        least_width = name_width + width_of(tokens(felt, seats[0])) + _WIDTH_FOR_POINTER_AND_TAGS
        columns = max(1, width // least_width)
    column_width = width // columns
    room = columns * height

    if len(seats) > room:
        seats = [seat for seat in seats if not seat.gone]
    shown = seats
    if len(seats) > room:
        # One row is kept for saying how many more there are, if a row can be spared.
        shown = _most_important(seats, room - 1 if room > _SEATS_ALWAYS_SHOWN else room)
    rows = [_row(felt, seat, name_width, column_width) for seat in shown]
    if left_out := len(seats) - len(shown):
        more = Span(f"   {left_out} more: {OVERVIEW_KEY}", "dim", OVERVIEW_KEY)
        if len(rows) < room:
            rows.append([more])
        elif width_of([*rows[-1], more]) <= column_width:
            rows[-1].append(more)
    return in_columns([fit(row, column_width) for row in rows], width, height, between=0)


def _most_important(seats: list[SeatView], count: int) -> list[SeatView]:
    """Choose `count` seats, and keep them in the table's order.

    The seat to move is chosen first, then the player's own, then the knocker, then the seat that
    has just moved, and then the seats whose turns come soonest.
    """
    mover = next((index for index, seat in enumerate(seats) if seat.to_move), 0)
    previous = mover - 1

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        seat = seats[index]
        return index != mover, not seat.you, not seat.knocked, (index - previous) % len(seats)

    chosen = sorted(range(len(seats)), key=rank)[:count]
    return [seats[index] for index in sorted(chosen)]


def _row(felt: Felt, seat: SeatView, name_width: int, width: int) -> Line:
    name = padded(seat.name, name_width)
    if seat.gone:
        return [Span(f"   {name}  {seat.gone}", "dim")]
    row = [
        Span(" ▶ " if seat.to_move else "   ", "key"),
        Span(name, "strong" if seat.to_move else ""),
        gap(2),
        *tokens(felt, seat),
    ]
    for tag in tags(felt, seat):
        if width_of(row) + 2 + width_of(tag) <= width:
            row += [gap(2), *tag]
    return row
