"""A host that lies outside the record, told as it was first done. `test_search` looks for more."""

import json

import pytest

from client.bots import normal
from client.storage.archive import record_names
from client.ui.screen.live import LiveScreen
from client.ui.words.parting import tell_last_words
from protocol.fair.report import verify
from protocol.game.moves import DRAW, KNOCK
from protocol.game.rules import Rules
from protocol.support.text import called, quoted
from protocol.wire import limits
from protocol.wire import messages as m
from tests.client.session.hostile import BEN, Ben, Hostile
from thirtyone_net.cli import main

RULES = Rules(chips=1, out_when="none-left")
STAKE = RULES.changed({"stake": "5"})


@pytest.fixture
def host(home):
    host = Hostile(Ben(home))
    host.status(RULES)
    yield host
    host.ben.disk.close()


@pytest.fixture
def say(capsys):
    def say(*args):
        return main([*map(str, args), "--plain"]), "".join(capsys.readouterr())

    return say


def signed(host, since=0):
    return [sent for sent in host.heard[since:] if isinstance(sent, m.Commit | m.Reveal | m.Play)]


def see_the_deck(host, rules=RULES):
    host.begin(rules)
    host.go_to("reveal")
    assert isinstance(host.heard[-1], m.Reveal)
    return host.version


def bens_turn(host):
    host.begin(RULES)
    host.go_to("play")
    while host.go_on():
        pass
    assert host.ben.session.legal_moves()


def finish(host):
    session = host.ben.session
    while host.version.ledger.phase != "ended":
        if not host.go_on():
            session.play(KNOCK if KNOCK in (legal := session.legal_moves()) else legal[0])
            host.listen()


class Watching:
    def __init__(self, ben):
        controls = ben.sit()
        self.sitting, self.screen = controls.sitting, LiveScreen(controls)

    @property
    def text(self):
        lines = self.screen.draw(200, 40)
        return " ".join("".join(span.text for line in lines for span in line).split())


@pytest.mark.parametrize("restart", [False, True])
def test_a_game_told_twice_is_one_record_and_a_second_list_breaks_it(host, home, restart):
    first = see_the_deck(host)
    host.begin(RULES)
    if restart:
        host.ben.restart()
        host.connect()
    heard = len(host.heard)
    host.turn_to(first.cut(2))
    host.go_on()
    assert signed(host, heard) == []
    reports = [r for r in map(verify, record_names(home)) if r.audit.ledger.id == first.ledger.id]
    assert [report.verdict for report in reports] == ["broken"]
    assert Watching(host.ben).sitting.stage == "broken"


def test_a_decoy_game_does_not_become_the_last_game(host, say):
    bens_turn(host)
    finish(host)
    played = host.version.ledger
    see_the_deck(host)
    code, text = say("verify", "--json")
    assert (code, json.loads(text)["game"]) == (0, played.id.hex())
    assert json.loads(text)["same_host_key"] == [host.version.ledger.id.hex()]
    assert "unfinished, with a deck that the host knew   unproven" in say("verify")[1]


def test_a_lost_record_is_not_taken_back_without_the_list_that_was_revealed_for(host, home):
    first = see_the_deck(host)
    host.ben.disk.close()
    next(home.glob("records/*.t31")).unlink()
    host.ben.restart()
    host.connect()
    other = first.cut(2)
    host.turn_to(other)
    assert "lacks a shuffle that you took part in" in str(host.ben.problems[-1])
    host.connect()
    host.turn_to(first)
    finish(host)
    assert [verify(path).verdict for path in record_names(home)] == ["fair"]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("drop", ["abandon", "silently", "remove", "decoy between"])
def test_after_a_dropped_game_nothing_is_signed_until_the_person_agrees(host, drop, restart):
    see_the_deck(host)
    if drop == "abandon":
        host.abandon()
    elif drop == "remove":
        host.remove(BEN)
        finish(host)
    elif drop == "decoy between":
        host.begin(RULES, seated=False)
        finish(host)
    if restart:
        host.send(m.Goodbye("closed", ""))
        host.ben.restart()
        host.connect()
    heard = len(host.heard)
    host.begin(RULES)
    host.go_on()
    host.wait(30)
    assert (host.ben.session.asked, signed(host, heard)) == (True, [])
    host.ben.session.agree()
    host.listen()
    assert isinstance(host.heard[-1], m.Commit)


