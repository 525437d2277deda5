"""Two actions on offer never share a key.

The simulated evenings and the search with a hostile host check this too, in every view they reach.
"""

import pytest

from client.ui.building import build_view
from protocol.game.rules import Rules
from protocol.wire import messages as m
from protocol.wire.addresses import Address
from tests.client.ui.distinct_keys import assert_no_key_is_shared
from tests.client.ui.viewer import Viewer
from tests.host.tables import lobby
from tests.host.troubles import CLIENT_FAULTS, TroubledWorld


def test_a_guest_who_is_asked_and_then_loses_the_host_has_two_keys_for_two_things():
    world = lobby()
    ben = Viewer(world, world.clients[1])
    world.host.ask(m.SetRules(Rules(stake="5")))
    world.begin()
    ben.client.cut()
    ben.sitting.connection_state.address = Address("ann.invalid")
    ben.sitting.connection_state.trouble = "gone"

    assert "a agree" in ben.text()
    assert "l new address" in ben.text()
    ben.press("l")
    assert "Address:" in ben.text()
    assert ben.session.asked


class KeyChecker:
    """Checks a client's view after each of its events, even those that no screen would draw."""

    def __init__(self, client):
        self.session = client.session
        self.sitting = client.sit(last_rules=Rules(chips=2)).sitting
        self.sitting.connection_state.address = Address("ann.invalid")
        self.sitting.connection_state.trouble = "replaced"
        self.stages = set()
        client.controls.append(self)

    def hear(self, _):
        view = build_view(self.sitting)
        self.stages.add(view.stage)
        assert_no_key_is_shared(view)


@pytest.mark.parametrize("seed", range(4))
def test_no_key_is_shared_at_any_point_of_a_troubled_game_and_its_rematch(seed):
    world = TroubledWorld(seed, seats=3, rules=Rules(chips=1), pace=1.0, turn_time=5.0)
    checkers = [KeyChecker(client) for client in world.clients]
    faults_that_keep_the_program = [fault for fault in CLIENT_FAULTS if fault in ("reset", "cut")]
    while not world.done:
        if world.random.random() < 0.02:
            fault = world.random.choice(faults_that_keep_the_program)
            world.random.choice(world.clients[1:]).suffer(fault, world.random.choice([1, 20, 70]))
        for checker in checkers:
            if not checker.session.online:
                checker.hear(None)
        world.take_steps(1)
    world.host.ask(m.Rematch())
    assert checkers[0].stages >= {"shuffle", "play", "showdown", "lobby"}
