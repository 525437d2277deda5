"""Which format a record has, and telling a newer record from a damaged one."""

import contextlib
import itertools
import re

import msgspec

from protocol.fair import claims
from protocol.fair.entries import Header, Owner, Page, Start
from protocol.fair.keys import is_signed
from protocol.fair.shuffle import sha256
from protocol.game.rules import SETTINGS, Rules
from protocol.support.errors import BadInput, Malformed
from protocol.support.packing import Bytes32, Deframer, unpack
from protocol.support.text import clean, listed, quoted

NEWEST = 2


class _AnyStart(msgspec.Struct):
    host_key: Bytes32
    rules: dict[str, object]


def first_line(number: int) -> bytes:
    return b"thirtyone record %d\n" % number


def format_of(header: Header, first: Page) -> int:
    rules = unpack(first.body, Start).rules
    return int(max(rules.format, header.rules.format if isinstance(header, Owner) else 1))


def names_a_default(body: bytes, rules: Rules) -> bool:
    """Whether a start writes out a later setting that it should have left out."""
    written = unpack(body, _AnyStart).rules
    return bool(written.keys() - rules.settings().keys())


def format_named(line: bytes, name: str) -> int:
    if not (found := re.fullmatch(rb"thirtyone record ([1-9][0-9]*)\n", line)):
        raise BadInput(f"{name} is not a Thirty-One record. `thirtyone games` lists yours.")
    if (number := int(found[1])) > NEWEST:
        raise BadInput(
            f"{name} is a record of format {number}, and this version reads "
            f"up to format {NEWEST}. Upgrade thirtyone to check it."
        )
    return number


def check_opening(data: bytes, number: int, name: str) -> None:
    """Refuse a file whose first two frames can't be judged here. Damage is left to the audit."""
    with contextlib.suppress(Malformed):
        frames = list(itertools.islice(Deframer().feed(data), 2))
        if len(frames) < 2:
            return
        first: Page = unpack(frames[1], Page)
        if number > 1 and (unknown := _unknown_rules(first)):
            raise BadInput(
                f"{name} is a game with a rule that this version does not know: "
                f"{listed(unknown[:3])}. Upgrade thirtyone to check it."
            )
        if format_of(unpack(frames[0], Header), first) != number:
            raise BadInput(f"{name} says that it has format {number}, but its game does not.")


def _unknown_rules(first: Page) -> list[str]:
    """Only if the host really signed them."""
    start, game = unpack(first.body, _AnyStart), sha256(first.body)
    unknown = [
        quoted(clean(f"{name} {value}"[:60]))
        for name, value in start.rules.items()
        if not (name in SETTINGS and SETTINGS[name].allows(value))
    ]
    signed = unknown and is_signed(start.host_key, claims.entry(game, 0, game), first.signature)
    return unknown if signed else []