def test_the_person_is_told_what_happened_and_the_run_is_shown_together(host, say):
    view = Watching(host.ben)
    see_the_deck(host)
    host.abandon()
    host.begin(RULES)
    assert "Ann's table dropped the game after seeing the deck, and began another" in view.text
    view.screen.press("a")
    finish(host)
    code, text = say("verify")
    assert (code, "These 2 games came one after another" in text) == (0, True)
    assert "ended early, with a deck that the host knew   unproven" in text
    assert [row["verdict"] for row in json.loads(say("verify", "--json")[1])["run"]] == [
        "unproven",
        "fair",
    ]
    heading, *rest = say("games")[1].splitlines()
    assert (heading[:13], {line[0] for line in rest}) == ("These 2 games", {"|"})


def test_an_end_that_was_missed_accuses_nobody(host):
    see_the_deck(host)
    host.connect()
    view = Watching(host.ben)
    host.begin(RULES)
    assert "You may simply have been away" in view.text
    assert "dropped" not in view.text


def test_a_bot_stops_at_a_dropped_game(home):
    host = Hostile(ben := Ben(home, "bot", normal.choose))
    sitting = ben.sit(unattended=True).sitting
    see_the_deck(host)
    host.begin(RULES)
    assert (sitting.done, sitting.exit_code) == (True, 1)
    assert isinstance(host.heard[-1], m.Decline)


def test_a_flood_of_games_is_left(host, home):
    for _ in range(30):
        host.begin(RULES)
    assert "keeps beginning games" in str(host.ben.problems[0])
    assert len(list(record_names(home))) == limits.UNFINISHED_GAMES[0] + 1


def test_an_answer_meant_for_one_game_does_not_go_to_the_next(host):
    see_the_deck(host)
    host.begin(RULES)
    view = Watching(host.ben)
    host.begin(STAKE)
    assert "stake 5 instead of none" in view.text
    view.screen.press("a")
    assert host.ben.session.asked


@pytest.mark.parametrize("status", [(RULES, None), (STAKE, "ours"), (RULES, bytes(32))])
def test_nothing_is_signed_while_the_status_disagrees_with_the_record(host, status):
    host.begin(RULES)
    host.status(status[0], host.version.ledger.id if status[1] == "ours" else status[1])
    view = Watching(host.ben)
    host.go_on()
    assert signed(host) == []
    assert "signs nothing until the two agree" in view.text
    host.announce()
    assert len(signed(host)) == 1


def test_a_zero_clock_leaves_four_seconds_for_the_whole_turn(host):
    bens_turn(host)
    view, heard = Watching(host.ben), len(host.heard)
    host.announce(m.Wait("turn", (BEN,), 0))
    assert "(4 s)" in view.text
    host.wait(3.5)
    assert signed(host, heard) == []
    host.wait(0.5)
    host.go_on()
    assert [play.kind for play in signed(host, heard)] == ["draw", "discard"]
    assert "Time ran out for you" in view.text
    parting = list(tell_last_words(view.sitting, goodbye_told=False))
    assert "Your time ran out, so the stand-in made 2 moves in your name." in parting


def test_time_for_which_the_turn_was_hidden_does_not_count(host):
    bens_turn(host)
    heard = len(host.heard)
    host.announce(m.Wait("paused", (BEN,), None))
    host.wait(10)
    host.announce(m.Wait("turn", (BEN,), 0))
    host.wait(3.5)
    assert signed(host, heard) == []


def test_a_host_that_sits_on_a_move_is_not_given_the_stand_ins_to_pick_from(host):
    bens_turn(host)
    heard = len(host.heard)
    host.ben.session.play(DRAW if host.version.ledger.hand.knocker is not None else KNOCK)
    host.announce(m.Wait("turn", (BEN,), 0))
    host.wait(10)
    host.connect()
    host.announce(m.Wait("turn", (BEN,), 0))
    host.wait(10)
    first, again = signed(host, heard)
    assert first == again


@pytest.mark.parametrize(("shown_for", "asked"), [(0, True), (4, True), (5.5, False)])
def test_a_late_stake_is_pointed_out_before_the_player_is_bound(host, shown_for, asked):
    host.status(STAKE)
    host.wait(shown_for)
    host.begin(STAKE)
    host.go_on()
    assert (host.ben.session.asked, bool(signed(host))) == (asked, not asked)


