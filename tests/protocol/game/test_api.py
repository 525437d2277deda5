"""The rules as a program that imports `thirtyone_net` sees them."""

import doctest

import pytest

import thirtyone_net
from thirtyone_net import BadInput, Card, Rules, score


def test_the_packages_own_example_holds():
    results = doctest.testmod(thirtyone_net)
    assert results.attempted == 1
    assert results.failed == 0


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10h ", "10♥"])
def test_a_card_is_read_as_people_write_it(text):
    card = Card.parse(text)
    assert card.rank == "T"
    assert card.suit == "H"
    assert card.points == 10
    assert str(card) == "TH"


@pytest.mark.parametrize("text", ["", "A", "1H", "11H", "SA", "AX", "AS KS"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)


def test_cards_and_rules_are_values():
    assert len({Card.parse("AS"), Card.parse("as"), Card.parse("AH")}) == 2
    assert len({Rules.preset("standard"), Rules.preset("markers").changed({}), Rules()}) == 2


def test_house_rules_leave_their_preset_alone():
    assert Rules.preset("standard").changed({"chips": 5}).chips == 5
    with pytest.raises(AttributeError):
        Rules.preset("standard").chips = 5
    assert Rules.preset("standard").chips == 3


def test_any_iterable_of_three_cards_has_a_score():
    rules = Rules.preset("standard").changed({"three-of-a-kind": 30.5})
    assert score(map(Card.parse, ["3C", "3D", "3S"]), rules) == 30.5


@pytest.mark.parametrize("cards", ["", "AS KS", "AS KS QS JS"])
def test_more_or_fewer_cards_have_none(cards):
    with pytest.raises(BadInput, match="three cards"):
        score([Card.parse(code) for code in cards.split()], Rules.preset("standard"))


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"chips": 0}, "chips can't be 0. It is a whole number: 1 to 20."),
        ({"chips": "3"}, "chips can't be '3'. It is a whole number: 1 to 20."),
        ({"wins": True}, "wins can't be True. It is a whole number: 1 to 20."),
        ({"three_of_a_kind": 30.5}, "can't be 30.5. It is a string: off, 30 or 30.5."),
        ({"stake": 0.25}, "stake can't be 0.25. It is a string: an amount"),
    ],
)
def test_rules_that_are_built_directly_are_checked_too(setting, complaint):
    with pytest.raises(BadInput, match=complaint):
        Rules(**setting)
