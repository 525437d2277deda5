"""The current program and each released version play at each other's tables."""

import functools

import pytest

from tests.plain_play import HOST, play_by_typing, verified
from tests.processes import run
from tests.thirtyone_net.people import (
    HOST_FOR_ONE_GUEST,
    assert_all_succeed,
    await_turn,
    draw_on_next_turn,
    four_cards,
    take_turns,
)
from tests.thirtyone_net.releases import (
    CHECKOUT,
    FIRST_RELEASE,
    RELEASES,
    SECOND_RELEASE,
    Program,
    unpack_release,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    """Return a function that gives a release's folder, and unpacks each release only once."""

    @functools.cache
    def unpacked(commit):
        folder = tmp_path_factory.mktemp(commit)
        unpack_release(commit, folder)
        return folder

    return unpacked


@pytest.fixture
def old(commit, folder_of, tmp_path):
    """Give the release that the test names in its `commit` parameter."""
    return Program(folder_of(commit), tmp_path / "old-imports.log")


@pytest.fixture
def new(tmp_path):
    return Program(CHECKOUT, tmp_path / "new-imports.log")


@pytest.fixture(params=["old host", "old guest"])
def host_and_guest(request, old, new):
    """Run a test both ways round, giving it the host's program and the guest's."""
    if request.param == "old host":
        return old, new
    return new, old


def assert_fair_to_both_programs(home, old, new, *, games):
    records = sorted(home.glob("records/*.t31"))
    assert len(records) == games
    for program in (old, new):
        checked = run(home, "verify", "--json", *records, **program.env)
        assert checked.returncode == 0, checked.stdout + checked.stderr
    for record in records:
        assert verified(home, record)["verdict"] == "fair"


@pytest.mark.parametrize("commit", RELEASES)
def test_a_game_and_a_rematch_with_a_killed_guest_are_fair_to_both_programs(
    start, old, new, host_and_guest
):
    host, guest = host_and_guest
    ann = start("ann", *HOST, "--name", "Ann", "--chips", "1", "--bots", "1", **host.env)
    join = ("ben", "join", ann.address(), "--name", "Ben")
    ben = start(*join, **guest.env)
    ann.expect("Ben sat down")

    ann.type("start")
    with ann.in_background(play_by_typing):
        play_by_typing(ben)
    ann.type("rematch")
    ben.expect("^Seated")

    ann.type("start")
    with ann.in_background(play_by_typing):
        ben.expect(r"^Hand 1\.")
        ben.kill()
        ben = start(*join, **guest.env)
        play_by_typing(ben)
    ann.type("rematch")
    ben.expect("^Seated")

    ann.type("quit yes")
    assert_all_succeed(ann, ben)
    assert_fair_to_both_programs(ann.home, old, new, games=2)
    assert_fair_to_both_programs(ben.home, old, new, games=2)
    host.assert_really_ran("host")
    guest.assert_really_ran("join")


@pytest.mark.parametrize("commit", RELEASES)
def test_people_with_emoji_in_their_names_chat_play_and_get_their_seats_back(
    start, old, new, host_and_guest
):
    host, guest = host_and_guest
    ann = start("ann", *HOST, "--name", "Ann 👩🏽\u200d💻", "--chips", "1", **host.env)
    join = ("ben", "join", ann.address(), "--name", "Ben 🇮🇪")
    ben = start(*join, **guest.env)
    ann.expect("Ben IE sat down")
    ann.type("say 👍🏽 🇫🇷")
    ben.expect("Ann 👩💻.*👍 FR")

    ann.type("start")
    with ann.in_background(play_by_typing):
        ben.expect(r"^Hand 1\.")
        ben.kill()
        ben = start(*join, **guest.env)
        play_by_typing(ben)

    ann.type("quit yes")
    assert_all_succeed(ann, ben)
    for home in (ann.home, ben.home):
        assert_fair_to_both_programs(home, old, new, games=1)
    # An older program flattens its own player's name, and as a host flattens everyone's.
    hosts_name = "Ann 👩🏽\u200d💻" if host is new else "Ann 👩💻"
    assert verified(ben.home)["names"] == [hosts_name, "Ben IE"]


@pytest.mark.parametrize("commit", [SECOND_RELEASE])
def test_a_guest_changes_name_plays_with_a_short_deck_and_asks_to_play_again(
    start, old, new, host_and_guest
):
    host, guest = host_and_guest
    ann = start("ann", *HOST, "--name", "Ann", "--chips", "1", "--deck", "32", **host.env)
    ben = start("ben", "join", ann.address(), "--name", "Benjamin", **guest.env)
    ben.expect("^Seated")
    ben.type("name Ben")
    ann.expect("Benjamin is now called Ben")
    ben.expect("Benjamin is now called Ben")

    ann.type("start")
    with ann.in_background(play_by_typing):
        play_by_typing(ben)
    ben.type("again")
    ann.expect("Ben would play again")
    ben.expect("Ben would play again")

    ann.type("quit yes")
    assert_all_succeed(ann, ben)
    for home in (ann.home, ben.home):
        assert_fair_to_both_programs(home, old, new, games=1)
        assert verified(home)["names"] == ["Ann", "Ben"]
    host.assert_really_ran("host")
    guest.assert_really_ran("join")


@pytest.mark.parametrize("commit", [SECOND_RELEASE])
def test_a_host_killed_in_the_middle_of_a_turn_is_resumed_and_its_guest_plays_on(
    start, old, new, host_and_guest
):
    host, guest = host_and_guest
    ann = start("ann", *HOST_FOR_ONE_GUEST, **host.env)
    ben = start("ben", "join", ann.address(), "--name", "Ben", **guest.env)
    cards = draw_on_next_turn(ben)
    ann.kill()

    ann = start("ann", "host", "--resume", **host.env)
    ben.expect("Back at the table")
    assert four_cards(ben) == cards
    ben.type("discard 1")
    ben.expect("^You .*discarded")
    await_turn(ben)
    take_turns(ben, 1)

    ben.type("quit stay")
    assert_all_succeed(ben, ann)
    assert_fair_to_both_programs(ann.home, old, new, games=1)
    assert_fair_to_both_programs(ben.home, old, new, games=1)
    host.assert_really_ran("--resume")
    guest.assert_really_ran("join")


@pytest.mark.parametrize("commit", [FIRST_RELEASE])
def test_the_first_release_gives_itself_away_by_listing_no_seal_for_each_hand(home, old, new):
    record = CHECKOUT / "tests" / "fixtures" / "whole-game.t31"
    by_old = run(home, "verify", record, **old.env).stdout
    by_new = run(home, "verify", record, **new.env).stdout
    assert "FAIR" in by_old
    assert "The seal of each hand" not in by_old
    assert "The seal of each hand" in by_new


ONE_LIFE_AGAINST_A_BOT = (*HOST, "--no-seat", "--players", "2", "--bots", "1", "--lives", "1")


@pytest.mark.parametrize("commit", RELEASES)
def test_a_release_plays_scat(start, old, new):
    ann = start("ann", *ONE_LIFE_AGAINST_A_BOT, "--rules", "scat", **new.env)
    ben = start("ben", "join", ann.address(), "--bot", "normal", **old.env)
    assert ben.finish() == 0
    assert run(ben.home, "verify", **old.env).returncode == 0
    old.assert_really_ran("join")


@pytest.mark.parametrize(
    ("commit", "rule"),
    [
        (FIRST_RELEASE, "--deck=32"),
        (FIRST_RELEASE, "--no-peeking"),
        (SECOND_RELEASE, "--no-peeking"),
    ],
)
def test_a_release_is_told_to_upgrade_for_a_rule_that_it_lacks(start, home, old, new, rule):
    address = start("ann", *ONE_LIFE_AGAINST_A_BOT, rule, **new.env).address()
    refused = run(home, "join", address, **old.env)
    assert refused.returncode == 1
    assert "Upgrade thirtyone" in refused.stderr

    dev = start("dev", "join", address, "--bot", "hard", **new.env)
    assert dev.finish() == 0
    assert run(dev.home, "verify", **new.env).returncode == 0

    checked = run(home, "verify", *dev.home.glob("records/*.t31"), **old.env)
    assert checked.returncode == 2
    assert "Upgrade thirtyone" in checked.stderr
    old.assert_really_ran("join")


@pytest.mark.parametrize("commit", RELEASES)
def test_a_release_plays_at_a_named_table_before_and_after_a_break(start, old, new):
    ann = start("ann", *HOST, "--table", "Family", "--name", "Ann", "--chips", "1", **new.env)
    ben = start("ben", "join", ann.address(), "--name", "Ben", **old.env)
    ann.expect("Ben sat down")
    ann.type("start")
    with ann.in_background(play_by_typing):
        play_by_typing(ben)
    ann.type("quit break")
    assert ann.finish() == 0

    ann = start("ann", "host", "--resume", **new.env)
    ann.expect("Ben")
    ben.expect("^Seated")
    ann.type("start")
    with ann.in_background(play_by_typing):
        play_by_typing(ben)
    ann.type("quit yes")
    assert_all_succeed(ann, ben)
    assert_fair_to_both_programs(ben.home, old, new, games=2)
    old.assert_really_ran("join")
