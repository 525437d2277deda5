"""A tally as a table, and as sentences for those who can't see one."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from client.review.tally import Payment, Standing, Tally
from client.ui.view import TallyRow, TallyTable
from client.ui.words.money import money
from protocol.support.text import called, cells, counted, listed

_MOST_IDLE_ROWS = 4
"""More people with no win and no money are counted and not listed, so the rest stay in sight."""
_MOST_GAMES_NAMED = 6


def money_table(tally: Tally, heading: str, more_notes: Sequence[str] = ()) -> TallyTable:
    """A tally of games, wins and money. `heading` says which games they are."""
    rows, left_out = _rows_worth_listing(tally.standings)
    no_money = "even" if tally.settle else ""
    return TallyTable(
        title=f"{heading}, after {counted(tally.games, 'game')}" if tally.games else heading,
        result_heading="money" if tally.settle else "",
        rows=[
            TallyRow(row.label, row.games, row.wins, _net(row.net) or no_money, row.you)
            for row in rows
        ],
        payments=[tell_payment(payment) for payment in tally.settle],
        notes=[*left_out, *_money_notes(tally), *_identity_notes(tally), *more_notes],
        games=tally.games,
    )


def season_table_of(tally: Tally) -> TallyTable:
    """A tally of games, wins and win rates. Money is settled each evening, so it has none."""
    rows = [
        TallyRow(row.label, row.games, row.wins, f"{row.wins / row.games:.0%}", row.you)
        for row in tally.standings
        if row.games
    ]
    notes = list(_identity_notes(tally))
    if tally.missed:
        notes.append(f"This leaves out {counted(tally.missed, 'game')} that you did not see end.")
    if broken := [number for number, verdict in tally.doubted if verdict == "broken"]:
        notes.append(f"{_name_games(broken)} failed the fairness check.")
    title = f"The season, after {counted(tally.games, 'game')}"
    return TallyTable(title, "win rate", rows, [], notes, tally.games)


def tell_payment(payment: Payment) -> str:
    return f"{called(payment.payer)} pays {called(payment.payee)} {money(payment.amount)}."


def tell_row(row: TallyRow) -> str:
    """A row's figures, such as "3 games, 1 win, pays 0.25"."""
    figures = [counted(row.games, "game"), counted(row.wins, "win")] if row.games else []
    if row.result:
        figures.append(row.result)
    return ", ".join(figures) or "even"


def as_sentences(table: TallyTable) -> Iterator[str]:
    if table.rows:
        yield f"{table.title}:"
    for row in table.rows:
        yield f"{_name_of(row)}: {tell_row(row)}."
    yield from table.payments
    yield from table.notes


def as_columns(table: TallyTable) -> list[str]:
    """The line of headings, and then a line for each row, with their columns lined up."""
    names = [_name_of(row) for row in table.rows]
    width = max(map(cells, names))
    lines = [f"{'':{width}}  games  wins  {table.result_heading}"]
    for name, row in zip(names, table.rows, strict=True):
        padding = " " * (width - cells(name))
        lines.append(f"{name}{padding}  {row.games:5}  {row.wins:4}  {row.result}")
    return [line.rstrip() for line in lines]


def _name_of(row: TallyRow) -> str:
    return f"{called(row.name)} (you)" if row.you else called(row.name)


def _net(net: Decimal) -> str:
    if not net:
        return ""
    return f"collects {money(net)}" if net > 0 else f"pays {money(-net)}"


def _rows_worth_listing(standings: list[Standing]) -> tuple[list[Standing], list[str]]:
    """The rows to show, and a sentence about the others."""
    shown = [row for row in standings if row.wins or row.net or row.you]
    others = len(standings) - len(shown)
    if others <= _MOST_IDLE_ROWS:
        return standings, []
    return shown, [f"{others} others have not won a game."]


def _money_notes(tally: Tally) -> Iterator[str]:
    if tally.played_for_money and not tally.settle:
        yield "Everyone is even, so nobody pays."
    for debt in tally.cancelled:
        how = "was removed from" if debt.had_played else "did not agree to, or was removed from,"
        yield (
            f"{called(debt.label)} {how} game {debt.game_number}, "
            f"and so does not pay its {money(debt.amount)}."
        )
    for label, game_number, amount in tally.unproven_debts:
        yield (
            f"{called(label)} owes {money(amount)} for game {game_number} because the host "
            "went on without them. There is only the host's word for why."
        )
    if unproven := [number for number, verdict in tally.doubted if verdict == "unproven"]:
        yield f"{_name_games(unproven)} could not be proven fair, which does not change the sums."
    for number, verdict in tally.doubted:
        if verdict == "broken":
            yield f"Game {number} failed the fairness check, so its money is left out."
    if tally.missed:
        games = counted(tally.missed, "game")
        yield (
            f"These sums leave out {games} whose end this computer did not see. "
            "Settle up by the tally of someone who saw them all."
        )


def _identity_notes(tally: Tally) -> Iterator[str]:
    for label in tally.same_by_hosts_word:
        yield (
            f"The host says that {called(label)} played on more than one phone or laptop. "
            "Their games and wins are added together, but not their money."
        )
    if names := [called(label) for label in tally.same_by_name]:
        yield f"A name that turns up at several tables is counted as one person: {listed(names)}."


def _name_games(numbers: list[int]) -> str:
    if len(numbers) > _MOST_GAMES_NAMED:
        return f"{len(numbers)} games"
    return f"Game {numbers[0]}" if len(numbers) == 1 else f"Games {listed(numbers)}"
