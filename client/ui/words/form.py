"""One's own wins, knocks and luck, in words."""

import statistics
from collections.abc import Iterator, Sequence

from client.storage.summary import GameStats, Luck
from protocol.support.text import counted

_PLOTTED, _HALF_WIDTH, _PER_DEVIATION = 12, 15, 5


def tell_form(games: Sequence[tuple[int, GameStats]]) -> Iterator[str]:
    """Each game comes with its number. Indented lines are figures."""
    forms = [form for _, form in games]
    finished, won = sum(it.finished for it in forms), sum(it.won for it in forms)
    knocks, held = sum(it.knocks for it in forms), sum(it.knocks_held for it in forms)
    deals, draws = sum((it.deals for it in forms), Luck()), sum((it.draws for it in forms), Luck())
    hands = counted(sum(it.hands for it in forms), "hand")
    yield f"You won {won} of {counted(finished, 'finished game')}, and played {hands}."
    yield f"You knocked {counted(knocks, 'time')}: {held} paid off, and {knocks - held} did not."
    yield ""
    for what, luck in (("deal", deals), ("draw", draws)):
        if not luck.count:
            continue
        each = luck.gain / luck.count
        yield (
            f"Over {counted(luck.count, what)} you got {abs(each):.2f} points "
            f"{'more' if each >= 0 else 'less'} each than the odds gave. "
            f"That is luckier than {statistics.NormalDist().cdf(luck.z):.0%} of such runs."
        )
    yield ""
    yield f"  game  {'unlucky':<{_HALF_WIDTH}}|{'lucky':>{_HALF_WIDTH}}"
    for number, form in games[-_PLOTTED:]:
        yield _bar(str(number), form.deals + form.draws) + "  won" * form.won
    yield _bar("all", deals + draws)
    yield ""
    yield "This is only luck, and everyone has runs of it. Whether a game was fair is for `verify`."


def _bar(label: str, luck: Luck) -> str:
    length = min(_HALF_WIDTH, round(abs(luck.z) * _PER_DEVIATION))
    left, right = ("░" * length, "") if luck.z < 0 else ("", "░" * length)
    return f"  {label:>4}  {left:>{_HALF_WIDTH}}|{right:<{_HALF_WIDTH}}  {luck.z:+.1f}"
