"""The host takes a move only if it is legal, on time and signed by its own player."""

import pytest

from protocol.game.cards import DECK
from protocol.game.moves import DRAW, KNOCK, STAND, TAKE, Move
from protocol.wire import messages as m
from tests.host.tables import BEN, CHLOE, dealt, lobby, move, play_turns, signed, watcher, written


def refusal_of(client, request):
    """Send a request and return why the host said no, having checked that nothing came of it."""
    world = client.world
    entries_before = written(world)
    hand_before = repr(vars(world.ledger.hand))
    refusal = client.ask(request)
    assert written(world) == entries_before
    assert repr(vars(world.ledger.hand)) == hand_before
    assert client.session.settled
    return refusal


@pytest.mark.parametrize("made", [DRAW, TAKE, KNOCK])
def test_a_move_out_of_turn_is_refused(made):
    chloe = dealt().clients[CHLOE]
    assert refusal_of(chloe, signed(chloe, made)) == "It is not your turn."


@pytest.mark.parametrize(
    ("made", "reason"),
    [
        (STAND, "only stand after a knock, and when the stock is empty"),
        (Move("discard", DECK[0]), "before you discard"),
        (Move("draw", DECK[0]), "Only a discard names a card"),
    ],
)
def test_an_illegal_opening_is_refused_with_its_reason(made, reason):
    ben = dealt().clients[BEN]
    assert reason in refusal_of(ben, signed(ben, made))


def test_after_a_draw_only_a_held_card_can_be_discarded():
    world = dealt()
    ben = world.clients[BEN]
    move(world, DRAW)
    not_held = next(card for card in DECK if card not in ben.session.view().cards)
    assert "don't hold" in refusal_of(ben, signed(ben, Move("discard", not_held)))
    assert "which card" in refusal_of(ben, signed(ben, Move("discard")))
    assert "now discard" in refusal_of(ben, signed(ben, DRAW))


def test_a_move_sent_again_a_lap_later_is_harmless():
    world = dealt()
    ben = world.clients[BEN]
    draw = signed(ben, DRAW)
    assert ben.ask(draw) is None
    move(world)  # Ben discards.
    play_turns(world, 2)
    assert world.to_move is ben
    assert "too late" in refusal_of(ben, draw)


def test_a_move_needs_its_own_players_signature():
    _, ben, chloe = dealt().clients
    assert "nothing shows that it came from you" in refusal_of(ben, signed(chloe, DRAW))


def test_leaving_needs_the_leavers_signature():
    ben = dealt().clients[BEN]
    assert "you are still in it" in refusal_of(ben, m.Leave(None))
    assert "you are still in it" in refusal_of(ben, m.Leave(bytes(64)))


def test_a_watcher_can_neither_move_nor_leave():
    world = dealt()
    wyn = watcher(world)
    assert "not playing in this game" in refusal_of(wyn, signed(world.to_move, DRAW))
    assert "only watching" in refusal_of(wyn, m.Leave(None))


def test_there_are_no_moves_in_the_lobby():
    draw = m.Play(bytes(32), "draw", None, bytes(64))
    assert "not playing in this game" in lobby().host.ask(draw)
