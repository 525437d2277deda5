"""Draws the title bar, which gives up detail as the window narrows, but never the seal."""

from client.ui.screen.lines import Line, Span, width_of
from client.ui.view import Felt

_NAME = "Thirty-One"


def title_bar(
    felt: Felt | None,
    seal: str,
    width: int,
    verdict: tuple[str, str] = ("", ""),
    *,
    alarm: bool = False,
) -> Line:
    """Draw the fullest bar that fits. `verdict` has a long wording and a short one."""
    long_verdict, short_verdict = verdict
    facts = []
    if felt and felt.hand:
        facts.append(f"hand {felt.hand}")
        if felt.pot is not None:
            facts.append(f"pot {felt.pot}")
    fullest_first: list[tuple[list[str], list[str], str]] = [
        ([_NAME, *facts], [seal, long_verdict], "   "),
        (facts or [_NAME], [seal, short_verdict], "  "),
        (facts[:1], [seal, short_verdict], " "),
        ([], [seal, short_verdict], " "),
    ]
    for left, right, space in fullest_first:
        bar = _bar(left, right, space, width, alarm=alarm)
        if width_of(bar) <= width:
            break
    return bar


def _bar(left: list[str], right: list[str], space: str, width: int, *, alarm: bool) -> Line:
    """Put some items at each end of a bar, with at least `space` between any two."""
    start = " " + space.join(left)
    end = space.join(item for item in right if item) + " "
    middle = " " * max(len(space), width - len(start) - len(end))
    name = f" {_NAME}" if _NAME in left else ""
    return [
        Span(name, "siren" if alarm else "title"),
        Span(start.removeprefix(name) + middle + end, "siren" if alarm else "bar"),
    ]
