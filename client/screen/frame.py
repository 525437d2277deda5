"""What surrounds every screen: the title bar, the log, the prompt and the key line."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from client.screen.lines import (
    Block,
    Line,
    Span,
    blank,
    first_that_fits,
    fit,
    flow,
    gap,
    indented,
    scrolled,
    width_of,
    wrap,
)
from client.words.news import News
from protocol.game.game import Game

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDE, _TALL = 72, 18
_NEWS_STYLES = {
    "table": "dim",
    "hand": "dim",
    "move": "",
    "knock": "notice",
    "result": "strong",
    "chat": "chat",
    "alarm": "bad",
}
_FRESH_NEWS = 1


class Key(NamedTuple):
    key: str
    label: str
    chosen: bool = False


class Screen(NamedTuple):
    title: Line
    body: Callable[[int, int], Block]
    """Draws the middle in a width and a height. What is too long for that can be scrolled."""
    prompt: Span
    keys: Sequence[Key]
    usual_keys: Sequence[Key] = ()
    """At the right, and the first to go when there is no room."""
    log: Sequence[News] = ()
    log_beside_from: int | None = WIDE
    """The width from which the log has a column. In less, its last line is under the body."""


def title_bar(
    game: Game | None, seal: str, verdict: Sequence[str], width: int, *, alarm: bool = False
) -> Line:
    """`verdict` holds a long and a short wording. The seal is never left out."""
    plain, bold = ("siren", "siren") if alarm else ("bar", "title")
    facts = []
    if game and game.hand_number:
        facts = [
            f"hand {game.hand_number}",
            *([f"pot {game.pot}"] if game.rules.goal == "lowest-pays" else []),
        ]
    name, (long, short) = ["Thirty-One"], verdict or ("", "")

    def bar(left: list[str], right: list[str], space: str) -> Line:
        start, end = " " + space.join(left), space.join(filter(None, right)) + " "
        bolded = len(" Thirty-One") if left[:1] == name else 0
        spare = max(1, width - len(start) - len(end))
        return [Span(start[:bolded], bold), Span(start[bolded:] + " " * spare + end, plain)]

    choices = [
        bar(name + facts, [seal, long], "   "),
        bar(facts or name, [seal, short], "  "),
        bar(facts[:1], [seal, short], " "),
        bar([], [seal, short], " "),
    ]
    return first_that_fits(choices, width)


def compose(screen: Screen, width: int, height: int, top: int = 0) -> tuple[Block, int]:
    """Exactly `height` lines of `width` cells, and how far the body is really scrolled."""
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        plea = wrap(f"Make this window at least {MIN_WIDTH} × {MIN_HEIGHT}.", max(1, width))
        return [fit(line, width) for line in (plea + blank(height))[:height]], top
    least = 1 if width >= WIDE else 2
    prompt = wrap(screen.prompt.text, width - 2, screen.prompt.style)[-3:]
    keys = _key_lines(screen, width - 2, least)
    footer = indented([*prompt, *blank(2 * least - len(prompt) - len(keys)), *keys], 1)
    ruled = height >= _TALL
    rows = height - 1 - len(footer) - 2 * ruled
    beside = screen.log_beside_from is not None and width >= screen.log_beside_from
    log_width = min(width * 2 // 5, 48) if beside else 0
    main = width - log_width - beside
    under = (
        []
        if beside or not screen.log
        else _log(screen.log[-1:], width - 2)[: 1 if rows < 12 else 2]
    )
    reserved = 0 if beside or not screen.log else 1 if rows < 12 else 2
    body, top = scrolled(screen.body(main, rows - reserved), rows - reserved, top)
    body = [
        fit(line, main) for line in (body + blank(rows))[: rows - len(under)] + indented(under, 1)
    ]
    if beside:
        log = _log(screen.log[-rows:], log_width - 2)[-rows:] + blank(rows)
        body = [[*line, Span("│ ", "dim"), *entry] for line, entry in zip(body, log, strict=False)]
    if ruled:
        body = [_rule(main, log_width, "┬"), *body, _rule(main, log_width, "┴")]
    return [fit(line, width) for line in (screen.title, *body, *footer)], top


def _rule(left: int, right: int, joint: str) -> Line:
    return [Span("─" * left + (joint + "─" * right if right else ""), "dim")]


def _log(news: Sequence[News], width: int) -> Block:
    block: Block = []
    for age, item in zip(range(len(news), 0, -1), news, strict=True):
        text = item.later if item.later and age > _FRESH_NEWS else item.text
        if item.kind == "hand" and block:
            block.append([])
        block += _wrapped(text, width, _NEWS_STYLES[item.kind])
    return block


@functools.lru_cache(maxsize=256)
def _wrapped(text: str, width: int, style: str) -> Block:
    return wrap(text, width, style, hang=2)


def _key_lines(screen: Screen, width: int, rows: int) -> Block:
    own = _key_items(screen.keys)
    for between in (3, 2):
        left, right = (
            flow(items, 10 * width, between) or [[]]
            for items in (own, _key_items(screen.usual_keys))
        )
        if (spare := width - width_of(left[0]) - width_of(right[0])) >= between:
            return [[*left[0], gap(spare), *right[0]]]
    usual = list(screen.usual_keys)
    while len(lines := flow(own + _key_items(usual), width, 2)) > rows and len(usual) > 1:
        usual.remove(next(key for key in usual if key.key != "?"))
    return lines


def _key_items(keys: Iterable[Key]) -> Block:
    names = {"enter": "Enter", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
    return [
        [
            Span(names.get(key, key), "chosen" if chosen else "key", key),
            Span(f" {label}", "chosen" if chosen else "", key),
        ]
        for key, label, chosen in keys
    ]
