"""The tally keeps each person themselves, and says where it takes that on trust."""

import random
from decimal import Decimal

import pytest

from client.review.tally import settle, tally
from client.ui.words.tally import money_table
from tests.client.review.games import game, rows


def notes(sums):
    return " ".join(money_table(sums, "").notes)


def test_two_people_who_sat_in_one_game_are_never_one_person():
    met = game("Sam#2", "Sam#1")
    sums = tally([game("Ann", "Sam#1"), game("Ann", "Sam#2"), met])
    assert len(sums.standings) == 3
    assert len({row.label for row in sums.standings}) == 3
    assert len(sums.payments) == 3


def test_not_even_the_hosts_word_makes_them_one():
    sums = tally([game("Sam#2", "Sam#1", same=[("Sam#2", "Sam#1")])])
    assert len(sums.standings) == 2


def test_an_equal_name_at_one_table_is_another_person():
    sums = tally([game("Ann", "Sam#1"), game("Sam#2", "Ann")])
    assert rows(sums) == [
        ("Ann", 2, 1, "0.00"),
        ("Sam", 1, 1, "0.75"),
        ("Sam (game 1)", 1, 0, "-0.75"),
    ]


def test_the_hosts_word_carries_games_and_wins_over_but_never_money():
    sums = tally([game("Sam#1", "Ann"), game("Ann", "Sam#2", same=[("Sam#2", "Sam#1")])])
    assert rows(sums) == [
        ("Sam", 2, 1, "-0.75"),
        ("Ann", 2, 1, "0.00"),
        ("Sam (earlier)", 0, 0, "0.75"),
    ]
    assert "The host says that Sam played on more than one phone or laptop" in notes(sums)


def test_equal_names_at_different_tables_are_one_person_and_the_tally_says_so():
    sums = tally([game("Ann#1", "Ben#1"), game("Ann#2", "Ben#2", table=b"another")])
    assert rows(sums) == [("Ann", 2, 2, "1.50"), ("Ben", 2, 0, "-1.50")]
    assert "counted as one person: Ann and Ben." in notes(sums)
    assert sums.missed == 0


def test_anyone_whose_debt_a_removal_cancelled_is_named():
    sums = tally([game("Ann", "Ben", "Cy", debts={2: "0.75"}, removed={1: True})])
    assert "Ben was removed from game 1, and so does not pay its 0.75." in notes(sums)


@pytest.mark.parametrize("seed", range(20))
def test_the_payments_settle_everyone_and_are_fewer_than_the_people(seed):
    dice = random.Random(seed)
    nets = {f"P{n}": Decimal(dice.randint(-8, 8)) / 4 for n in range(dice.randint(1, 9))}
    nets["last"] = -sum(nets.values())
    payments = settle(nets)
    assert len(payments) < len(nets)
    assert settle(dict(reversed(nets.items()))) == payments
    for payer, payee, amount in payments:
        assert amount > 0
        nets[payer] += amount
        nets[payee] -= amount
    assert set(nets.values()) == {0}


def test_debts_that_cancel_out_are_said_to():
    assert (
        notes(tally([game("Ann", "Ben"), game("Ben", "Ann")]))
        == "Everyone is even, so nobody pays."
    )
