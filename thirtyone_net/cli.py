"""The `thirtyone` command: picks the subcommand, and is the one place that prints errors."""

import argparse
import contextlib
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from protocol.support.errors import BadInput, Problem
from protocol.support.spelling import did_you_mean, pick, spelling
from protocol.support.text import listed

COMMANDS = ("host", "join", "play", "verify", "replay", "games", "tally", "stats", "rules", "arena")
OWN_FAULT = 70
INTERRUPTED = 130

_EXAMPLES = """\
  thirtyone play                 play against bots
  thirtyone host                 open a table for your friends
  thirtyone join                 find a table on this network and sit down
  thirtyone verify               check that the last game was fair
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[0].upper()}{message[1:].rstrip('.')}. Try `{self.prog} --help`.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print("thirtyone", version("thirtyone"))
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:  # Closed by the caller, who wants no output.
        sys.stdout = io.StringIO()
    # Windows would give a pipe or a file its ANSI code page, which lacks most names.
    utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):  # A caller has read from it.
                stream.reconfigure(encoding="utf-8" if utf8 else None, errors="replace")
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Problem as problem:
        print(problem, file=sys.stderr)
        with contextlib.suppress(OSError):
            print(*(f"{line}\n" for line in problem.afterword), sep="", end="", flush=True)
        return problem.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Files and sockets word their own errors, so this is the output: closed early, or full.
        if error.errno not in (
            errno.EPIPE,
            errno.EINVAL,
        ):  # The second is a closed pipe on Windows.
            print(f"Can't go on: {error.strerror}. Check where the output goes.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python complains as it exits.
        return 1
    except Exception as error:
        if os.environ.get("THIRTYONE_DEBUG"):
            raise
        print(
            f"thirtyone stopped on an error of its own: {error!r}. "
            "Run it again with THIRTYONE_DEBUG=1 to see where, and please report it.",
            file=sys.stderr,
        )
        return OWN_FAULT
    return code


def _run(argv: list[str]) -> int:
    if not argv:
        from thirtyone_net.commands.menu import choose

        if (chosen := choose()) is not None:
            return _run(chosen) if chosen else 0
    if not argv or argv[0].startswith("-") or argv[0] == "help":
        parser = _parser("thirtyone", "Thirty-One, for friends on one network.", _EXAMPLES)
        listing = parser.add_subparsers(title="commands", metavar="COMMAND")
        for name in COMMANDS:
            about = importlib.import_module(f"thirtyone_net.commands.{name}").__doc__ or ""
            listing.add_parser(name, help=about.splitlines()[0])
        parser.parse_args([arg for arg in argv if arg.startswith("-")])
        parser.print_help()
        return 0
    name = pick(argv[0], COMMANDS, "a command")
    command = _load(name)
    parser = _parser(f"thirtyone {name}", command.__doc__, command.EXAMPLES)
    command.add_arguments(parser)
    code: int = command.run(parser.parse_intermixed_args(_respelled(argv[1:], parser)))
    return code


def _load(name: str) -> ModuleType:
    """Only the chosen command is imported, so that none pays for another's libraries."""
    gc.disable()  # Modules last for good, and looking through them for garbage slows the start.
    try:
        return importlib.import_module(f"thirtyone_net.commands.{name}")
    finally:
        gc.freeze()
        gc.enable()


def _respelled(argv: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """Flags in their one spelling. An unknown one gets the nearest match and the valid ones."""
    flags = [flag for action in parser._actions for flag in action.option_strings]
    known = [flag[2:] for flag in flags if flag.startswith("--")]
    end = argv.index("--") if "--" in argv else len(argv)
    for at, word in enumerate(argv[:end]):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            if spelling(name) not in known:
                guess = did_you_mean(name, known, prefix="--")
                valid = listed(f"--{flag}" for flag in known)
                raise BadInput(f"There is no flag {word[:40]!r}.{guess} The flags are {valid}.")
            argv[at] = f"--{spelling(name)}{equals}{value}"
    return argv


def _parser(prog: str, description: str | None, examples: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=prog,
        description=description,
        epilog=f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    return parser
