"""Whole games with faults in them. Set THIRTYONE_GAMES to play more than the usual few."""

import itertools
import os
import random

import pytest

from protocol.game.rules import Rules
from tests.host.troubles import CLIENT_FAULTS, HOST_FAULTS, TroubledWorld

GAMES = int(os.environ.get("THIRTYONE_GAMES", "30"))
SHORT = Rules(chips=1, out_when="none-left")
POINTS = {"commit", "reveal", "play", "discard", "ended"}


def strike(world, victim, fault, seconds):
    if victim == "host":
        world.suffer(fault, seconds)
    else:
        world.clients[victim].suffer(fault, seconds)


@pytest.mark.parametrize(
    ("victim", "fault"),
    [*((1, fault) for fault in CLIENT_FAULTS), *(("host", fault) for fault in HOST_FAULTS)],
)
def test_a_fault_at_any_step_of_a_game_costs_nothing(victim, fault):
    struck_at = set()
    for steps in itertools.count():
        world = TroubledWorld(seed=3, seats=2, rules=SHORT)
        for _ in range(steps):
            world.step()
        if world.done:
            break
        struck_at.add(world.point)
        strike(world, victim, fault, seconds=2)
        world.finish().check()
    assert struck_at == POINTS


@pytest.mark.parametrize("fault", HOST_FAULTS)
def test_a_host_that_dies_in_any_write_resumes_the_same_game(fault):
    for fuse in itertools.count():
        world = TroubledWorld(seed=3, seats=2, rules=SHORT)
        world.store.fuse, world.host_fault = fuse, fault
        world.finish().check()
        if world.store.fuse is not None:
            break
    assert fuse > 20


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_game_full_of_faults_ends_fairly_for_all_who_came_back_in_time(seed):
    dice = random.Random(seed)
    world = TroubledWorld(
        seed,
        seats=dice.randint(2, 4),
        rules=dice.choice([SHORT, SHORT, Rules(chips=1), Rules(goal="highest-wins", wins=1)]),
        pace=dice.choice([0, 0, 0.5]),
        turn_time=dice.choice([None, 30]),
        code="123456" if seed % 20 == 0 else None,
    )
    for _ in range(6):
        for _ in range(dice.randrange(dice.choice([4, 20, 40]))):
            world.step()
        kind = dice.random()
        if kind < 0.2:
            world.store.fuse, world.host_fault = dice.randrange(8), dice.choice(HOST_FAULTS)
        elif kind < 0.35:
            strike(world, "host", dice.choice(HOST_FAULTS), dice.uniform(0, 100))
        else:
            seconds = dice.uniform(70, 90) if dice.random() < 0.1 else dice.uniform(0, 8)
            victim = dice.randrange(1, len(world.clients))
            strike(world, victim, dice.choice(CLIENT_FAULTS), seconds)
    world.finish().check()
