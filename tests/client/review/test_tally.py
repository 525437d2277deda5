"""The tally of an evening: who won how many games, and who pays whom."""

import json
import re
from collections import Counter
from decimal import Decimal

import pytest

from client.bots import normal
from client.review.tally import tally
from client.session.session import Player
from client.ui.words.tally import money_table
from protocol.game.rules import Rules
from protocol.wire import messages
from tests.client.review.commands import printed
from tests.client.review.games import game, rows
from tests.client.ui.viewer import Viewer
from tests.protocol.fair.games import check
from tests.simulation import World

STAKE = Rules(chips=2, stake="0.25", out_when="none-left")


def test_debts_are_netted_and_a_broken_games_money_is_left_out():
    sums = tally(
        [
            game("Ann", "Ben"),
            game("Ben", "Ann"),
            game("Ann", "Ben", verdict="unproven"),
            game("Ann", "Ben", verdict="broken"),
            game("Ann", "Ben"),
        ]
    )
    assert sums.payments == [("Ben", "Ann", Decimal("1.50"))]
    assert rows(sums) == [("Ann", 5, 4, "1.50"), ("Ben", 5, 1, "-1.50")]
    assert sums.doubted == [(3, "unproven"), (4, "broken")]


def test_the_first_games_end_already_says_who_pays():
    ann = Viewer.hosting(2, rules=STAKE).go_to("end")
    payment = re.search(r"(Ann pays Ben|Ben pays Ann) 0\.\d\d\.", ann.text())[0]
    assert re.search(f"(?s)Tonight, after 1 game.*{payment}", ann.press("r").text())


def test_the_lobbys_tally_says_who_is_who_after_a_rename():
    ann = Viewer.hosting(3, rules=STAKE).go_to("end").press("r")
    for client, name in zip(ann.world.clients[1:], ("Zed", "Ben"), strict=True):
        client.ask(messages.Rename(name))
    assert ann.controls.view().evening[-2:] == [
        "The tally still lists Zed as Ben.",
        "The tally still lists Ben as Chloé.",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_among_friends_the_tallys_rows_agree_with_its_payments(seed):
    world = World(seed, seats=2, rules=STAKE)
    world.join(Player("Bolt", "bot", bot=normal.choose))
    controls = world.host.sit()
    world.play()
    view = controls.view()
    owing_in_rows = [row.name for row in view.tally.rows if "pays" in row.result]
    paying_in_tally = [line.split()[0] for line in view.tally.payments]
    assert owing_in_rows == paying_in_tally


@pytest.mark.parametrize(
    ("others", "listed", "notes"),
    [("BCDE", 5, []), ("BCDEF", 1, ["5 others have not won a game."])],
)
def test_a_big_tables_tally_counts_those_with_no_win_and_no_money(others, listed, notes):
    table = money_table(tally([game("Ann", *others, debts={})]), "Tonight")
    assert len(table.rows) == listed
    assert table.notes == notes


def play_four_eventful_games(world, ann, ben, chloe):
    """Ben sits out game 2, Chloé is called Cleo from game 3, and the host resumes in game 3."""
    commands_after_game = {1: [(ben, "out")], 2: [(ben, "join"), (chloe, "name Cleo")]}
    for number in (1, 2, 3, 4):
        world.begin(until=lambda: world.hub.table.match and world.ledger.phase == "play")
        if number == 3:
            world.resume_host()
            for client in world.clients:
                client.connect()
        world.finish().wait(11)
        for person, command in [(ann, "rematch"), *commands_after_game.get(number, [])]:
            person.perform(command)
            world.settle()


def add_up_by_hand(records):
    """Work out the wins and the payments from the records' reports, without using the tally."""
    wins = Counter()
    owed = Counter()
    for record in records:
        report = check(bytes(record.data)).to_json()
        names = [name.replace("Chloé", "Cleo") for name in report["names"]]
        winner = names[report["winner"]]
        wins[winner] += 1
        for seat, amount in report["debts"].items():
            loser = names[int(seat)]
            if "Bolt" not in (winner, loser):  # A bot neither pays nor collects.
                owed[loser, winner] += Decimal(amount)
                owed[winner, loser] -= Decimal(amount)
    payments = {(*pair, str(amount)) for pair, amount in owed.items() if amount > 0}
    return wins, payments


def save_records(client, folder):
    folder.mkdir()
    paths = []
    for number, record in enumerate(client.disk.records):
        path = folder / f"{number}.t31"
        path.write_bytes(record.data)
        paths.append(path)
    return paths


def test_four_games_with_a_sitting_out_a_rename_and_a_resume_add_up_alike_everywhere(
    tmp_path, capsys
):
    world = World(5, rules=STAKE, pace=1)
    world.join(Player("Bolt", "bot", bot=normal.choose))
    people = world.clients[:3]
    controls = [client.sit() for client in people]
    play_four_eventful_games(world, *controls)
    wins, payments = add_up_by_hand(world.host.disk.records)
    assert payments

    for number, client in enumerate(people):
        paths = save_records(client, tmp_path / f"person-{number}")
        assert len(paths) == 4
        sums = json.loads(printed(capsys, "tally", "--json", *paths))
        assert {tuple(payment.values()) for payment in sums["payments"]} == payments
        assert {row["name"]: row["wins"] for row in sums["players"] if row["wins"]} == wins
        assert sums["games"] == 4
        assert sums["missed"] == 0
        assert len(sums["players"]) == 4
        _, *on_screen = controls[number].view().evening
        _, *by_command = printed(capsys, "tally", "--plain", *paths).splitlines()
        assert on_screen == by_command

    first, _, _, last = paths
    assert json.loads(printed(capsys, "tally", "--json", first, last))["missed"] == 2
    assert "leave out 3 games" in printed(capsys, "tally", last)
