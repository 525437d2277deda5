"""The list of seats at the table."""

from client.ui.screen.cards import chip_text
from client.ui.screen.lines import Block, Line, Span, fit, gap, in_columns, padded, width_of
from client.ui.view import Felt, SeatView
from protocol.support.text import cells

_MOST_DRAWN = 5


def tokens(felt: Felt, seat: SeatView) -> Line:
    """A seat's chips or wins, equally wide for every seat."""
    symbol, held = "★" if felt.pot is None else "●", seat.tokens
    if felt.most_tokens > _MOST_DRAWN:
        return [Span(f"{symbol}×{held:<2}", "chip" if held else "dim")]
    return [Span(symbol * held, "chip"), Span("○" * (felt.most_tokens - held), "dim")]


def seat_list(felt: Felt, width: int, height: int) -> Block:
    """As many seats as fit. You, the knocker and the seat to move always do."""
    seats, hidden = felt.seats, 0
    name_width = max(cells(seat.name) for seat in seats)
    column = name_width + width_of(tokens(felt, seats[0])) + len(" ▶   KNOCKED  holds 10♠")
    columns = max(1, width // column) if len(seats) > height else 1
    room = columns * height
    if len(seats) > room:
        seats = [seat for seat in seats if not seat.gone]
    if len(seats) > room:
        shown = _most_telling(seats, max(room - 1, min(room, 3)))
        hidden, seats = len(seats) - len(shown), shown
    rows = [_row(felt, seat, name_width, width // columns) for seat in seats]
    more = Span(f"   {hidden} more: m", "dim", "m")
    if hidden and len(rows) < room:
        rows.append([more])
    elif hidden and width_of([*rows[-1], more]) <= width // columns:
        rows[-1].append(more)
    return in_columns([fit(row, width // columns) for row in rows], width, height, between=0)


def _most_telling(seats: list[SeatView], count: int) -> list[SeatView]:
    mover = next((at for at, seat in enumerate(seats) if seat.to_move), 0)

    def dullness(at: int) -> tuple[int, ...]:
        after = (at - mover) % len(seats)
        return after > 0, not seats[at].you, not seats[at].knocked, (after + 1) % len(seats)

    return [seats[at] for at in sorted(sorted(range(len(seats)), key=dullness)[:count])]


def _row(felt: Felt, seat: SeatView, name_width: int, width: int) -> Line:
    name = padded(seat.name, name_width)
    if seat.gone:
        return [Span(f"   {name}  {seat.gone}", "dim")]
    row = [Span(" ▶ " if seat.to_move else "   ", "key"), Span(name, "strong" * seat.to_move)]
    row += [gap(2), *tokens(felt, seat)]
    for tag in tags(felt, seat):
        if width_of(row) + width_of(tag) + 2 <= width:
            row += [gap(2), *tag]
    return row


def tags(felt: Felt, seat: SeatView) -> list[Line]:
    """The most important first, as the later ones are dropped when there is no room."""
    found = [[Span("KNOCKED", "notice")]] if seat.knocked else []
    if seat.absent:
        found.append([Span(seat.absent, "bad")])
    if seat.last_life:
        found.append([Span("last life", "bad")])
    if cards := [span for card in seat.holds for span in (gap(1), chip_text(card))]:
        found.append(cards[1:] if felt.face_up else [Span("holds", "dim"), *cards])
    return [*found, [Span("dealer", "dim")]] if seat.dealer else found
