"""Playing through plain mode. A person who has not moved yet holds a game still for a test."""

from client.storage.seats import saved_seats
from tests.processes import run

LONG_ENOUGH = ("--pace", 0, "--turn-time", 0, "--chips", 8)
"""Nobody is out before the few turns that a test takes, and nobody is hurried."""


def await_turn(person):
    return person.expect("^Type (draw|take|discard)")[1]


def four_cards(person):
    """What a person is offered after picking up."""
    return [person.expect(rf"^{place}: (.*)")[1] for place in range(1, 5)]


def take_turn(person):
    """Finish the turn that has been offered."""
    person.type("draw")
    person.type("1")
    person.expect("^You .*discarded")


def take_turns(person, count):
    """Play on, and stop with a turn on offer."""
    for _ in range(count):
        take_turn(person)
        await_turn(person)


def leave_it_to_the_bots(host):
    """With its input closed, a host gives up its seat and exits when the game ends."""
    host.popen.stdin.close()


def assert_all_end_fairly(*processes):
    for process in processes:
        assert process.finish() == 0, process.output
    for process in processes:
        checked = run(process.home, "verify")
        assert checked.returncode == 0, checked.stdout + checked.stderr


def secrets_in(home):
    """Any but a guest's key, which outlives its games, with no game left open."""
    seats = [path.name for path, ticket in saved_seats(home) if ticket.unfinished or ticket.seed]
    return seats + [path.name for path in (*home.glob("tables/*"), *home.rglob("*.new"))]
