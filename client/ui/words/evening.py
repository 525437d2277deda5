"""The standings at the table that a person is sitting at: tonight's, and the season's."""

from collections.abc import Iterator

from msgspec.structs import replace

from client.review.tally import Tally, tally
from client.storage.evenings import last_evening
from client.storage.summary import Summary
from client.ui.sitting import Sitting
from client.ui.view import TallyTable
from client.ui.words.tally import as_sentences, money_table, season_table_of, tell_payment, tell_row
from protocol.support.text import called, counted, listed


def evening_table(sitting: Sitting, *, in_full: bool = False) -> TallyTable | None:
    """Tonight's tally, once there is a game in it. `in_full` is for a person who has asked."""
    games = _games_tonight(sitting)
    sums = _add_up(sitting, games)
    result_says_it_all = len(games) == 1 and sitting.setup.solo and sitting.stage == "end"
    if not sums.games or (result_says_it_all and not in_full):
        return None
    table = money_table(sums, "Tonight", [*_changed_names(sitting, games), *_keen(sitting)])
    # The notes are about other people and about proof, and a game against bots has neither.
    return replace(table, notes=[]) if sitting.setup.solo else table


def season_table(sitting: Sitting) -> TallyTable | None:
    """The standings over all of a named table's evenings, once there has been more than one."""
    games = list(sitting.games.values())
    if not sitting.table_name or len(games) == len(_games_tonight(sitting)):
        return None
    sums = _add_up(sitting, games)
    return season_table_of(sums) if sums.games else None


def tell_evening(sitting: Sitting, *, in_full: bool = False) -> Iterator[str]:
    """Tonight's tally as sentences, and who would play again."""
    if table := evening_table(sitting, in_full=in_full):
        # After the first game, the rows would only repeat the result that has just been given.
        rows_are_known = sitting.stage == "end" and table.games == 1 and not in_full
        yield from [*table.payments, *table.notes] if rows_are_known else as_sentences(table)
        return
    if missed := _games_missed_tonight(sitting):
        yield f"You missed {counted(missed, 'game')} tonight, so your tally starts with the next."
    yield from _keen(sitting)


def tell_own_line(sitting: Sitting) -> Iterator[str]:
    """The person's own line of tonight's tally, and the payments that they have a part in."""
    sums = _add_up(sitting, _games_tonight(sitting))
    own_rows = [row for row in money_table(sums, "").rows if row.you]
    if not own_rows:
        return
    # The payments that follow give the money, with the names of the people to settle up with.
    row = replace(own_rows[0], result="") if own_rows[0].games else own_rows[0]
    yield f"Your evening: {tell_row(row)}."
    for payment in sums.settle:
        if own_rows[0].name in (payment.payer, payment.payee):
            yield tell_payment(payment)
    if sums.missed:
        yield f"That leaves out {counted(sums.missed, 'game')} that you did not see end."


def _games_tonight(sitting: Sitting) -> list[Summary]:
    """A table with no name lasts for one evening, however long its breaks are."""
    games = list(sitting.games.values())
    return last_evening(games, sitting.session.games.log.now()) if sitting.table_name else games


def _add_up(sitting: Sitting, games: list[Summary]) -> Tally:
    status = sitting.session.status
    return tally(games, status.games_begun if status else 0, [sitting.session.seat.key.public])


def _games_missed_tonight(sitting: Sitting) -> int:
    """How many games the table has begun tonight, for when none of them is in the tally."""
    status, games = sitting.session.status, _games_tonight(sitting)
    if games:
        return _add_up(sitting, games).missed
    return max(0, status.games_begun - status.first_of_evening + 1) if status else 0


def _keen(sitting: Sitting) -> Iterator[str]:
    if names := [called(person.name) for person in sitting.people if person.wants_another_game]:
        yield f"{listed(names)} would play again."


def _changed_names(sitting: Sitting, games: list[Summary]) -> Iterator[str]:
    played_as = {seat.key: seat.name for game in games for seat in game.seats}
    for person in sitting.people:
        old_name = played_as.get(person.key) if person.key else None
        if old_name is not None and old_name != person.name:
            yield f"The tally still lists {called(person.name)} as {called(old_name)}."
