"""A game night: the tally, what happens between games, and looking back."""

import contextlib
import json
import re
import threading
from collections import Counter
from concurrent.futures import CancelledError
from decimal import Decimal

import pytest

from client.bots import normal
from client.review.chapters import read_chapters
from client.review.tally import Tally, tally
from client.session.session import Player
from client.storage.summary import Summary
from client.ui.actions import looking_back
from client.ui.tips import tip
from client.ui.words.evening import tell_tally
from client.ui.words.play import tell_showdown
from client.ui.words.replay import Replay
from client.ui.words.rules import meaning
from client.ui.words.voice import Voice
from protocol.fair.entries import Entrant
from protocol.game.cards import Card
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import KNOCK
from protocol.game.rules import SETTINGS, Rules
from protocol.support.errors import Problem
from protocol.wire import messages as m
from tests.client.ui.layout import assert_sound
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.host.tables import lobby
from tests.processes import PATIENCE
from tests.protocol.fair.games import check, knock
from tests.simulation import World
from thirtyone_net.cli import main

STAKE = Rules(chips=2, stake="0.25", out_when="none-left")


def printed(capsys, *args):
    main(list(map(str, args)))
    return capsys.readouterr().out


def test_four_games_with_a_sitting_out_a_rename_and_a_resume_add_up_alike_everywhere(
    tmp_path, capsys
):
    world = World(5, rules=STAKE, pace=1)
    world.join(Player("Bolt", "bot", bot=normal.choose))
    ann, ben, chloe = controls = [client.sit() for client in world.clients[:3]]
    between = [[(ben, "out")], [(ben, "join"), (chloe, "name Cleo")], [], []]
    for number, commands in enumerate(between):
        world.begin(until=lambda: world.hub.table.match and world.ledger.phase == "play")
        if number == 2:
            world.resume_host()
            for client in world.clients:
                client.connect()
        world.finish().wait(11)
        for who, command in [(ann, "rematch"), *commands]:
            who.perform(command)
            world.settle()

    owed, wins = Counter(), Counter()
    for record in world.host.disk.records:
        report = check(bytes(record.data)).to_json()
        names = [name.replace("Chloé", "Cleo") for name in report["names"]]
        wins[winner := names[report["winner"]]] += 1
        for seat, amount in report["debts"].items():
            if "Bolt" not in (winner, names[int(seat)]):
                owed[names[int(seat)], winner] += Decimal(amount)
                owed[winner, names[int(seat)]] -= Decimal(amount)
    payments = {(*pair, f"{amount}") for pair, amount in owed.items() if amount > 0}
    assert payments
    for number, (client, seen) in enumerate(zip(world.clients, controls, strict=False)):
        paths = [tmp_path / f"{number}-{n}.t31" for n in range(4)]
        for path, record in zip(paths, client.disk.records, strict=True):
            path.write_bytes(record.data)
        sums = json.loads(printed(capsys, "tally", "--json", *paths))
        assert {tuple(it.values()) for it in sums["payments"]} == payments
        assert {it["name"]: it["wins"] for it in sums["players"] if it["wins"]} == wins
        assert (sums["games"], sums["missed"], len(sums["players"])) == (4, 0, 4)
        assert seen.view().evening == printed(capsys, "tally", "--plain", *paths).splitlines()
    assert json.loads(printed(capsys, "tally", "--json", paths[0], paths[3]))["missed"] == 2
    assert "leave out at least 3 games" in printed(capsys, "tally", paths[3])


def game(winner, verdict="fair", ben=b"b"):
    seats = [Entrant("Ann", b"a", False), Entrant("Ben", ben, False)]
    return Summary(
        b"", None, 0, seats, 0, "finished", winner, {1 - winner: "0.75"}, verdict, "", False, False
    )


def test_debts_are_netted_and_a_broken_games_money_is_left_out():
    sums = tally(
        [game(0), game(1), game(0, "unproven"), game(0, "broken"), game(0, ben=b"new key")]
    )
    assert sums.payments == [("Ben", "Ann", Decimal("1.50"))]
    assert (sums.wins, sums.doubted) == ([("Ann", 4), ("Ben", 1)], [(3, "unproven"), (4, "broken")])


def test_the_host_sees_who_would_play_again_and_need_not_wait_for_anyone():
    ann = Viewer.hosting(3, rules=Rules(chips=1)).go_to("end")
    ben = Viewer(ann.world, ann.world.clients[1]).press("a")
    assert ("Ben would play again." in ann.text(), "a again" in ben.text()) == (True, False)
    assert ann.press("r", "enter").session.in_play


def test_the_first_games_end_already_has_the_tally():
    ann = Viewer.hosting(2, rules=STAKE).go_to("end")
    assert re.search(r"(?s)Wins after 1 game.*(Ann pays Ben|Ben pays Ann) 0\.\d\d\.", ann.text())


