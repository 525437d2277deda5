"""The tally and one's own form, in words."""

import statistics
from collections.abc import Iterator, Sequence

from client.review.tally import Tally, tally
from client.storage.summary import Form, Luck
from client.ui.sitting import Sitting
from client.ui.words.play import money
from protocol.text import called, counted, listed

_PLOTTED, _HALF_WIDTH, _PER_DEVIATION = 12, 15, 5


def tell_tally(tally: Tally) -> Iterator[str]:
    wins = ", ".join(f"{called(name)} {wins}" for name, wins in tally.wins)
    if tally.games:
        yield f"Wins after {counted(tally.games, 'game')}: {wins}."
    for payer, payee, amount in tally.payments:
        yield f"{called(payer)} pays {called(payee)} {money(amount)}."
    for number, verdict in tally.doubted:
        yield f"Game {number} is {verdict}{', so its money is left out' * (verdict == 'broken')}."
    if tally.missed:
        yield f"This computer missed {counted(tally.missed, 'game')}, or the end of one."


def tell_evening(sitting: Sitting) -> Iterator[str]:
    """Between games. After a first game against bots alone, its own result says it all."""
    details = sitting.session.details
    sums = tally(list(sitting.games.values()), details.games)
    if sums.games + sums.missed > (sitting.stage == "end" and sitting.setup.solo):
        yield from tell_tally(sums)
    if details.again:
        yield f"{listed(map(called, details.again))} would play again."


def tell_form(games: Sequence[tuple[int, Form]]) -> Iterator[str]:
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
