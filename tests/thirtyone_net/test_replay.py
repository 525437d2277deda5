"""`thirtyone replay` prints a game's cards into a pipe, but only those that were revealed."""

import re

from tests.simulation import World
from thirtyone_net.commands import replay


def hand_numbers(text):
    return [int(number) for number in re.findall(r"^Hand (\d+)\.", text, re.MULTILINE)]


def test_replay_in_a_pipe_shows_every_card_of_every_revealed_hand(
    fair_game, thirtyone, save_record
):
    code, text = thirtyone("replay", save_record(fair_game.host.record))
    assert code == 0
    assert hand_numbers(text) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "drew," not in text
    assert re.search("Chloé is dealt .* of .* of .* of ", text)


def test_a_listener_gets_an_outline_and_then_only_the_hands_that_they_ask_for(
    fair_game, thirtyone, save_record, monkeypatch
):
    answers = iter(["three", "", "99", "Hand 8.", ""])
    monkeypatch.setattr(replay, "is_interactive", lambda: True)
    monkeypatch.setattr(replay, "ask", lambda _: next(answers))
    code, text = thirtyone("replay", save_record(fair_game.host.record))
    assert code == 0
    assert hand_numbers(text) == [*range(1, 9), 3, 4, 8]
    assert text.count("Chloé is dealt") <= 3
    assert "Choose a number from 1 to 8" in text


def test_replay_never_shows_a_hand_that_is_not_revealed(thirtyone, save_record):
    world = World(1)
    ann = world.host.session

    def third_hand_is_under_way():
        return ann.ledger and ann.ledger.story.number == 3 and ann.ledger.story.steps

    world.begin(until=third_hand_is_under_way)
    path = save_record(world.host.record)
    _, text = thirtyone("replay", path)
    assert hand_numbers(text) == [1, 2]
    code, _ = thirtyone("replay", path, "--hand", 3)
    assert code == 2