def test_the_lobbys_tally_says_who_is_who_after_a_rename():
    ann = Viewer.hosting(3, rules=STAKE).go_to("end").press("r")
    for client, name in zip(ann.world.clients[1:], ("Zed", "Ben"), strict=True):
        client.ask(m.Rename(name))
    assert ann.controls.view().evening[-2:] == [
        "In these sums Zed is still Ben.",
        "In these sums Ben is still Chloé.",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_among_friends_the_standings_have_the_tallys_money(seed):
    world = World(seed, seats=2, rules=STAKE)
    world.join(Player("Bolt", "bot", bot=normal.choose))
    controls = world.host.sit()
    world.play()
    owing = [row.heading for _, row in controls.view().standings if "owes" in row.text]
    assert owing == [it.split()[0] for it in controls.view().evening if " pays " in it]


def test_a_name_must_be_free_and_is_kept_through_a_restart():
    world = lobby()
    ben = Typist(client := world.clients[1])
    assert "already called Ann" in ben.type("name Ann")
    assert "Ben is now called Benny." in ben.type("name Benny")
    client.restart()
    client.connect()
    world.settle()
    assert world.begin().ledger.names == ["Ann", "Chloé", "Benny"]


def test_the_host_sets_the_level_and_the_turn_time_in_the_lobby():
    world = lobby()
    ben = Typist(world.clients[1])
    Viewer(world, world.host).press("r", "up", "right", "up", "right", "enter")
    assert (world.hub.table.options.level, world.hub.table.options.turn_time) == ("hard", 10)
    assert re.search("(?s)A turn now has 10 s.*The bots are now hard", ben.type())
    assert "whole seconds" in Typist(world.host).type("time soon")


def test_what_a_host_of_the_first_release_cannot_do_is_not_offered(monkeypatch):
    monkeypatch.setattr(m, "EXTENSIONS", ())
    controls = lobby().clients[1].sit()
    assert not {"out", "name", "again"} & {action.id for action in controls.view().actions}
    with pytest.raises(Problem, match="whose program offers it"):
        controls.perform("name Benny")


@pytest.fixture
def rash(home):
    """A record of Ann's, who knocks on whatever she is dealt."""
    world = World(1, seats=1, bot=knock, rules=Rules(chips=5))
    world.join(Player("Bolt", "bot", bot=normal.choose))
    (path := home / "records" / "rash.t31").parent.mkdir(parents=True)
    path.write_bytes(world.play().host.record)
    return world, path


def test_the_replay_marks_only_a_persons_moves_that_matter_and_a_key_jumps_to_them(rash):
    world, path = rash
    replay = Replay(*read_chapters(path), spoken=False)
    marked = [c.story.steps[at - 1] for c in replay.chapters for at in replay.opinions(c)]
    assert marked and {step.seat for step in marked} == {0}
    world.host.disk.records[-1].path = path
    viewer = Viewer(world, world.host).press("v", "b")
    assert "The hard bot would rather" in viewer.text()
    assert "r rematch" in viewer.press("q").text()
    assert "FAIR" in viewer.press("e").text()


def test_the_table_goes_on_while_its_record_is_read_and_a_key_calls_that_off(rash, monkeypatch):
    world, path = rash
    world.host.disk.records[-1].path = path
    viewer, may_read = Viewer(world, world.host), threading.Event()
    monkeypatch.setattr(
        looking_back, "read_chapters", lambda it: may_read.wait(PATIENCE) and read_chapters(it)
    )
    viewer.text()
    viewer.screen.press("v")
    assert "Reading the record" in viewer.text()
    reading = viewer.screen.awaited
    assert viewer.press("r").sitting.in_lobby
    may_read.set()
    with contextlib.suppress(CancelledError):
        reading.result(PATIENCE)
    assert "Seated: 2" in viewer.text()


def test_plain_mode_tells_the_replay_and_the_proof_and_refuses_a_hand_that_is_not_there(rash):
    world, path = rash
    world.host.disk.records[-1].path = path
    ann = Typist(world.host)
    assert "The hard bot would rather" in ann.type("replay")
    assert "hand 2" in ann.type("proof 2")
    assert "no hand '99'" in ann.type("proof 99")


def test_games_are_numbered_for_verify_and_replay_and_stats_counts_them(rash, capsys):
    assert printed(capsys, "games").startswith("1. ")
    assert "FAIR" in printed(capsys, "verify", 1)
    assert "The hard bot would rather" in printed(capsys, "replay", 1)
    assert main(["verify", "2"]) == 2
    stories = check(rash[1].read_bytes()).stories
    knocked = [s for s in stories if any(it[:2] == (0, KNOCK) for it in s.steps)]
    stats = json.loads(printed(capsys, "stats", "--json"))
    assert (stats["games"], stats["hands"], stats["knocks"]) == (1, len(stories), len(knocked))
    assert stats["knocks_paid_off"] == sum(0 not in story.outcome.owed for story in knocked)
    assert "only luck" in printed(capsys, "stats")


def test_each_tip_comes_once_at_its_moment():
    viewer, off, seen = Viewer.hosting(2), [], []
    viewer = Viewer(viewer.world, viewer.client, tips_off=lambda: off.append(1))
    viewer.play_until(
        lambda: seen.append(viewer.controls.view().tip) or viewer.sitting.stage == "end"
    )
    topics = [re.search("suit|keep|knock|compared", tip)[0] for tip in dict.fromkeys(seen) if tip]
    assert (sorted(topics), topics[:2], off) == (
        ["compared", "keep", "knock", "suit"],
        ["suit", "keep"],
        [1],
    )


def test_a_newcomer_who_knocks_at_once_is_told_the_price():
    viewer = Viewer.hosting(2)
    viewer = Viewer(viewer.world, viewer.client, tips_off=lambda: None).go_to("turn")
    assert "one last turn. If you are lowest you pay 2." in viewer.press("k").text()


def test_the_tip_about_comparing_hands_is_not_spent_on_a_31():
    viewer = Viewer.hosting(2)
    viewer = Viewer(viewer.world, viewer.client, tips_off=lambda: None).go_to("showdown")
    viewer.sitting.tips.clear()
    viewer.sitting.hand.ending = "thirty-one"
    assert (tip(viewer.sitting), viewer.sitting.tips) == ("", {})


def test_a_showdown_explains_three_of_a_kind_and_has_nobody_pay_what_they_lack():
    cards = {
        seat: [*map(Card.parse, held.split())] for seat, held in enumerate(["2C 3D 5H", "4C 4D 4H"])
    }
    hand, game = Hand(Rules(), (0, 1), 1, Card.parse("9S"), cards), Game(Rules(), 2)
    hand.ending, hand.knocker, game.chips = "knock", 0, [1, 3]
    assert tell_showdown(game, hand, game.settle(hand), Voice(["Ann", "Ben"]))[1:] == [
        "Ann owes 2 chips for knocking with the lowest hand.",
        "Ben has 30 for three of a kind.",
        "Ann has only 1 to give.",
        "Ann plays on with no chips, on a last life.",
    ]


def test_alone_against_bots_a_showdown_waits():
    viewer = Viewer.hosting(2, alone=True).go_to("showdown")
    viewer.world.wait(600)
    assert viewer.sitting.stage == "showdown"


@pytest.mark.parametrize("seats", [2, 4, 7, 10])
def test_a_big_window_seats_everyone_round_a_table_and_a_knock_has_its_moment(seats):
    viewer = Viewer.hosting(seats).go_to("turn")
    text = assert_sound(viewer, 160, 50)
    assert len(re.findall(r"│(?:░░░| ?\w\w?[♣♦♥♠])│", text)) == 3 * (seats - 1)
    viewer.play_until(lambda: viewer.sitting.hand and viewer.sitting.hand.knocker is not None)
    assert re.search(r"★  \w+ knocks?!  ★", viewer.lines()[1])


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_the_editor_says_what_each_value_means(setting):
    values = setting.values or (None, "0.25")
    assert len({meaning(setting.name, value) for value in values}) == len(values)


def test_a_bare_command_offers_the_tables_found_and_prints_help_in_a_pipe(monkeypatch, capsys):
    from client.net.discovery import FoundTable
    from protocol.wire.addresses import Address
    from thirtyone_net.commands import menu

    async def find_tables(*_, **__):
        return [FoundTable(Address("192.0.2.7"), lobby().hub.offer())]

    assert "usage: thirtyone" in printed(capsys)
    answers = iter(["what", "5", "3"])
    monkeypatch.setattr(menu, "by_hand", lambda: True)
    monkeypatch.setattr(menu, "find_tables", find_tables)
    monkeypatch.setattr(menu, "ask", lambda _: next(answers))
    assert menu.choose() == ["join", "192.0.2.7"]
    assert re.search(
        "(?s)3. Join Ann's table at 192.0.2.7.*How to play Thirty-One", capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("others", "told"), [("BCDE", "B 0, C 0, D 0, E 0"), ("BCDEF", "5 players with none")]
)
def test_a_big_tables_tally_counts_those_with_no_win(others, told):
    sums = Tally(2, [("Ann", 2), *((name, 0) for name in others)], [], [], 0)
    assert list(tell_tally(sums)) == [f"Wins after 2 games: Ann 2, {told}."]
