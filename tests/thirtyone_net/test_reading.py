"""`verify`, `replay`, `games` and `rules`, as they read to a player."""

import itertools
import json
import os
import re
import sys

import pytest

from client.ui.words.rules import how_to_play
from protocol.game.rules import SETTINGS, Rules
from protocol.wire import limits, messages
from tests.simulation import World
from thirtyone_net.cli import main


@pytest.fixture
def say(capsys):
    """Run a command, and return its exit code and its output."""

    def say(*args):
        code = main([*map(str, args), "--plain"])
        return code, "".join(capsys.readouterr())

    return say


@pytest.fixture
def save(home):
    numbers = itertools.count()

    def save(data):
        path = home / "records" / f"{next(numbers)}.t31"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    return save


@pytest.fixture(scope="module")
def game():
    return World(1).play()


def test_a_fair_game_says_so_first_and_what_that_does_not_show(game, say, save):
    code, text = say("verify", save(game.clients[1].record))
    assert code == 0
    assert re.match(
        r"Game of \d+ March.*Ann \(host\), Ben \(you\), Chloé\nSeal .*\n\nFAIR: all 8", text
    )
    assert "can't show that the host didn't look" in text


def test_a_dropped_connection_reads_as_unproven_and_accuses_nobody(say, save):
    world = World(1)
    world.begin(until=lambda: world.hub.table.match and world.ledger.story.number == 2)
    world.clients[1].cut()
    world.wait(2 * limits.AWAY_WAIT, until=lambda: world.ledger.story.number == 3)
    world.clients[1].connect()
    code, text = say("verify", save(world.finish().clients[1].record))
    assert code == 3
    assert re.search(r"UNPROVEN in part: \d+ of \d+ hands are proven fair, and nothing false", text)
    assert "hand 2: shuffled without you" in text
    assert re.search(r"stand-in made \d+ moves for Ben", text)
    assert not re.search("cheat|BROKEN", text)


def test_an_altered_file_blames_the_file(game, say, save):
    altered = bytearray(game.host.record)
    altered[altered.index(b"signature", len(altered) // 2) + 20] ^= 1
    code, text = say("verify", save(altered))
    assert code == 1
    assert "BROKEN: this file was changed or damaged" in text
    assert "signed by the host" not in text


def test_the_records_of_the_last_game_are_checked_together(game, say, save):
    for client in game.clients:
        save(client.record)
    assert "These 3 records tell one story" in say("verify")[1]
    (line,) = say("verify", "--json")[1].splitlines()
    assert [record["owner"] for record in json.loads(line)["records"]] == [0, 1, 2]


def test_games_that_share_a_host_key_are_pointed_out(say, save):
    world = World(2, rules=Rules().changed({"chips": 1})).play()
    first = save(world.host.record)
    assert world.host.ask(messages.Rematch()) is None
    second = save(world.play().host.record)
    assert "same host key but is of another game" in say("verify", first, second)[1]
    strangers = save(World(3, rules=Rules(chips=1)).play().host.record)
    printed = say("verify", "--json", first, second, strangers)[1]
    one, two, three = map(json.loads, printed.splitlines())
    assert [game["same_host_key"] for game in (one, two, three)] == [
        [two["game"]],
        [one["game"]],
        [],
    ]


def test_one_hands_proof_finds_the_owners_cards_in_the_deck(game, say, save):
    path = save(game.clients[1].record)
    code, text = say("verify", path, "--hand", 2)
    story = game.clients[1].report().stories[1]
    places, cards = re.search(r"Ben got cards (.*), (.. .. ..): the very cards", text).groups()
    assert code == 0
    assert cards.split() == [str(card) for card in story.told[1]]
    assert cards.split() == [str(story.deck[int(n) - 1]) for n in re.findall(r"\d+", places)]
    assert story.attempt.host_seed.hex() in text
    assert say("verify", path, "--hand", 99)[0] == 2


def test_replay_in_a_pipe_shows_every_card_of_every_revealed_hand(game, say, save):
    code, text = say("replay", save(game.host.record))
    assert code == 0
    assert re.findall(r"^Hand (\d+)\.", text, re.MULTILINE) == list("12345678")
    assert "drew," not in text
    assert re.search("Chloé is dealt .* of .* of .* of ", text)


def test_replay_never_shows_a_hand_that_is_not_revealed(say, save):
    world = World(1)
    ann = world.host.session
    world.begin(
        until=lambda: ann.ledger and ann.ledger.story.number == 3 and ann.ledger.story.steps
    )
    path = save(world.host.record)
    assert re.findall(r"^Hand (\d+)\.", say("replay", path)[1], re.MULTILINE) == ["1", "2"]
    assert say("replay", path, "--hand", 3)[0] == 2


def test_games_lists_each_game_once_with_its_winner_and_files(game, say, save):
    paths = [save(client.record) for client in game.clients]
    save(b"junk")
    text = say("games")[1]
    assert (
        text.count(f"Ann, Ben, Chloé   {game.ledger.names[game.ledger.game.winner]} won   fair")
        == 1
    )
    assert all(str(path) in text for path in paths)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_how_to_play_changes_with_every_value_of_every_setting(setting):
    base = Rules.preset("highest" if setting.only == "highest-wins" else "standard")
    values = setting.values or ("none", "0.25", "1")
    texts = {str(how_to_play(base.changed({setting.name: value}))) for value in values}
    assert len(texts) == len(values)


def test_the_wordiest_rules_fit_one_screen(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    flags = "--stake 0.25 --take-back forbidden --knock-minimum 21 --first-turn-knock forbidden"
    assert main(["rules", *flags.split()]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) < 80


def test_the_index_is_only_a_cache(game, say, save, home):
    path = save(game.host.record)
    listing, before = say("games")[1], path.stat()
    (home / "index").write_bytes(b"junk")
    assert say("games")[1] == listing
    altered = bytearray(game.host.record)
    altered[-100] ^= 1
    path.write_bytes(altered)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns + (sys.platform == "win32") * 10**9))
    assert ("broken" in say("games")[1], say("verify")[0]) == (True, 1)
