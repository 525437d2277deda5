"""Puts a player's wins, knocks and luck into words, for `thirtyone stats`."""

import statistics
from collections.abc import Iterator, Mapping

from client.storage.summary import GameStats, Luck
from protocol.support.text import counted

_GAMES_IN_CHART = 12
_LONGEST_BAR_CELLS = 15
_CELLS_PER_STANDARD_DEVIATION = 5


def tell_stats(games: Mapping[int, GameStats]) -> Iterator[str]:
    """Yield the lines that sum up `games`, which are keyed by their numbers, oldest first.

    Indented lines are a chart, and must not be wrapped.
    """
    won = sum(game.won for game in games.values())
    finished = counted(sum(game.finished for game in games.values()), "finished game")
    hands = counted(sum(game.hands for game in games.values()), "hand")
    yield f"You won {won} of {finished}, and played {hands}."

    knocks = sum(game.knocks for game in games.values())
    paid_off = sum(game.knocks_held for game in games.values())
    failed = knocks - paid_off
    yield f"You knocked {counted(knocks, 'time')}: {paid_off} paid off, and {failed} did not."
    yield ""

    deals = sum((game.deals for game in games.values()), Luck())
    draws = sum((game.draws for game in games.values()), Luck())
    if deals.count:
        yield _tell_luck(deals, "deal")
    if draws.count:
        yield _tell_luck(draws, "draw")
    yield ""
    yield from _luck_chart(games, overall=deals + draws)
    yield ""
    yield "This is only luck, and everyone has runs of it. Whether a game was fair is for `verify`."


def _tell_luck(luck: Luck, noun: str) -> str:
    average_gain = luck.gain / luck.count
    more_or_less = "more" if average_gain >= 0 else "less"
    percentile = statistics.NormalDist().cdf(luck.z)
    return (
        f"Over {counted(luck.count, noun)} you got {abs(average_gain):.2f} points "
        f"{more_or_less} each than the odds gave. "
        f"That is luckier than {percentile:.0%} of such runs."
    )


def _luck_chart(games: Mapping[int, GameStats], overall: Luck) -> Iterator[str]:
    """Yield a bar for each of the latest games, and then a bar for all games together."""
    yield _chart_row("game", "unlucky".ljust(_LONGEST_BAR_CELLS), "lucky".rjust(_LONGEST_BAR_CELLS))
    for number, game in list(games.items())[-_GAMES_IN_CHART:]:
        bar = _bar(str(number), game.deals + game.draws)
        yield f"{bar}  won" if game.won else bar
    yield _bar("all", overall)


def _bar(label: str, luck: Luck) -> str:
    """Draw bad luck to the left of the chart's middle line, and good luck to the right."""
    length = min(_LONGEST_BAR_CELLS, round(abs(luck.z) * _CELLS_PER_STANDARD_DEVIATION))
    bar = "░" * length
    row = _chart_row(label, bar, "") if luck.z < 0 else _chart_row(label, "", bar)
    return f"{row}  {luck.z:+.1f}"


def _chart_row(label: str, left: str, right: str) -> str:
    return f"  {label:>4}  {left:>{_LONGEST_BAR_CELLS}}|{right:<{_LONGEST_BAR_CELLS}}"
