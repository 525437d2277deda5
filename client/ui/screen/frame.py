"""What surrounds every screen: the log, the prompt and the key line."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    blank,
    fit,
    flow,
    gap,
    indented,
    joined,
    scrolled,
    width_of,
    wrap,
)
from client.ui.words.actions import TIPS_OFF, TOO_SMALL
from client.ui.words.news import News
from protocol.support.text import cells, start_of

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDE, _TALL, _WIDEST_LOG = 72, 18, 48
_NEWS_STYLES = {
    "table": "dim",
    "hand": "dim",
    "move": "",
    "knock": "notice",
    "result": "strong",
    "chat": "chat",
    "alert": "notice",
    "alarm": "bad",
}
_FRESH_NEWS = 1


class Shortcut(NamedTuple):
    key: str
    label: str
    chosen: bool = False


class Screen(NamedTuple):
    title: Line
    body: Callable[[int, int], Block]
    """Draws the middle in a width and a height. What is too long for that can be scrolled."""
    prompt: Span
    keys: Sequence[Shortcut]
    usual_keys: Sequence[Shortcut] = ()
    """At the right, and the first to go when there is no room."""
    log: Sequence[News] = ()
    log_beside: bool = False
    """Whether the log has a column. If not, its last line goes under the body."""
    seconds: int | None = None
    """The countdown after the prompt."""
    typed: tuple[str, str] | None = None
    """A line that the player is typing under the prompt, after its label."""
    steady: bool = False
    """Whether to leave room for the longest prompt, so that the body never jumps."""
    tip: str = ""
    flourish: str = ""
    """A short moment. It takes the place of a rule, so that it covers and moves nothing."""


def compose(screen: Screen, width: int, height: int, top: int = 0) -> tuple[Block, int]:
    """Exactly `height` lines of `width` cells, and how far the body is really scrolled."""
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        plea = wrap(TOO_SMALL.format(MIN_WIDTH, MIN_HEIGHT), max(1, width))
        return [fit(line, width) for line in (plea + blank(height))[:height]], top
    footer, ruled = _footer(screen, width), height >= _TALL
    rows = height - 1 - len(footer) - 2 * ruled
    log_width = min(width * 2 // 5, _WIDEST_LOG) if screen.log_beside else 0
    main = width - log_width - screen.log_beside
    under: Block = []
    if screen.log and not screen.log_beside:
        under = indented(_latest(screen.log[-1], width - 2, 1 + ruled), 1)
    room = rows - len(under)
    body, top = scrolled(screen.body(main, room), room, top)
    body = [fit(line, main) for line in body + blank(room - len(body)) + under]
    if screen.log_beside:
        log = log_lines(screen.log[-rows:], log_width - 2)[-rows:] + blank(rows)
        body = [[*line, Span("│ ", "dim"), *entry] for line, entry in zip(body, log, strict=False)]
    if ruled:
        margin = " " * ((width - cells(screen.flourish) - 7) // 2)
        moment = [
            Span(start_of(f"{margin}★  {screen.flourish}  ★{' ' * width}", width), "flourish")
        ]
        body = [
            moment if screen.flourish else _rule(main, log_width, "┬"),
            *body,
            _rule(main, log_width, "┴"),
        ]
    return [fit(line, width) for line in (screen.title, *body, *footer)], top


def _footer(screen: Screen, width: int) -> Block:
    rows = 1 if width >= WIDE else 2
    countdown = "" if screen.seconds is None else f" ({screen.seconds} s)"
    prompt = wrap(screen.prompt.text + countdown, width - 2, screen.prompt.style)[:3]
    if screen.typed:
        label, text = screen.typed
        prompt = [*prompt[:rows], [Span(f"{label}: ", "chat"), Span(text or " ", "line")]]
    keys = _key_lines(screen, width - 2, rows)
    spare = blank(2 * rows - len(prompt) - len(keys)) if screen.steady else []
    tip = wrap(screen.tip, width - 2, "good")[:2] if screen.tip and not screen.typed else []
    if tip and width_of(tip[-1]) + len(TIPS_OFF) + 4 <= width:
        tip[-1] += [gap(2), Span(TIPS_OFF, "dim", "i")]
    return indented([*tip, *prompt, *spare[len(tip) :], *keys], 1)


def _rule(left: int, right: int, joint: str) -> Line:
    return [Span("─" * left + (joint + "─" * right if right else ""), "dim")]


def _latest(news: News, width: int, rows: int) -> Block:
    block = log_lines([news], width)
    if len(block) > rows:
        more = Span(" m", "key", "m")
        block[rows - 1] = [*fit([*block[rows - 1], gap(width)], width - len(more.text)), more]
    return (block + blank(rows))[:rows]


def log_lines(news: Sequence[News], width: int) -> Block:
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
        left, right = joined(own, between), joined(_key_items(screen.usual_keys), between)
        if (spare := width - width_of(left) - width_of(right)) >= between:
            return [[*left, gap(spare), *right]]
    usual = list(screen.usual_keys)
    while len(lines := flow(own + _key_items(usual), width, 2)) > rows and len(usual) > 1:
        usual.remove(min(usual, key=lambda key: "cqh?".find(key.key)))
    return lines


def _key_items(keys: Iterable[Shortcut]) -> Block:
    names = {"enter": "Enter", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
    return [
        [
            Span(names.get(key, key), "chosen" if chosen else "key", key),
            Span(f" {label}", "chosen" if chosen else "", key),
        ]
        for key, label, chosen in keys
    ]
