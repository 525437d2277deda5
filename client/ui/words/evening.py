"""The evening's tally, in words."""

from collections.abc import Iterator

from client.review.tally import Tally, tally
from client.ui.sitting import Sitting
from client.ui.words.play import money
from protocol.support.text import called, counted, listed

_MOST_WINLESS = 4
"""More are counted and not named, so that a big table's payments stay in sight."""


def tell_tally(tally: Tally, *, chosen: bool = False) -> Iterator[str]:
    """`chosen` says that only some records were asked for."""
    wins = [f"{called(name)} {wins}" for name, wins in tally.wins]
    winless = sum(not wins for _, wins in tally.wins)
    if winless > _MOST_WINLESS:
        wins[-winless:] = [f"{winless} players with none"]
    if tally.games:
        yield f"Wins after {counted(tally.games, 'game')}: {', '.join(wins)}."
    for payer, payee, amount in tally.payments:
        yield f"{called(payer)} pays {called(payee)} {money(amount)}."
    for number, verdict in tally.doubted:
        yield f"Game {number} is {verdict}{', so its money is left out' * (verdict == 'broken')}."
    if tally.missed and chosen:
        yield f"These sums leave out at least {counted(tally.missed, 'game')} of the table."
    elif tally.missed:
        yield f"This computer missed {counted(tally.missed, 'game')}, or the end of one."


def tell_evening(sitting: Sitting) -> Iterator[str]:
    """Between games. After a first game against bots alone, its own result says it all."""
    details = sitting.session.details
    sums = tally(list(sitting.games.values()), details.games)
    if sums.games + sums.missed > (sitting.stage == "end" and sitting.setup.solo):
        yield from tell_tally(sums)
        played_as = {seat.key: seat.name for game in sitting.games.values() for seat in game.seats}
        for name, key in details.keys.items():
            if played_as.get(key, name) != name:
                yield f"In these sums {called(name)} is still {called(played_as[key])}."
    if details.again:
        yield f"{listed(map(called, details.again))} would play again."
