"""Working out who is who across games.

One key is always one person. Two keys are taken for one person only on someone's word, and never
if they sat in the same game:

- At one table, whoever ran it may have said that a newcomer is an absent member on another device.
  That joins their games and wins. Their money stays apart, because a host could say it falsely.
- A person has a new key at each table, so across tables equal names are taken for one person.
"""

from collections.abc import Sequence

from msgspec import Struct, field

from client.storage.summary import Summary
from protocol.support.text import comparable


class Individual(Struct, eq=False):
    """One person or bot, with every key that is taken to be theirs."""

    name: str
    """The name that they last played under."""
    bot: bool
    keys: list[bytes]
    """Their keys, with the one that they last played with at the end."""
    tables: set[bytes]
    games: set[int] = field(default_factory=set)
    """The positions, in the list of games, of those that they sat in."""
    earlier_keys: set[bytes] = field(default_factory=set)
    """The keys that are theirs only by a host's word, and whose money is therefore kept apart."""
    matched_by_name: bool = False


def identify(games: Sequence[Summary]) -> list[Individual]:
    """Everyone who sat in these games, in the order in which they first did."""
    by_key = _one_for_each_key(games)
    links = dict.fromkeys(link for game in games for link in game.same_people)
    for new_key, old_key in links:
        _join_by_hosts_word(by_key, new_key, old_key)
    everyone: list[Individual] = []
    for individual in dict.fromkeys(by_key.values()):
        namesakes = [earlier for earlier in everyone if _may_be_one(earlier, individual)]
        if len(namesakes) == 1:
            _merge(namesakes[0], individual)
            namesakes[0].matched_by_name = not individual.bot
        else:
            everyone.append(individual)
    return everyone


def _one_for_each_key(games: Sequence[Summary]) -> dict[bytes, Individual]:
    by_key: dict[bytes, Individual] = {}
    for position, game in enumerate(games):
        for seat in game.seats:
            if seat.key not in by_key:
                by_key[seat.key] = Individual(seat.name, seat.bot, [seat.key], {game.host_key})
            by_key[seat.key].name = seat.name
            by_key[seat.key].games.add(position)
    return by_key


def _join_by_hosts_word(by_key: dict[bytes, Individual], new_key: bytes, old_key: bytes) -> None:
    new, old = by_key.get(new_key), by_key.get(old_key)
    if new is None and old:
        by_key[new_key] = old  # That key played no game here, but a later key may be linked to it.
    elif new and old and new is not old and _could_both_be(old, new):
        _merge(old, new)
        old.earlier_keys = set(old.keys[:-1])
        for key, individual in by_key.items():
            if individual is new:
                by_key[key] = old


def _could_both_be(one: Individual, other: Individual) -> bool:
    return one.bot == other.bot and one.games.isdisjoint(other.games)


def _may_be_one(one: Individual, other: Individual) -> bool:
    """Whether a name alone is reason enough. For bots it always is, as no money rests on it."""
    if comparable(one.name) != comparable(other.name) or not _could_both_be(one, other):
        return False
    return one.bot or one.tables.isdisjoint(other.tables)


def _merge(into: Individual, other: Individual) -> None:
    if max(other.games) > max(into.games):
        into.name = other.name
        into.keys = into.keys + other.keys
    else:
        into.keys = other.keys + into.keys
    into.tables |= other.tables
    into.games |= other.games
    into.earlier_keys |= other.earlier_keys
