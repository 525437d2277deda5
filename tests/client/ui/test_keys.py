"""What keys do, and above all what they don't."""

import random
import re

import pytest

from client.bots import normal
from client.session.session import Player
from client.ui.words.voice import symbols
from protocol.game.rules import Rules
from protocol.wire import messages
from tests.client.ui.layout import scrolled_through
from tests.client.ui.viewer import Viewer
from tests.host.tables import dealt, lobby
from tests.simulation import World


def my_moves(viewer):
    steps = viewer.world.ledger.story.steps
    return [step.move.kind for step in steps if step.seat == viewer.session.seat_number]


def burst(viewer, keys, *, table_answers=False):
    """Keys that arrive together, with no repaint between them."""
    for key in keys:
        viewer.screen.press(key)
        if table_answers:
            viewer.world.settle()
    viewer.world.settle()


@pytest.fixture
def on_turn():
    viewer = Viewer.hosting(2).go_to("turn")
    viewer.text()
    return viewer


def test_one_key_draws_and_another_discards_that_card(on_turn):
    first, second, third = on_turn.held
    drawn = on_turn.press("d").held[3]
    on_turn.press("2")
    assert on_turn.held == [first, drawn, third]
    assert on_turn.sitting.hand.discards[-1] == second


def test_arrows_and_enter_make_the_move_that_is_picked(on_turn):
    top = on_turn.sitting.hand.discards[-1]
    assert on_turn.press("right", "right", "enter").held[3] == top
    assert top not in on_turn.press("left", "enter").held


def test_enter_with_nothing_picked_makes_no_move(on_turn):
    assert "pick one" in on_turn.press("enter", "enter", "enter").text()
    assert my_moves(on_turn) == []


@pytest.mark.parametrize("table_answers", [False, True])
@pytest.mark.parametrize("keys", ["d1", "dddd", "d4dt1ky", ["right", "enter", "enter", "1"]])
def test_a_burst_stops_at_its_first_move(on_turn, keys, table_answers):
    burst(on_turn, keys, table_answers=table_answers)
    assert my_moves(on_turn) == ["draw"]


@pytest.mark.parametrize("second", ["k", "enter", "d", "n", "escape"])
def test_only_y_confirms_a_knock(on_turn, second):
    assert "Knock?" in on_turn.press("k").text()
    assert my_moves(on_turn.press(second)) == []
    assert my_moves(on_turn.press("k", "y")) == ["knock"]


@pytest.mark.parametrize("seed", range(5))
def test_keys_mashed_from_before_the_turn_into_it_do_nothing(on_turn, seed):
    on_turn.press("d", "4")
    keys = random.Random(seed).choices(["d", "t", "k", "1", "2", "s"], k=60)
    for key in keys:
        on_turn.text()
        on_turn.screen.press(key)
        on_turn.world.wait(0.1)
    assert on_turn.my_turn()
    assert my_moves(on_turn) == ["draw", "discard"]
    assert my_moves(on_turn.press("t"))[2:] == ["take"]


def test_a_pasted_text_makes_no_move(on_turn):
    on_turn.screen.paste("d1ky")
    on_turn.world.settle()
    assert my_moves(on_turn) == []


def test_a_move_that_is_not_on_offer_says_why():
    viewer = Viewer.hosting(2, rules=Rules().changed({"knock-minimum": 30})).go_to("turn")
    assert "k knock" not in viewer.text()
    assert "you need 30 or more to knock" in viewer.press("k").text()
    assert "Draw or take a card before you discard" in viewer.press("1").text()
    assert "It is not your turn" in viewer.press("d", "4", "d").text()


def test_a_hint_names_a_legal_move_and_a_reason(on_turn):
    assert "Hint: draw. 3♠ would not raise your 11." in on_turn.press("h").text()


def after_a_take(**options):
    viewer = Viewer.hosting(6, **options).go_to("turn")
    (taken,) = [card for cards in viewer.sitting.hand.shown.values() for card in cards]
    return viewer, symbols(taken)


def test_assists_remind_you_of_what_others_took():
    viewer, taken = after_a_take()
    assert f"holds {taken}" in viewer.text()


def test_without_assists_there_is_no_reminder_and_no_hint():
    viewer, taken = after_a_take(assists=False)
    assert "holds" not in viewer.text()
    assert f"took {taken}" not in viewer.text()
    assert "h hint" not in viewer.text()
    assert "without hints" in viewer.press("h").text()


def test_help_tells_the_rules_in_force():
    viewer = Viewer.hosting(rules=Rules.preset("highest"))
    assert "first to win 3 hands" in viewer.press("?").text()
    assert "first to win 3 hands" not in viewer.press("escape").text()


def test_what_is_typed_into_the_chat_is_no_move(on_turn):
    on_turn.press("c", *"did it!", "enter")
    assert 'Ann: "did it!"' in on_turn.text()
    assert my_moves(on_turn) == []


def test_the_host_adds_bots_removes_players_and_changes_rules_in_the_lobby():
    viewer = Viewer.hosting(3).press("b", "x", "down", "enter", "y")
    assert [person.name for person in viewer.session.status.people] == ["Ann", "Ben", "Bolt"]
    viewer.press("r", "right", "down", "down", "right", *["down"] * 3, "right")
    assert "can't be 'lots'" in viewer.press(*"lots", "enter").text()
    viewer.screen.line.reset()
    viewer.press(*"0,25", "enter", "enter")
    assert viewer.world.hub.table.options.rules == Rules.preset("markers").changed(
        {"chips": 4, "stake": "0.25"}
    )
    assert "Rules: markers, chips 4, stake 0.25" in viewer.text()


