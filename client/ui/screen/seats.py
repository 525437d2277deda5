"""The list of seats at the table."""

from client.ui.screen.cards import chip_text
from client.ui.screen.lines import Block, Line, Span, fit, gap, in_columns, padded, width_of
from client.ui.screen.scene import Scene
from protocol.game.game import Game
from protocol.text import cells

_MOST_DRAWN = 5


def tokens(game: Game, seat: int) -> Line:
    """A seat's chips or wins, equally wide for every seat."""
    if game.rules.goal == "highest-wins":
        symbol, held, most = "★", game.wins[seat], max(game.rules.wins, *game.wins)
    else:
        symbol, held, most = "●", game.chips[seat], game.rules.chips
    if most > _MOST_DRAWN:
        return [Span(f"{symbol}×{held:<2}", "chip" if held else "dim")]
    return [Span(symbol * held, "chip"), Span("○" * (most - held), "dim")]


def seat_list(scene: Scene, width: int, height: int) -> Block:
    """As many seats as fit. You, the knocker and the seat to move always do."""
    game = scene.game
    seats = list(range(len(game.chips)))
    name_width = max(cells(scene.voice.name(seat)) for seat in seats)
    column = name_width + width_of(tokens(game, 0)) + len(" ▶   KNOCKED  holds 10♠")
    columns = max(1, width // column) if len(seats) > height else 1
    room = columns * height
    if len(seats) > room:
        seats = game.seats_in
    hidden = 0
    if len(seats) > room:
        shown = _most_telling(scene, max(room - 1, min(room, 3)))
        hidden, seats = len(seats) - len(shown), shown
    rows = [_row(scene, seat, name_width, width // columns) for seat in seats]
    more = Span(f"   {hidden} more: m", "dim", "m")
    if hidden and len(rows) < room:
        rows.append([more])
    elif hidden and width_of([*rows[-1], more]) <= width // columns:
        rows[-1].append(more)
    return in_columns([fit(row, width // columns) for row in rows], width, height, between=0)


def _most_telling(scene: Scene, count: int) -> list[int]:
    seats, hand = scene.game.seats_in, scene.hand
    mover = hand.to_move if hand and hand.to_move in seats else seats[0]
    at = seats.index(mover)
    wanted = [
        mover,
        scene.voice.you,
        hand.knocker if hand else None,
        seats[at - 1],
        *seats[at:],
        *seats,
    ]
    return sorted(
        [seat for seat in dict.fromkeys(wanted) if seat is not None and seat in seats][:count]
    )


def _row(scene: Scene, seat: int, name_width: int, width: int) -> Line:
    game, hand = scene.game, scene.hand
    name = padded(scene.voice.name(seat), name_width)
    if seat in game.gone:
        return [Span(f"   {name}  {game.departed.get(seat, 'out')}", "dim")]
    moving = hand is not None and not hand.ending and hand.to_move == seat
    row = [Span(" ▶ " if moving else "   ", "key"), Span(name, "strong" if moving else ""), gap(2)]
    row += tokens(game, seat)
    for tag in _tags(scene, seat):
        if width_of(row) + width_of(tag) + 2 <= width:
            row += [gap(2), *tag]
    return row


def _tags(scene: Scene, seat: int) -> list[Line]:
    """The most important first, as the later ones are dropped when there is no room."""
    hand, tags = scene.hand, []
    if hand and hand.knocker == seat:
        tags.append([Span("KNOCKED", "notice")])
    if seat in scene.game.departed or seat in scene.away:
        tags.append([Span(scene.game.departed.get(seat, "away"), "bad")])
    if hand is None:
        return tags
    reminded = hand.shown if scene.assists and seat != scene.front else {}
    known = hand.cards if scene.face_up else reminded
    if cards := [span for card in known.get(seat, ()) for span in (gap(1), chip_text(card))]:
        tags.append(cards[1:] if scene.face_up else [Span("holds", "dim"), *cards])
    if hand.dealer == seat:
        tags.append([Span("dealer", "dim")])
    return tags