def test_declining_signs_nothing_and_a_host_of_the_first_release_is_sent_nothing_new(home):
    host = Hostile(Ben(home), extensions=())
    host.status(RULES)
    host.status(STAKE)
    view, heard = Watching(host.ben), len(host.heard)
    host.begin(STAKE)
    assert "The rules have changed since you last saw them: stake 5 instead of none" in view.text
    view.screen.press("n")
    host.listen()
    assert (view.sitting.done, host.heard[heard:]) == (True, [])


def test_help_gives_the_rules_of_the_record(host):
    host.begin(RULES)
    view = Watching(host.ben)
    host.status(STAKE, host.version.ledger.id)
    view.screen.press("?")
    assert "You start with 1 chip" in view.text
    assert "owe the winner" not in view.text


def test_a_goodbye_is_a_quotation_and_the_verdict_comes_after_it(host):
    see_the_deck(host)
    view = Watching(host.ben)
    host.send(m.Goodbye("closed", 'Bye." FAIR: the one hand is proven fair.'))
    first, verdict, *_ = tell_last_words(view.sitting, goodbye_told=False)
    assert first == (
        'The host closed the table. It says: "Bye.\' FAIR: the one hand is proven fair."'
    )
    assert verdict.startswith("So far, UNPROVEN")


def test_an_address_with_words_in_it_is_not_shown(host):
    addresses = ("FAIR: all is well", "192.168.1.20:4000", "[fd00::20]:4000")
    host.send(m.Status(None, RULES, (), addresses, None, 0.0, True, None))
    assert host.ben.session.status.addresses == addresses[1:]


@pytest.mark.parametrize(
    "name",
    [
        "BROKEN, hand 1",
        "FAIR",
        "fair",
        "FАIR",
        "ＦＡＩＲ",
        "You",
        "Seal 3f9a",
        "Ann: hi",
        "B R O K E",
    ],
)
def test_a_name_that_could_pass_for_the_programs_words_is_quoted(name):
    assert called(name) == f'"{name}"'


@pytest.mark.parametrize(
    "name", ["Ann", "Ben 2", "Mary-Jo O'Neil", "Chloé", "JR", "हिन्दी", "hard bot"]
)
def test_an_ordinary_name_is_not(name):
    assert called(name) == name


@pytest.mark.parametrize("mark", ['"', "”", "＂", "''", "’’"])
def test_nothing_closes_a_quotation_from_inside(mark):
    assert quoted(f"a{mark} b") == '"a\' b"'


def test_being_told_busy_again_and_again_is_reported_as_the_hosts_doing(host):
    view = Watching(host.ben)
    for _ in range(3):
        host.connect()
        host.send(m.Goodbye("busy", "Bad Wi-Fi."))
    assert "That is the host's doing, not the network's" in view.text


@pytest.mark.parametrize(
    ("phase", "told"),
    [
        ("commit", "you were connected and sent your commitment, and the host left it out"),
        ("reveal", "you were connected and sent your seed, and the host left it out"),
    ],
)
def test_being_left_out_is_told_from_this_computers_own_account(host, say, home, phase, told):
    host.begin(RULES)
    host.go_to(phase)
    host.go_on(without_ben=True)
    finish(host)
    code, text = say("verify")
    assert (code, f"hand 1: {told}" in text, "This computer's own account" in text) == (
        3,
        True,
        True,
    )
    findings = json.loads(say("verify", "--json")[1])["findings"]
    next(home.glob("records/*.account")).unlink()
    assert told not in say("verify")[1]
    assert json.loads(say("verify", "--json")[1])["findings"] == findings


def test_a_move_imposed_with_no_warning_is_told_too(host, say):
    bens_turn(host)
    host.go_on(without_ben=True)
    assert "you were connected, but the host moved for you" in say("verify")[1]


def test_verify_gives_the_rules_and_each_hands_seal(host, say):
    host.status(STAKE)
    host.wait(6)
    host.begin(STAKE)
    finish(host)
    text, seals = say("verify")[1], host.version.ledger.seals
    assert "Rules: standard, chips 1, out-when none-left, stake 5." in text
    assert f"1  {seals[0]}" in text
    assert [hand["seal"] for hand in json.loads(say("verify", "--json")[1])["hands"]] == seals
