"""Remembers the name, the rules and the opponents that were last chosen on this computer."""

import contextlib
import functools
import getpass
import sys
from pathlib import Path

import msgspec

from protocol.game.rules import Rules
from protocol.support import files
from protocol.support.text import clean, fit_name

_FILE_NAME = "last.json"


class Remembered(msgspec.Struct, omit_defaults=True):
    """These are the choices that carry over from one run of the program to the next."""

    name: str | None = None
    rules: Rules | None = None
    tips: bool = True
    """Tips are shown until a first game is over, or until the player turns them off."""
    bots: int | None = None
    """With `level`, this is what the menu was last told. Older programs ignore both."""
    level: str | None = None
    declined_at: float = 0.0
    """When the player last said no to resuming a game against bots, in seconds since 1970."""


def recall() -> Remembered:
    """Return what is remembered, or the defaults if the file is missing or can't be read."""
    path = files.home() / _FILE_NAME
    try:
        return msgspec.json.decode(path.read_bytes(), type=Remembered)
    except (ValueError, msgspec.DecodeError):
        _warn_of_damage_once(path)
    except OSError:
        pass
    return Remembered()


@functools.cache
def _warn_of_damage_once(path: Path) -> None:
    warning = "is damaged or from a newer version, so your saved name and settings can't be used."
    print(clean(str(path)), warning, file=sys.stderr)


def remember(**changes: object) -> None:
    """Save new values for some fields of `Remembered`, and keep the other fields as they are."""
    before = recall()
    after = msgspec.structs.replace(before, **changes)
    if after != before:
        with contextlib.suppress(files.DiskProblem):  # A convenience, not worth stopping for.
            files.write_private(files.home() / _FILE_NAME, msgspec.json.encode(after))


def default_player_name() -> str:
    """Return the name that the player last used, or else their login name."""
    try:
        return fit_name(recall().name or getpass.getuser())
    except (OSError, KeyError, ImportError):  # `getuser` found no login name.
        return fit_name("")
