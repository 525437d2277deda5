"""The title bar."""

from client.ui.screen.lines import Line, Span, first_that_fits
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
    """`verdict` is a long and a short wording. However narrow the bar, it has the seal."""
    plain, bold = ("siren", "siren") if alarm else ("bar", "title")
    facts = [f"hand {felt.hand}"] if felt and felt.hand else []
    if felt and facts and felt.pot is not None:
        facts.append(f"pot {felt.pot}")

    def bar(left: list[str], right: list[str], space: str) -> Line:
        start, end = " " + space.join(left), space.join(filter(None, right)) + " "
        rest = start.removeprefix(f" {_NAME}")
        spare = " " * max(len(space), width - len(start) - len(end))
        return [Span(start.removesuffix(rest), bold), Span(rest + spare + end, plain)]

    long, short = verdict
    choices: tuple[tuple[list[str], list[str], str], ...] = (
        ([_NAME, *facts], [seal, long], "   "),
        (facts or [_NAME], [seal, short], "  "),
        (facts[:1], [seal, short], " "),
        ([], [seal, short], " "),
    )
    return first_that_fits((bar(*choice) for choice in choices), width)
