"""The table during a hand: the seats, the two piles and your cards."""

from collections.abc import Collection

from client.ui.screen import cards
from client.ui.screen.cards import Size
from client.ui.screen.lines import Block, Span, beside, blank, centred, gap, indented
from client.ui.screen.ring import round_table
from client.ui.screen.seats import seat_list
from client.ui.view import Felt
from protocol.game.hand import HAND_SIZE

# For the piles and for the hand, best first, with the rows and columns that the two need.
_SIZES: list[tuple[Size, Size, int, int]] = [
    ("large", "large", 22, 80),
    ("usual", "usual", 12, 44),
    ("line", "usual", 7, 44),
    ("line", "line", 3, 0),
]
_SEATS_WORTH_SMALLER_CARDS = 6
_CAPTION = "leaves "
_LARGE_HAND, _ROUND_TABLE_FROM = 68, 70
_SCORE_WIDTH = len("  30 in diamonds ")


def table(
    felt: Felt, width: int, height: int, keys: Collection[str] = (), chosen: str | None = None
) -> Block:
    """`keys` are those of the moves on offer, and `chosen` the one that the arrows have picked."""
    for size in ("large", "usual") if width >= _ROUND_TABLE_FROM else ():
        piles = _piles(felt, size, keys, chosen)
        if ring := round_table(felt, piles, width, height - len(cards.back("large")) - 1):
            hand = _hand(felt, "large", keys, chosen)
            left = (width - HAND_SIZE * (cards.WIDTHS["large"] + 1)) // 2 - len(_CAPTION)
            return [*ring, *indented(hand, min(left, width - _LARGE_HAND))]
    wanted = min(len(felt.seats), _SEATS_WORTH_SMALLER_CARDS if height < 30 else 10)
    fitting = (s for s in _SIZES if s[2] + wanted <= height and s[3] <= width)
    piles_size, hand_size, rows, _ = next(fitting, _SIZES[-1])
    seats = seat_list(felt, width, max(1, height - rows))
    piles, hand = _piles(felt, piles_size, keys, chosen), _hand(felt, hand_size, keys, chosen)
    # Centred on three cards, and never on what is there now, so that nothing shifts in a turn.
    three = HAND_SIZE * (cards.WIDTHS[hand_size] + 1) - 1
    left = max(1, min((width - three) // 2, width - three - _SCORE_WIDTH))
    if hand_size == "line":
        left = 1
    piles = indented(centred(piles, three), left)
    spare = height - len(seats) - rows
    between = min(2, spare // 3 + (spare == 2))
    above = (spare - between + 1) // 2
    return [
        *seats,
        *blank(above),
        *piles,
        *blank(between),
        *indented(hand, max(left - len(_CAPTION), hand_size == "line")),
    ]


def _piles(felt: Felt, size: Size, keys: Collection[str], chosen: str | None) -> Block:
    draw, take = ("d" if "d" in keys else None), ("t" if "t" in keys else None)
    stock = cards.empty_place(size) if felt.stock == 0 else cards.back(size, draw)
    pile = cards.face(felt.discard, size, key=take) if felt.discard else cards.empty_place(size)
    left = "" if felt.stock is None else felt.stock
    labels = [
        Span(f"stock {left:<2}", "chosen" if chosen == "d" else "dim", draw),
        Span("discard", "chosen" if chosen == "t" else "dim", take),
    ]
    if size == "line":
        return [[*stock[0], gap(1), labels[0], gap(2), *pile[0], gap(1), labels[1]]]
    return beside(
        [cards.labelled(stock, size, labels[0]), cards.labelled(pile, size, labels[1])], 2
    )


def _hand(felt: Felt, size: Size, keys: Collection[str], chosen: str | None) -> Block:
    """With room on its left for a caption."""
    if not felt.cards:
        backs = beside([cards.back(size)] * HAND_SIZE, 1) if felt.awaits_cards else []
        return indented(backs, len(_CAPTION) * (size != "line"))
    best, blocks = max(face.leaves or 0 for face in felt.cards), []
    for place, face in enumerate(felt.cards, 1):
        key = str(place) if str(place) in keys else None
        label, tab = Span(""), ""
        if face.leaves is not None and (key or not keys):
            style = "chosen" if key and key == chosen else "good" * (face.leaves == best)
            label, tab = Span(f"{face.leaves:g}", style, key), str(place)
        drawn = cards.face(
            face.card, size, counts=face.counts, key=key, tab=tab + " new" * face.new
        )
        blocks.append(cards.labelled(drawn, size, label))
    *faces, labels = hand = beside(blocks, 1)
    if not felt.worth:
        return [*indented(faces, len(_CAPTION)), [Span(_CAPTION, "dim"), *labels]]
    hand = beside([hand, [*blank((len(hand) - 2) // 2), *_score_note(felt.worth)]], 2)
    return indented(hand, len(_CAPTION) * (size != "line"))


def _score_note(words: str) -> Block:
    points, _, how = words.partition(" ")
    first, *rest = how.replace(" of a ", "\nof a ").splitlines()
    return [[Span(points, "good"), Span(f" {first}")], *([Span(line)] for line in rest)]
