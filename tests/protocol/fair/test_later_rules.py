"""A game under rules that the first release lacks has a record of format 2."""

import hashlib
import io

import msgpack
import pytest

from protocol.fair import claims, story
from protocol.fair.keys import is_signed
from protocol.fair.record import Reader
from protocol.fair.report import verify
from protocol.fair.shuffle import derive, enc
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.rules import Rules
from protocol.support.errors import BadInput
from protocol.support.packing import pack
from tests.protocol.fair.games import FIXTURES
from tests.simulation import World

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
    """`verified(data)` saves the bytes as a file, and returns the report on it."""

    def verified(data):
        path = tmp_path / "game.t31"
        path.write_bytes(data)
        return verify(path)

    return verified


@pytest.mark.parametrize("name", KEPT)
def test_a_record_of_format_2_keeps_its_verdict(name):
    verdict, winner, seal = KEPT[name]
    report = verify(FIXTURES / name)
    assert report.verdict == verdict
    assert report.winner == winner
    assert report.seal == seal


def test_the_owners_signature_is_as_the_manual_says():
    header, first, *_ = Reader(io.BytesIO((FIXTURES / "all-later-rules.t31").read_bytes()))
    start = msgpack.unpackb(first.body)
    game = hashlib.sha256(first.body).digest()
    parts = []
    for name, value in sorted(start["rules"].items()):
        parts += [name, "" if value is None else value]
    claim = enc("thirtyone/2/owner", game, header.seat, 1, *parts)
    assert is_signed(start["seats"][header.seat]["key"], claim, header.signature)


def test_a_later_setting_is_left_out_while_it_has_its_default():
    rules = Rules().changed({"deck": "52", "ties": "EQUAL", "hands": "none"})
    # Joined at run time, so that the value is equal to the default but is another object.
    equal_to_the_default = "-".join(["empty", "stock"])
    for same in (rules, Rules(stand=equal_to_the_default)):
        assert len(msgpack.unpackb(pack(same))) == len(same.settings()) == 13
    assert World(1, rules=rules).play().host.record.startswith(b"thirtyone record 1\n")


@pytest.mark.parametrize("name", LATER)
def test_an_honest_game_under_a_later_rule_is_fair(verified, name):
    record = World(1, rules=Rules().changed({name: LATER[name]})).play().host.record
    report = verified(record).to_json()
    assert record.startswith(b"thirtyone record 2\n")
    assert report["verdict"] == "fair"
    assert report["rules"][name] == LATER[name]


# A host that never lets anyone stand leaves nothing false in a record.
@pytest.mark.parametrize("name", [name for name in LATER if name != "stand"])
def test_a_host_that_plays_the_default_instead_is_caught(verified, monkeypatch, name):
    def with_default_rules(real):
        return lambda self, _, *args: real(self, Rules(), *args)

    def report_on_a_game(seed):
        with monkeypatch.context() as patch:
            for kind in (Game, Hand):
                patch.setattr(kind, "__init__", with_default_rules(kind.__init__))
            patch.setattr(story, "derive", lambda key, seats, _: derive(key, seats))
            record = World(seed, rules=Rules().changed({name: LATER[name]})).play().host.record
        return verified(record)

    # A rule makes a difference only in some games, so several may be needed.
    reports = map(report_on_a_game, range(40))
    caught = next(report for report in reports if report.verdict != "fair")
    assert caught.verdict == "broken"
    assert caught.findings[-1].blames == "host"


@pytest.mark.parametrize("future", [{"jokers": 2}, {"deck": 36}])
def test_a_rule_from_the_future_asks_for_an_upgrade_unless_it_is_damage(verified, future):
    world = World(1, rules=Rules(deck=32)).play()
    start = msgpack.unpackb(world.hub.table.match.record.pages[0].body)
    body = msgpack.packb(start | {"rules": start["rules"] | future})
    game = hashlib.sha256(body).digest()

    def record(signature):
        page = {"type": "page", "body": body, "signature": signature, "note": None}
        data = b"thirtyone record 2\n"
        for item in ({"type": "onlooker"}, page):
            packed = msgpack.packb(item)
            data += len(packed).to_bytes(4) + packed
        return data

    with pytest.raises(BadInput, match=r"does not know.*Upgrade"):
        verified(record(world.key.sign(claims.entry(game, 0, game))))
    assert verified(record(bytes(64))).verdict == "broken"
