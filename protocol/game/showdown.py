"""Who pays and who wins when a hand ends."""

from collections.abc import Mapping

from protocol.game.hand import Ending
from protocol.game.rules import Rules
from protocol.game.score import THIRTY_ONE


def is_drawn(rules: Rules, ending: Ending) -> bool:
    return ending in ("empty-stock", "stalled") and rules.empty_stock == "draw"


def payers(
    rules: Rules, ending: Ending, scores: Mapping[int, float], knocker: int | None
) -> dict[int, int]:
    """The seats that owe chips, and how many."""
    if rules.goal != "lowest-pays" or is_drawn(rules, ending):
        return {}
    if ending == "thirty-one":
        return {seat: 1 for seat, points in scores.items() if points != THIRTY_ONE}
    lowest = min(scores.values())
    owed = {seat: 1 for seat, points in scores.items() if points == lowest}
    if knocker is not None and knocker in owed:
        if len(owed) == 1 or rules.knocker_tie == "pays":
            owed[knocker] = rules.knocker_pays
        else:
            del owed[knocker]
    return owed


def winners(rules: Rules, ending: Ending, scores: Mapping[int, float]) -> tuple[int, ...]:
    """The seats that win the hand, in a game that counts wins."""
    if rules.goal != "highest-wins" or is_drawn(rules, ending):
        return ()
    highest = max(scores.values())
    return tuple(seat for seat, points in scores.items() if points == highest)


def puts_out(rules: Rules, chips: int, owed: int) -> bool:
    """Whether owing `owed` is the end of a seat that has `chips`."""
    match rules.out_when:
        case "losing-with-none":
            return owed > 0 and chips == 0
        case "unable-to-pay":
            return owed > chips
        case "none-left":
            return owed >= chips
