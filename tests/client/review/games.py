"""Makes up the summaries of games, for the tests of the tally."""

from client.storage.saved import TableFacts
from client.storage.summary import Summary
from protocol.fair.entries import Entrant


def game(winner, *losers, verdict="fair", table=b"table", same=(), **more):
    """A game in which each loser owes 0.75. "Sam#2" is another key with the name Sam."""
    seats = [
        Entrant(player.partition("#")[0], player.encode(), bot=player == "Bolt")
        for player in (winner, *losers)
    ]
    links = tuple((new.encode(), old.encode()) for new, old in same)
    fields = {
        "game": b"",
        "number": None,
        "time": 0,
        "seats": seats,
        "length": 0,
        "ending": "finished",
        "winner": 0,
        "debts": dict.fromkeys(range(1, len(seats)), "0.75"),
        "verdict": verdict,
        "seal": "",
        "dropped": False,
        "deck_was_open": False,
        "host_key": table,
        "cost": "0.75",
        "table": TableFacts(same_people=links),
    }
    return Summary(**fields | more)


def rows(sums):
    return [(row.label, row.games, row.wins, str(row.net)) for row in sums.standings]
