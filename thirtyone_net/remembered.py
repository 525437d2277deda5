"""The name and the rules that were last used on this computer."""

import contextlib
import getpass

import msgspec

from protocol import files
from protocol.game.rules import Rules
from protocol.text import fit_name


class Remembered(msgspec.Struct):
    name: str | None = None
    rules: Rules | None = None


def recall() -> Remembered:
    try:
        return msgspec.json.decode((files.home() / "last.json").read_bytes(), type=Remembered)
    except (OSError, ValueError, msgspec.DecodeError):
        return Remembered()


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
