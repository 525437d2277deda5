"""Format 2: games under rules that the first release lacks."""

import hashlib
import io
from pathlib import Path

import msgpack
import pytest

from client.session.session import Player
from protocol.fair import claims, story
from protocol.fair.keys import is_signed
from protocol.fair.record import Reader
from protocol.fair.report import verify
from protocol.fair.shuffle import derive, enc
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.rules import NEWER_RULES, Rules
from protocol.support.errors import BadInput
from protocol.support.packing import pack
from protocol.wire import messages as m
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.simulation import World

FIXTURES = Path(__file__).parents[2] / "fixtures"
LATER = {
    "deck": 32,
    "knocker-pays-on-31": 2,
    "who-pays": "all-but-highest",
    "knocker-tie": "pays-alone",
    "ties": "highest-card",
    "opening-knock": "showdown",
    "hands": 2,
    "stand": "after-knock",
}
KEPT = {
    "all-later-rules.t31": ("fair", 0, "b099-ae2c-ca78-f08f-e7e5"),
    "pays-alone.t31": ("fair", 2, "8517-fe95-aefe-4644-e01b"),
}


@pytest.fixture
def verified(tmp_path):
    def verified(data):
        (path := tmp_path / "game.t31").write_bytes(data)
        return verify(path)

    return verified


@pytest.mark.parametrize("name", KEPT)
def test_a_record_of_format_2_keeps_its_verdict(name):
    report = verify(FIXTURES / name)
    assert (report.verdict, report.winner, report.seal) == KEPT[name]


def test_the_owners_signature_is_as_the_manual_says():
    header, first, *_ = Reader(io.BytesIO((FIXTURES / "all-later-rules.t31").read_bytes()))
    start, game = msgpack.unpackb(first.body), hashlib.sha256(first.body).digest()
    parts = [part for setting in sorted(start["rules"].items()) for part in setting]
    claim = enc("thirtyone/2/owner", game, header.seat, 1, *("" if p is None else p for p in parts))
    assert is_signed(start["seats"][header.seat]["key"], claim, header.signature)


def test_a_later_setting_is_left_out_while_it_has_its_default():
    rules = Rules().changed({"deck": "52", "ties": "EQUAL", "hands": "none"})
    for same in (rules, Rules(stand="-".join(["empty", "stock"]))):
        assert len(msgpack.unpackb(pack(same))) == len(same.settings()) == 13
    assert World(1, rules=rules).play().host.record.startswith(b"thirtyone record 1\n")


@pytest.mark.parametrize("name", LATER)
def test_an_honest_game_under_a_later_rule_is_fair(verified, name):
    record = World(1, rules=Rules().changed({name: LATER[name]})).play().host.record
    report = verified(record).to_json()
    assert record.startswith(b"thirtyone record 2\n")
    assert (report["verdict"], report["rules"][name]) == ("fair", LATER[name])


# A host that never lets anyone stand leaves nothing false in a record.
@pytest.mark.parametrize("name", [name for name in LATER if name != "stand"])
def test_a_host_that_plays_the_default_instead_is_caught(verified, monkeypatch, name):
    def with_default_rules(real):
        return lambda self, _, *args: real(self, Rules(), *args)

    def verdict(seed):
        with monkeypatch.context() as patch:
            for kind in (Game, Hand):
                patch.setattr(kind, "__init__", with_default_rules(kind.__init__))
            patch.setattr(story, "derive", lambda key, seats, _: derive(key, seats))
            record = World(seed, rules=Rules().changed({name: LATER[name]})).play().host.record
        return verified(record)

    caught = next(it for it in map(verdict, range(40)) if it.verdict != "fair")
    assert (caught.verdict, caught.findings[-1].blames) == ("broken", "host")


@pytest.mark.parametrize("future", [{"jokers": 2}, {"deck": 36}])
def test_a_rule_from_the_future_asks_for_an_upgrade_unless_it_is_damage(verified, future):
    world = World(1, rules=Rules(deck=32)).play()
    start = msgpack.unpackb(world.hub.table.match.record.pages[0].body)
    body = msgpack.packb(start | {"rules": start["rules"] | future})
    game = hashlib.sha256(body).digest()

    def record(signature):
        page = {"type": "page", "body": body, "signature": signature, "note": None}
        frames = map(msgpack.packb, ({"type": "onlooker"}, page))
        return b"thirtyone record 2\n" + b"".join(len(it).to_bytes(4) + it for it in frames)

    with pytest.raises(BadInput, match=r"does not know.*Upgrade"):
        verified(record(world.key.sign(claims.entry(game, 0, game))))
    assert verified(record(bytes(64))).verdict == "broken"


def test_the_host_is_told_who_cannot_play_a_rule(monkeypatch):
    world = World(1, seats=1, bot=None)
    monkeypatch.setattr(m, "EXTENSIONS", tuple(set(m.EXTENSIONS) - set(NEWER_RULES)))
    world.join(Player("Ben"))
    world.settle()
    ann = Typist(world.host)
    assert "Ben can't play deck 32" in ann.type("rules deck 32")
    assert "The rules are now: scat." in ann.type("rules blitz")


def test_the_editor_has_groups_and_the_lobby_only_what_differs():
    viewer = Viewer.hosting(rules=Rules(deck=32, hands=5))
    assert "Rules: standard, deck 32, hands 5 " in viewer.text()
    text = viewer.press("r").text(80, 40)
    assert text.index("Knocking") < text.index("opening-knock") < text.index("Paying")
