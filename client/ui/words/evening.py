"""The evening's tally, in words."""

from collections.abc import Iterator

from client.review.tally import Tally, tally
from client.ui.sitting import Sitting
from client.ui.view import TallyRow, TallyTable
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
        consequence = ", so its money is left out" if verdict == "broken" else ""
        yield f"Game {number} is {verdict}{consequence}."
    if tally.missed and chosen:
        yield f"These sums leave out at least {counted(tally.missed, 'game')} of the table."
    elif tally.missed:
        yield f"This computer missed {counted(tally.missed, 'game')}, or the end of one."


def tell_evening(sitting: Sitting) -> Iterator[str]:
    """What is shown between games: the tally so far, and who would play again."""
    status = sitting.session.status
    sums = tally(list(sitting.games.values()), status.games_begun if status else 0)
    games = sums.games + sums.missed
    result_says_it_all = games == 1 and sitting.setup.solo and sitting.stage == "end"
    if games and not result_says_it_all:
        yield from tell_tally(sums)
        yield from _changed_names(sitting)
    if keen := [called(person.name) for person in sitting.people if person.wants_another_game]:
        yield f"{listed(keen)} would play again."


def _changed_names(sitting: Sitting) -> Iterator[str]:
    played_as = {seat.key: seat.name for game in sitting.games.values() for seat in game.seats}
    for person in sitting.people:
        old_name = played_as.get(person.key) if person.key else None
        if old_name is not None and old_name != person.name:
            yield f"In these sums {called(person.name)} is still {called(old_name)}."


def evening_table(sitting: Sitting) -> TallyTable | None:
    """The evening's tally as a table, once there is a game in it."""
    games = list(sitting.games.values())
    sums = tally(games)
    if not sums.games or (sums.games == 1 and sitting.setup.solo and sitting.stage == "end"):
        return None
    rows = []
    for name, wins in sums.wins:
        played = sum(any(seat.name == name for seat in game.seats) for game in games)
        net = sum(paid.amount for paid in sums.payments if paid.payee == name)
        net -= sum(paid.amount for paid in sums.payments if paid.payer == name)
        result = f"{'collects' if net > 0 else 'pays'} {abs(net)}" if net else ""
        rows.append(TallyRow(name, played, wins, result, you=name == sitting.session.name))
    _, *sentences = tell_evening(sitting)
    payments, notes = sentences[: len(sums.payments)], sentences[len(sums.payments) :]
    title = f"Tonight, after {counted(sums.games, 'game')}"
    return TallyTable(title, "money" if payments else "", rows, payments, notes)


def season_table(sitting: Sitting) -> TallyTable | None:
    """A table with no name has no season."""
    return None
