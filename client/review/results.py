"""Adds up a player's wins and winning streaks, for `thirtyone stats`."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from client.storage.summary import GameStats, Opponents


class Wins(NamedTuple):
    """This is how many games were finished against one kind of opponent, and how many were won."""

    finished: int
    won: int


class Streaks(NamedTuple):
    """A streak is a number of games won in a row. An unfinished game does not break it."""

    current: int
    longest: int


def wins_by_opponents(games: Collection[GameStats]) -> dict[Opponents, Wins]:
    """Count the games against every kind of opponent, even a kind that was never played."""
    wins = {}
    for opponents in get_args(Opponents):
        finished = [game for game in games if game.finished and game.opponents == opponents]
        wins[opponents] = Wins(len(finished), sum(game.won for game in finished))
    return wins


def streaks(games: Iterable[GameStats]) -> Streaks:
    """Find the streaks in games that are given oldest first."""
    current = longest = 0
    for game in games:
        if game.finished:
            current = current + 1 if game.won else 0
            longest = max(longest, current)
    return Streaks(current, longest)
