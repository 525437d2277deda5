"""Draws the title bar, which gives up detail as the window narrows."""

from client.ui.screen.lines import Line, Span, width_of
from client.ui.view import Felt

_NAME = "Thirty-One"
_SPACE = "   "


def title_bar(
    felt: Felt | None,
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
    fullest_first = [
        ([_NAME, *facts], long_verdict),
        (facts or [_NAME], long_verdict),
        (facts or [_NAME], short_verdict),
    ]
    for left, right in fullest_first:
        bar = _bar(left, right, width, alarm=alarm)
        if width_of(bar) <= width:
            break
    return bar


def _bar(left: list[str], right: str, width: int, *, alarm: bool) -> Line:
    """Put some items at the start of a bar, and a text at its end."""
    start = " " + _SPACE.join(left)
    end = f"{right} "
    middle = " " * max(len(_SPACE), width - len(start) - len(end))
    name = f" {_NAME}" if _NAME in left else ""
    return [
        Span(name, "siren" if alarm else "title"),
        Span(start.removeprefix(name) + middle + end, "siren" if alarm else "bar"),
    ]
