"""Drawn cards, in three sizes. One that counts toward the score has a heavy border."""

from typing import Literal

from client.ui.screen.lines import Block, Line, Span, gap
from client.ui.words.voice import SUIT_SYMBOLS, rank_of, symbols
from protocol.game.cards import Card

Size = Literal["line", "usual", "large"]

WIDTHS: dict[Size, int] = {"line": 5, "usual": 7, "large": 13}
_INNER_ROWS: dict[Size, int] = {"usual": 3, "large": 7}

# Where the suit's symbol goes on a large card, row by row.
_PIPS = {
    "A": ".../.../.x./.../...",
    "2": ".x./.../.../.../.x.",
    "3": ".x./.../.x./.../.x.",
    "4": "x.x/.../.../.../x.x",
    "5": "x.x/.../.x./.../x.x",
    "6": "x.x/.../x.x/.../x.x",
    "7": "x.x/.x./x.x/.../x.x",
    "8": "x.x/.x./x.x/.x./x.x",
    "9": "x.x/x.x/.x./x.x/x.x",
    "T": "x.x/x.x/x.x/x.x/x.x",
}
_COURT = "╭───╮/│x  │/│ R │/│  x│/╰───╯"


def chip_text(card: Card) -> Span:
    """A card inside a line of text."""
    return Span(symbols(card), card.suit)


def face(
    card: Card, size: Size, *, counts: bool = False, key: str | None = None, tab: str = ""
) -> Block:
    """`tab` is written into its top edge, or before a card of one line."""
    rank, suit, inner = rank_of(card), SUIT_SYMBOLS[card.suit], WIDTHS[size] - 2
    if size == "line":
        rows = [symbols(card).rjust(inner)]
    else:
        picture = [suit] if size == "usual" else _picture(card, suit)
        rows = [rank.ljust(inner), *(row.center(inner) for row in picture), rank.rjust(inner)]
    top, *rest = _framed(rows, card.suit, size, counts=counts, key=key)
    if tab and size == "line":
        top = [Span(tab[0], "key", key), *top, Span(tab[1:], "notice", key)]
    elif tab:
        edge, tab = top[0], tab if len(tab) >= inner - 1 else f" {tab} "
        start = 1 + (inner - len(tab)) // 2
        parts = edge.text[:start], tab, edge.text[start + len(tab) :]
        top = [edge._replace(text=parts[0]), Span(tab, "key", key), edge._replace(text=parts[2])]
    return [top, *rest]


def back(size: Size, key: str | None = None) -> Block:
    return _framed(["░" * (WIDTHS[size] - 2)] * _INNER_ROWS.get(size, 1), "back", size, key=key)


def empty_place(size: Size) -> Block:
    return _framed([" " * (WIDTHS[size] - 2)] * _INNER_ROWS.get(size, 1), "", size)


def labelled(card: Block, size: Size, *labels: Span) -> Block:
    """A card with lines of text centred under it."""
    return [
        *card,
        *([gap(max(0, WIDTHS[size] - len(label.text) + 1) // 2), label] for label in labels),
    ]


def _picture(card: Card, suit: str) -> list[str]:
    if card.rank in _PIPS:
        return [
            " ".join(row).replace(".", " ").replace("x", suit)
            for row in _PIPS[card.rank].split("/")
        ]
    return _COURT.replace("x", suit).replace("R", card.rank).split("/")


def _framed(
    rows: list[str], style: str, size: Size, *, counts: bool = False, key: str | None = None
) -> Block:
    edge = "good" if counts else "dim"

    def between(left: str, text: str, right: str) -> Line:
        return [Span(left, edge, key), Span(text, style, key), Span(right, edge, key)]

    if size == "line":
        return [between("[", rows[0], "]") if counts else between("(", rows[0], ")")]
    top_left, top_right, low_left, low_right, across, side = "┏┓┗┛━┃" if counts else "╭╮╰╯─│"
    bar = across * (WIDTHS[size] - 2)
    return [
        [Span(top_left + bar + top_right, edge, key)],
        *(between(side, row, side) for row in rows),
        [Span(low_left + bar + low_right, edge, key)],
    ]