def test_the_last_rules_are_offered_again():
    world = World(seats=1, bot=None)
    viewer = Viewer(world, world.host, last_rules=Rules.preset("highest"))
    assert "l last rules" in viewer.text()
    assert "Rules: highest" in viewer.press("l", "y").text()


def test_a_rematch_goes_back_to_the_lobby_and_seats_the_late_arrival():
    viewer = Viewer.hosting(2, rules=Rules().changed({"chips": 1})).go_to("turn")
    late = Viewer(viewer.world, viewer.world.join(Player("Zoe")))
    assert "You are watching, and play in the next game" in late.text()
    assert "┃" not in late.text()
    viewer.go_to("end").press("r")
    assert "Seated: 3" in late.text()
    viewer.press("enter")
    assert late.session.seat_number == 2


@pytest.fixture
def guest():
    """Ben's screen on his turn, at a table of three."""
    world = World(1, seats=1, pace=1.0)
    viewer = Viewer(world, world.join(Player("Ben")))
    world.join(Player("Chloé", bot=normal.choose))
    world.begin().wait(100, until=viewer.my_turn)
    return viewer


def test_a_guest_who_quits_can_wait_for_the_proof_so_that_the_record_is_whole(guest):
    guest.press("q", "w")
    assert not guest.sitting.done
    guest.world.wait(1000, until=lambda: guest.sitting.done)
    assert guest.client.report().verdict == "fair"


def test_a_guest_who_quits_at_once_has_left_before_the_program_ends(guest):
    assert not guest.press("q", "n").sitting.done
    assert guest.press("q", "y").sitting.done
    assert guest.world.ledger.game.departed == {1: "left"}


def test_a_lost_connection_shows_and_keeps_the_table_in_view(guest):
    guest.client.cut()
    assert "Reconnecting" in guest.text()
    assert "stock" in guest.text()


@pytest.mark.parametrize(
    ("key", "others_see"),
    [("p", "paused the game"), ("e", "ended the game early"), ("h", "Ann left the game")],
)
def test_the_others_are_told_how_the_host_quit(key, others_see):
    host = Viewer.hosting(3).go_to("turn")
    other = Viewer(host.world, host.world.clients[1])
    host.press("q", key)
    assert others_see in other.text()
    assert host.sitting.done == (key != "h")


def test_the_host_can_wait_longer_or_go_on_without_someone_who_is_away(on_turn):
    on_turn.world.clients[1].cut()
    assert "Waiting for Ben to come back. (59 s)" in on_turn.press("d", "4", "x", "escape").text()
    assert "(119 s)" in on_turn.press("w").text()
    on_turn.press("enter").world.wait(2)
    assert "Ben (stand-in) drew" in on_turn.text()


def test_one_key_skips_to_the_end_when_only_bots_are_in():
    viewer = Viewer.hosting(1)
    for name in ("Bolt", "Cog"):
        viewer.world.join(Player(name, "bot", bot=normal.choose))
    viewer.go_to("turn").press("q", "h")
    assert "f skip to the end" in viewer.text()
    assert viewer.press("f").sitting.stage == "end"


def test_a_host_who_stopped_playing_can_join_in_again_for_the_rematch():
    viewer = Viewer.hosting(3, rules=Rules(chips=1)).go_to("turn").press("q", "h")
    assert "j join in" in viewer.go_to("end").press("r").text()
    assert "j join in" not in viewer.press("j").text()
    assert viewer.press("enter").session.in_play


@pytest.mark.parametrize("keys", ["ky", "risky", "ok then"])
def test_a_burst_never_confirms_its_own_knock(on_turn, keys):
    burst(on_turn, keys)
    assert my_moves(on_turn) == []


SENTENCES = [
    *("risky, but ok", "next", "relax", "xD", "mad", "hm, d", "quick, take it", "please"),
    *("r u there", "ready to go", "are we all here", "lets go"),
]


def type_without_opening_the_chat(viewer, sentence):
    for key in (*sentence, "enter"):
        viewer.text()
        viewer.screen.press(key)
        viewer.world.wait(0.15)


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_stray_sentence_makes_no_move(on_turn, sentence):
    type_without_opening_the_chat(on_turn, sentence)
    assert my_moves(on_turn) == []


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_hosts_stray_sentence_gives_no_order(sentence, in_a_game):
    world = lobby(rules=Rules(chips=5, stake="0.5"))
    host = Viewer(world, world.host, last_rules=Rules())
    if in_a_game:
        host.press("enter")
    heard = len(world.clients[1].events)
    type_without_opening_the_chat(host, sentence)
    assert world.clients[1].events[heard:] == []


def test_a_stray_word_is_answered_with_how_to_chat(on_turn):
    burst(on_turn, [*"well", "enter"])
    assert "To chat, press c first." in on_turn.text()


def test_the_host_is_asked_before_playing_for_someone():
    world = dealt()
    host = Viewer(world, world.host).press("p")
    assert (world.to_move, "y play for Ben" in host.text()) == (world.clients[1], True)
    host.press("y")
    world.wait(4)
    assert world.to_move is world.clients[2]


def test_the_turn_and_its_clock_stay_in_view_while_typing_and_running_out_is_told():
    viewer = Viewer.hosting(2, turn_time=8.0).go_to("turn").press("c", *"hm")
    other = Viewer(viewer.world, viewer.world.clients[1])
    for size in ((40, 12), (80, 24)):
        assert re.search(r"(?s)Your turn.*\(\d s\).*Say: hm", viewer.text(*size))
    viewer.world.wait(8)
    assert "Time ran out for you" in viewer.text()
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
    assert all(text in page for text in (*viewer.session.ledger.names[1:], 'line"', "123 456"))
