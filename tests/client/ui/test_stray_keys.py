"""Keys that were not meant as a move or an order do nothing."""

import random
import re

import pytest

from protocol.game.rules import Rules
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.host.tables import lobby

SENTENCES = [
    "risky, but ok",
    "next",
    "relax",
    "xD",
    "mad",
    "hm, d",
    "quick, take it",
    "please",
    "r u there",
    "ready to go",
    "are we all here",
    "lets go",
]


def burst(viewer, keys, *, table_answers=False):
    """Press keys so fast that the screen is not repainted between them."""
    for key in keys:
        viewer.screen.press(key)
        if table_answers:
            viewer.world.settle()
    viewer.world.settle()


def type_without_opening_the_chat(viewer, sentence):
    for key in (*sentence, "enter"):
        viewer.text()
        viewer.screen.press(key)
        viewer.world.wait(0.15)


@pytest.mark.parametrize("table_answers", [False, True])
@pytest.mark.parametrize("keys", ["d1", "dddd", "d4dt1ky", ["right", "enter", "enter", "1"]])
def test_a_burst_stops_at_its_first_move(on_turn, keys, table_answers):
    burst(on_turn, keys, table_answers=table_answers)
    assert on_turn.my_moves() == ["draw"]


@pytest.mark.parametrize("keys", ["ky", "risky", "ok then"])
def test_a_burst_never_confirms_its_own_knock(on_turn, keys):
    burst(on_turn, keys)
    assert on_turn.my_moves() == []


@pytest.mark.parametrize("seed", range(5))
def test_keys_mashed_from_before_the_turn_into_it_do_nothing(on_turn, seed):
    on_turn.press("d", "4")
    keys = random.Random(seed).choices(["d", "t", "k", "1", "2", "s"], k=60)
    for key in keys:
        on_turn.text()
        on_turn.screen.press(key)
        on_turn.world.wait(0.1)
    assert on_turn.my_turn()
    assert on_turn.my_moves() == ["draw", "discard"]
    assert on_turn.press("t").my_moves() == ["draw", "discard", "take"]


def test_a_pasted_text_makes_no_move(on_turn):
    on_turn.screen.paste("d1ky")
    on_turn.world.settle()
    assert on_turn.my_moves() == []


def test_what_is_typed_into_the_chat_is_no_move(on_turn):
    on_turn.press("c", *"did it!", "enter")
    assert 'Ann: "did it!"' in on_turn.text()
    assert on_turn.my_moves() == []


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_stray_sentence_makes_no_move(on_turn, sentence):
    type_without_opening_the_chat(on_turn, sentence)
    assert on_turn.my_moves() == []


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_hosts_stray_sentence_gives_no_order(sentence, in_a_game):
    world = lobby(rules=Rules(chips=5, stake="0.5"))
    host = Viewer(world, world.host, last_rules=Rules())
    if in_a_game:
        host.press("enter")
    events_before = len(world.clients[1].events)
    type_without_opening_the_chat(host, sentence)
    assert world.clients[1].events[events_before:] == []


def test_a_stray_word_is_answered_with_how_to_chat(on_turn):
    burst(on_turn, [*"well", "enter"])
    assert "To chat, press c first." in on_turn.text()


@pytest.mark.parametrize("line", ["k thanks", "take your time", "d'oh", "draw!", "help me", "s up"])
def test_only_a_whole_command_acts_in_plain_mode(line):
    viewer = Viewer.hosting().go_to("turn")
    before = viewer.session.ledger.position_hash
    assert re.search(r"\bsay\b", Typist(viewer.client).type(line))
    assert viewer.session.ledger.position_hash == before
