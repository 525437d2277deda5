"""The tally of an evening: who won how many games, and who pays whom."""

import json
import re
from collections import Counter
from decimal import Decimal

import pytest

from client.bots import normal
from client.review.tally import Tally, tally
from client.session.session import Player
from client.storage.summary import Summary
from client.ui.words.evening import tell_tally
from protocol.fair.entries import Entrant
from protocol.game.rules import Rules
from protocol.wire import messages
from tests.client.review.commands import printed
from tests.client.ui.viewer import Viewer
from tests.protocol.fair.games import check
from tests.simulation import World

STAKE = Rules(chips=2, stake="0.25", out_when="none-left")


def game_won_by(winner, verdict="fair", bens_key=b"b"):
    """Sum up a game between Ann in seat 0 and Ben in seat 1, whose loser owes 0.75."""
    loser = 1 - winner
    return Summary(
        game=b"",
        number=None,
        time=0,
        seats=[Entrant("Ann", b"a", False), Entrant("Ben", bens_key, False)],
        length=0,
        ending="finished",
        winner=winner,
        debts={loser: "0.75"},
        verdict=verdict,
        seal="",
        dropped=False,
        deck_was_open=False,
    )


def test_debts_are_netted_and_a_broken_games_money_is_left_out():
    ann, ben = 0, 1
    sums = tally(
        [
            game_won_by(ann),
            game_won_by(ben),
            game_won_by(ann, "unproven"),
            game_won_by(ann, "broken"),
            game_won_by(ann, bens_key=b"new key"),
        ]
    )
    assert sums.payments == [("Ben", "Ann", Decimal("1.50"))]
    assert sums.wins == [("Ann", 4), ("Ben", 1)]
    assert sums.doubted == [(3, "unproven"), (4, "broken")]


def test_the_first_games_end_already_has_the_tally():
    ann = Viewer.hosting(2, rules=STAKE).go_to("end")
    assert re.search(r"(?s)Wins after 1 game.*(Ann pays Ben|Ben pays Ann) 0\.\d\d\.", ann.text())


def test_the_lobbys_tally_says_who_is_who_after_a_rename():
    ann = Viewer.hosting(3, rules=STAKE).go_to("end").press("r")
    for client, name in zip(ann.world.clients[1:], ("Zed", "Ben"), strict=True):
        client.ask(messages.Rename(name))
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
    view = controls.view()
    owing_in_standings = [row.heading for _, row in view.standings if "owes" in row.text]
    paying_in_tally = [line.split()[0] for line in view.evening if " pays " in line]
    assert owing_in_standings == paying_in_tally


@pytest.mark.parametrize(
    ("others", "the_rest"), [("BCDE", "B 0, C 0, D 0, E 0"), ("BCDEF", "5 players with none")]
)
def test_a_big_tables_tally_counts_those_with_no_win(others, the_rest):
    wins = [("Ann", 2)] + [(name, 0) for name in others]
    sums = Tally(games=2, wins=wins, payments=[], doubted=[], missed=0)
    assert list(tell_tally(sums)) == [f"Wins after 2 games: Ann 2, {the_rest}."]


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
        on_screen = controls[number].view().evening
        assert on_screen == printed(capsys, "tally", "--plain", *paths).splitlines()

    first, _, _, last = paths
    assert json.loads(printed(capsys, "tally", "--json", first, last))["missed"] == 2
    assert "leave out at least 3 games" in printed(capsys, "tally", last)
