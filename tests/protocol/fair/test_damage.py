"""A record that was altered is never fair, and never blamed on the host.

Each byte gets one of its bits flipped. With THIRTYONE_GAMES set, it gets all eight in turn.
"""

import functools
import os

import pytest
from msgspec.structs import replace

from protocol.fair import claims, entries
from protocol.fair.record import MAGIC
from protocol.support.errors import BadInput
from protocol.support.packing import frame
from tests.protocol.fair.games import SUDDEN_DEATH, Evening, check, items_of, knock, record_of

THOROUGH = "THIRTYONE_GAMES" in os.environ
OWNERS = ["winner", "player who went home when out", "watcher"]


@functools.cache
def short_records():
    evening = Evening(seats=2, bot=knock, rules=SUDDEN_DEATH).play()
    winner = evening.ledger.game.winner
    return {
        "winner": evening.clients[winner].record,
        "player who went home when out": without_the_end(evening.clients[1 - winner]),
        "watcher": evening.wanda.record,
    }


def without_the_end(client):
    """Return the record as it was one entry ago, before its heading said that it is complete."""
    header, *pages = items_of(client.record)
    claim = claims.owner(client.session.ledger.id, header.seat, header.rules, False)
    unfinished = replace(header, complete=False, signature=client.key.sign(claim))
    return record_of([unfinished, *pages[:-1]])


def outcome(record):
    """Return the verdict, or "no record", having asserted that the host is not blamed."""
    try:
        report = check(record)
    except BadInput:
        return "no record"
    assert report.to_json()["verdict"] == report.verdict
    assert all(finding.blames != "host" for finding in report.findings)
    return report.verdict


@pytest.mark.parametrize("owner", OWNERS)
def test_no_flipped_bit_leaves_a_record_fair(owner):
    record = short_records()[owner]
    assert outcome(record) == "fair"
    for at, byte in enumerate(record):
        bits = range(8) if THOROUGH else [(at + OWNERS.index(owner)) % 8]
        for bit in bits:
            flipped = record[:at] + bytes([byte ^ (1 << bit)]) + record[at + 1 :]
            allowed = ["no record"] if at < len(MAGIC) else ["broken", "unproven"]
            assert outcome(flipped) in allowed, (at, bit)


@pytest.mark.parametrize("owner", OWNERS)
def test_a_record_cut_anywhere_is_unproven(owner):
    record = short_records()[owner]
    for length in range(len(record)):
        assert outcome(record[:length]) == ("no record" if length < len(MAGIC) else "unproven")


def first_note(items):
    return next(page.note for page in items[1:] if page.note)


def conflict_with(page, index):
    return entries.Conflict(index, page.body, page.signature)


# Each edit is a change to a record's items, and a part of the cause that it must be given.
# `items[0]` is the heading, so entry n is `items[n + 1]`.
EDITS = {
    "drops a page": (lambda items: items[:4] + items[5:], "step 3 of the game is not as the host"),
    "repeats a page": (
        lambda items: items[:4] + items[3:],
        "step 3 of the game is not as the host",
    ),
    "swaps two pages": (
        lambda items: [*items[:3], items[4], items[3], *items[5:]],
        "step 2 of the game is not as the host",
    ),
    "drops the heading": (lambda items: items[1:], "does not start with a heading"),
    "drops the first entry": (
        lambda items: items[:1] + items[2:],
        "the start of the game can't be read",
    ),
    "adds a heading": (lambda items: [*items, items[0]], "a second heading"),
    "disowns the record": (
        lambda items: [entries.Onlooker(), *items[1:]],
        "the cards saved with step 3",
    ),
    "claims another seat": (
        lambda items: [replace(items[0], seat=1 - items[0].seat), *items[1:]],
        "heading is not as the player who saved it wrote it",
    ),
    "claims a seat that there is not": (
        lambda items: [replace(items[0], seat=9), *items[1:]],
        "heading is not as the player who saved it wrote it",
    ),
    "moves a note to the first entry": (
        lambda items: [items[0], replace(items[1], note=first_note(items)), *items[2:]],
        "the start of the game is not as the host wrote it",
    ),
    "moves a note to a later entry": (
        lambda items: [*items[:-1], replace(items[-1], note=first_note(items))],
        "the cards saved with step",
    ),
    "sets an entry against itself": (
        lambda items: [*items, conflict_with(items[3], 2)],
        "but does not show it",
    ),
    "sets an entry against another": (
        lambda items: [*items, conflict_with(items[3], 1)],
        "but does not show it",
    ),
    "passes the next entry off as a conflict": (
        lambda items: [*items[:3], conflict_with(items[3], 2)],
        "but does not show it",
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_rearranging_what_the_host_signed_blames_the_file(edit):
    change, cause = EDITS[edit]
    items = items_of(short_records()["winner"])
    (found,) = check(record_of(change(items))).findings
    assert found.verdict == "broken"
    assert found.blames == "file"
    assert cause in found.cause


def test_another_seats_note_blames_the_file():
    winners_heading, *_ = items_of(short_records()["winner"])
    _, *losers_pages = items_of(short_records()["player who went home when out"])
    (found,) = check(record_of([winners_heading, *losers_pages])).findings
    assert found.verdict == "broken"
    assert found.blames == "file"


@pytest.mark.parametrize("tail", [b"\0", bytes(4), b"\xff" * 4, frame(entries.Onlooker())])
def test_nothing_can_be_appended_to_a_fair_record(tail):
    assert outcome(short_records()["watcher"] + tail) in ("broken", "unproven")
