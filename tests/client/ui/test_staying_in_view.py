"""What matters stays on the screen, or one key away, whatever else is going on."""

import re

import pytest

from protocol.wire import messages
from tests.client.ui.layout import scrolled_through
from tests.client.ui.viewer import Viewer


def test_a_lost_connection_shows_and_keeps_the_table_in_view(guest_on_turn):
    guest_on_turn.client.cut()
    assert "Reconnecting" in guest_on_turn.text()
    assert "stock" in guest_on_turn.text()


def test_the_turn_and_its_clock_stay_in_view_while_typing_and_running_out_is_told():
    viewer = Viewer.hosting(2, turn_time=8.0).go_to("turn").press("c", *"hm")
    other = Viewer(viewer.world, viewer.world.clients[1])
    for size in ((40, 12), (80, 24)):
        assert re.search(r"(?s)Your turn.*\(\d s\).*Say: hm", viewer.text(*size))
    viewer.world.wait(8)
    assert "Time ran out" in viewer.text()
    assert "Time ran out for Ann" in other.text()
    assert "Time ran out for Ben" not in viewer.text()


@pytest.mark.parametrize("key", "khq?1")
def test_a_turns_clock_stays_in_view_whatever_else_is_said(key):
    viewer = Viewer.hosting(2, turn_time=8.0).go_to("turn").press(key)
    for size in ((40, 12), (80, 24)):
        assert re.search(r"\(\d\s+s\)", viewer.text(*size))


def test_in_a_small_window_chat_stays_for_a_while_before_the_next_move_shows(on_turn):
    on_turn.world.clients[1].ask(messages.Say("still there?"))
    assert "still there?" in on_turn.press("d", "4").text(40, 12)
    on_turn.world.wait(6)
    assert "still there?" not in on_turn.text(40, 12)


def test_what_a_small_window_leaves_out_is_behind_one_key():
    viewer = Viewer.hosting(6, code="123456").go_to("turn")
    viewer.world.clients[1].ask(messages.Say("far too long " * 5 + "for one line"))
    assert re.search(r"(?s)3 more: m.*… +m ", viewer.text(40, 12))
    page = scrolled_through(viewer.press("m"), 40, 12)
    for name in viewer.session.ledger.names[1:]:
        assert name in page
    assert 'line"' in page
    assert "123 456" in page
