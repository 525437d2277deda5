"""These functions work out a record's format, and tell a newer record from a damaged one.

Format 1 has the rules of the first release. Format 2 is the same but allows later settings. A game
is always written in the lowest format that can hold its rules.
"""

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

NEWEST_FORMAT = 2


class _LenientStart(msgspec.Struct):
    """This much of a first entry can be read even if its rules come from a later version."""

    host_key: Bytes32
    rules: dict[str, object]


def first_line(format_number: int) -> bytes:
    """Return the line with which a record file of this format begins."""
    return b"thirtyone record %d\n" % format_number


def read_first_line(line: bytes, file_name: str) -> int:
    """Return the format that a file's first line names. Raise `BadInput` if it can't be read."""
    match = re.fullmatch(rb"thirtyone record ([1-9][0-9]*)\n", line)
    if not match:
        raise BadInput(
            f"{file_name} is not a Thirty-One record. To list your games, run: thirtyone games"
        )
    format_number = int(match[1])
    if format_number > NEWEST_FORMAT:
        raise BadInput(
            f"{file_name} was saved by a newer version of thirtyone (it has format "
            f"{format_number}, and this one reads up to format {NEWEST_FORMAT}). "
            "Upgrade thirtyone to check it."
        )
    return format_number


def format_of(header: Header, first: Page) -> int:
    """Return the lowest format that holds both the game's rules and those in the header."""
    game_rules: Rules = unpack(first.body, Start).rules
    if isinstance(header, Owner):
        return max(game_rules.format, header.rules.format)
    return game_rules.format


def writes_out_a_default(body: bytes, rules: Rules) -> bool:
    """Whether a first entry writes out a later setting that it should have left out."""
    written = unpack(body, _LenientStart).rules
    return bool(written.keys() - rules.settings().keys())


def check_opening(data: bytes, format_number: int, file_name: str) -> None:
    """Raise `BadInput` if a file has unknown rules, or another format than its first line says.

    `data` is what follows the first line. Damage is left for the audit to find and report.
    """
    with contextlib.suppress(Malformed):
        frames = list(itertools.islice(Deframer().feed(data), 2))
        if len(frames) < 2:
            return
        packed_header, packed_first = frames
        first: Page = unpack(packed_first, Page)
        unknown = _unknown_rules(first) if format_number > 1 else []
        if unknown:
            raise BadInput(
                f"{file_name} is a game with a rule that this version does not know: "
                f"{listed(unknown[:3])}. Upgrade thirtyone to check it."
            )
        if format_of(unpack(packed_header, Header), first) != format_number:
            raise BadInput(
                f"{file_name} is damaged: it says that it has format {format_number}, "
                "but its game does not."
            )


def _unknown_rules(first: Page) -> list[str]:
    """Quote the rules that this version lacks. If the host did not sign them, they are damage."""
    start = unpack(first.body, _LenientStart)
    unknown = [
        quoted(clean(f"{name} {value}"[:60]))
        for name, value in start.rules.items()
        if not (name in SETTINGS and SETTINGS[name].allows(value))
    ]
    if not unknown:
        return []
    game_id = sha256(first.body)
    signed = is_signed(start.host_key, claims.entry(game_id, 0, game_id), first.signature)
    return unknown if signed else []
