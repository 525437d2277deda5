"""The name and the rules that were last used on this computer."""

import contextlib
import functools
import getpass
import sys
from pathlib import Path

import msgspec

from protocol.game.rules import Rules
from protocol.support import files
from protocol.support.text import clean, fit_name


class Remembered(msgspec.Struct, omit_defaults=True):
    name: str | None = None
    rules: Rules | None = None
    tips: bool = True
    """Until a first game is over, or they are turned off."""


def recall() -> Remembered:
    path = files.home() / "last.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=Remembered)
    except (ValueError, msgspec.DecodeError):
        _tell_of_damage(path)
    except OSError:
        pass
    return Remembered()


@functools.cache
def _tell_of_damage(path: Path) -> None:
    told = "is damaged or from a newer version, so the last name and rules are not known."
    print(clean(str(path)), told, file=sys.stderr)


def remember(**news: object) -> None:
    known = recall()
    if (changed := msgspec.structs.replace(known, **news)) != known:
        with contextlib.suppress(files.DiskProblem):  # A convenience, not worth stopping for.
            files.write_private(files.home() / "last.json", msgspec.json.encode(changed))


def usual_name() -> str:
    """The last name used, else the login name."""
    try:
        return fit_name(recall().name or getpass.getuser())
    except (OSError, KeyError, ImportError):
        return fit_name("")
