"""The table during a hand: the seats, the two piles and your cards."""

from client.ui.screen import cards
from client.ui.screen.cards import Size
from client.ui.screen.lines import Block, Span, beside, blank, centred, gap, indented
from client.ui.screen.scene import Scene
from client.ui.screen.seats import seat_list
from client.ui.words.voice import worth
from protocol.game.cards import Card
from protocol.game.hand import HAND_SIZE
from protocol.game.rules import Rules
from protocol.game.score import counting, score, without

# For the piles and for the hand, best first, with the rows and columns that the two need.
_SIZES: list[tuple[Size, Size, int, int]] = [
    ("large", "large", 22, 80),
    ("usual", "usual", 12, 44),
    ("line", "usual", 7, 44),
    ("line", "line", 3, 0),
]
_SEATS_WORTH_SMALLER_CARDS = 6
_SCORE_WIDTH = len("  30 in diamonds ")


def table(scene: Scene, width: int, height: int) -> Block:
    wanted = min(len(scene.game.chips), _SEATS_WORTH_SMALLER_CARDS if height < 30 else 10)
    fitting = (s for s in _SIZES if s[2] + wanted <= height and s[3] <= width)
    piles_size, hand_size, rows, _ = next(fitting, _SIZES[-1])
    seats = seat_list(scene, width, max(1, height - rows))
    piles, hand = _piles(scene, piles_size), _hand(scene, hand_size)
    # Centred on three cards, and never on what is there now, so that nothing shifts in a turn.
    three = HAND_SIZE * (cards.WIDTHS[hand_size] + 1) - 1
    left = max(1, min((width - three) // 2, width - three - _SCORE_WIDTH))
    if hand_size == "line":
        left = 1
    piles = indented(centred(piles, three), left)
    spare = height - len(seats) - rows
    between = min(2, spare // 3 + (spare == 2))
    above = (spare - between + 1) // 2
    return [*seats, *blank(above), *piles, *blank(between), *indented(hand, left)]


def _piles(scene: Scene, size: Size) -> Block:
    hand = scene.hand
    draw, take = ("d" if "d" in scene.keys else None), ("t" if "t" in scene.keys else None)
    stock = cards.back(size, draw) if hand is None or hand.stock else cards.empty_place(size)
    pile = (
        cards.face(hand.discards[-1], size, key=take)
        if hand and hand.discards
        else cards.empty_place(size)
    )
    labels = [
        Span(
            f"stock {hand.stock:<2}" if hand else "stock   ",
            "chosen" if scene.chosen == "d" else "dim",
            draw,
        ),
        Span("discard", "chosen" if scene.chosen == "t" else "dim", take),
    ]
    if size == "line":
        return [[*stock[0], gap(1), labels[0], gap(2), *pile[0], gap(1), labels[1]]]
    return beside(
        [cards.labelled(stock, size, labels[0]), cards.labelled(pile, size, labels[1])], 2
    )


def _hand(scene: Scene, size: Size) -> Block:
    hand, rules = scene.hand, scene.game.rules
    held = hand.cards.get(scene.front) if hand and scene.front is not None else None
    if not held:
        dealt_in = hand is None and scene.front in scene.game.seats_in
        return beside([cards.back(size)] * HAND_SIZE, 1) if dealt_in else []
    choosing = len(held) > HAND_SIZE
    kept = _best_three(held, rules) if choosing else held
    counted = counting(kept, rules)
    blocks = []
    for place, card in enumerate(held, 1):
        key = str(place) if str(place) in scene.keys else None
        if counts := card in counted:
            counted.remove(card)
        label = Span(str(place), "dim")
        if choosing and (key or not scene.keys):
            leaves = score(without(held, card), rules)
            text = f"{place} → {leaves:g}"
            if len(text) >= cards.WIDTHS[size]:
                text = text.replace(" ", "")
            style = "good" if leaves == score(kept, rules) else ""
            label = Span(text, "chosen" if key and key == scene.chosen else style, key)
        blocks.append(cards.labelled(cards.face(card, size, counts=counts, key=key), size, label))
    drawn = beside(blocks, 1)
    if choosing:
        return drawn
    note = _score_note(worth(held, rules))
    return beside([drawn, [*blank((len(drawn) - 2) // 2), *note]], 2)


def _best_three(held: list[Card], rules: Rules) -> list[Card]:
    return max(
        (without(held, card) for card in reversed(held)), key=lambda kept: score(kept, rules)
    )


def _score_note(words: str) -> Block:
    points, _, how = words.partition(" ")
    first, *rest = how.replace(" of a ", "\nof a ").splitlines()
    return [[Span(points, "good"), Span(f" {first}")], *([Span(line)] for line in rest)]
