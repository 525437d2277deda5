"""The `thirtyone` command picks a subcommand, runs it, and is the one place that prints errors.

Each subcommand is a module in `thirtyone_net.commands`. The module's docstring and its `EXAMPLES`
are its help, `add_arguments(parser)` declares its flags, and `run(args)` returns its exit code.
"""

import argparse
import contextlib
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from protocol.support.emoji import flattened
from protocol.support.errors import BadInput, Problem
from protocol.support.spelling import did_you_mean, pick, spelling
from protocol.support.streams import terminal_columns, wrapped_for
from thirtyone_net.loading import load_module

COMMANDS = (
    "host",
    "join",
    "party",
    "play",
    "verify",
    "replay",
    "games",
    "tally",
    "stats",
    "tables",
    "rules",
    "arena",
)

EXIT_OUTPUT_FAILED = 1
EXIT_INTERNAL_ERROR = 70
EXIT_INTERRUPTED = 130

_CLOSED_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as EINVAL.
_STDOUT_DESCRIPTOR = 1
_HELP_MARGIN = 2

_EXAMPLES = """\
  thirtyone                choose from a menu
  thirtyone play           play by yourself, against the computer
  thirtyone host           open a table for friends on the same Wi-Fi
  thirtyone join           sit down at a friend's table
  thirtyone party          use one laptop, with everyone on their phones
  thirtyone host --help    see what a command can do (this works for each one)
"""


class _Parser(argparse.ArgumentParser):
    """This parser raises `BadInput` where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        sentence = message[0].upper() + message[1:].rstrip(".")
        raise BadInput(f"{sentence}. Try `{self.prog} --help`.")


class _HelpFormatter(argparse.RawDescriptionHelpFormatter):
    """This formatter is told the width, as argparse would import `shutil` at every start for it."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=terminal_columns() - _HELP_MARGIN)

    def _split_lines(self, text: str, width: int) -> list[str]:
        """Wrap a flag's help without splitting a value such as `none-left`, which people copy."""
        import textwrap  # Imported here, so that only the help waits for it to load.

        return textwrap.wrap(text, width, break_on_hyphens=False)


class _PrintVersion(argparse.Action):
    """This action looks the version up only when asked, as looking it up would slow every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print("thirtyone", version("thirtyone"))
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, which by default is the process's own, and return the exit code."""
    _prepare_streams()
    try:
        exit_code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Problem as problem:
        _report_problem(problem)
        return problem.exit_code
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except OSError as error:
        # Files and sockets word their own errors, so this is the output: closed early, or full.
        _abandon_output(error)
        return EXIT_OUTPUT_FAILED
    except Exception as error:
        if os.environ.get("THIRTYONE_DEBUG"):
            raise
        print(
            f"Sorry, thirtyone stopped because of an error of its own: {error!r}. "
            "Run it again with THIRTYONE_DEBUG=1 to see where, and please report it.",
            file=sys.stderr,
        )
        return EXIT_INTERNAL_ERROR
    return exit_code


def _prepare_streams() -> None:
    """Set up the standard streams so that no text fails to be read or printed."""
    if sys.stdout is None:  # Closed by the caller, who wants no output.
        sys.stdout = io.StringIO()
    # Windows would give a pipe or a file its ANSI code page, which can't spell most names.
    force_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A stream that a caller has already read from can't be reconfigured.
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding="utf-8" if force_utf8 else None, errors="replace")


def _report_problem(problem: Problem) -> None:
    print(wrapped_for(sys.stderr, flattened(str(problem))), file=sys.stderr)
    with contextlib.suppress(OSError):
        for line in problem.afterword:
            print(line)
        sys.stdout.flush()


def _abandon_output(error: OSError) -> None:
    """Say why standard output failed, unless its reader just went away, and discard the rest."""
    if error.errno not in _CLOSED_PIPE_ERRORS:
        print(f"Can't go on: {error.strerror}. Check where the output goes.", file=sys.stderr)
    # Python flushes standard output as it exits, and would complain if that failed again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT_DESCRIPTOR)


def _run(argv: list[str]) -> int:
    if not argv:
        return _run_from_menu()
    if argv[0].startswith("-") or argv[0] == "help":
        _print_overview(argv)
        return 0
    name = pick(argv[0], COMMANDS, "a command")
    # Only the chosen command is imported, so that no command waits for another's libraries.
    command = load_module(f"thirtyone_net.commands.{name}")
    parser = _make_parser(f"thirtyone {name}", command.__doc__, command.EXAMPLES)
    command.add_arguments(parser)
    _add_help_flags(parser)
    parser.usage = _short_usage(parser)
    args = _parse(_respell_flags(argv[1:], parser), parser)
    exit_code: int = command.run(args)
    return exit_code


def _parse(argv: list[str], parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parse a command's arguments, with flags allowed between its files."""
    # Allowing that makes argparse parse everything twice, so it is done only if need be.
    args, left_over = parser.parse_known_args(argv)
    return parser.parse_intermixed_args(argv) if left_over else args


def _run_from_menu() -> int:
    """Let a person choose a command and run it. If there is nobody to ask, print the help."""
    from thirtyone_net.commands.menu import choose

    argv = choose()
    if argv is None:
        _print_overview([])
    elif argv:
        return _run(argv)
    return 0


def _print_overview(argv: list[str]) -> None:
    """Print the help that lists every command, or the version if `argv` asks for that."""
    about = "The card game Thirty-One, by yourself or with friends on the same network."
    parser = _make_parser("thirtyone", about, _EXAMPLES)
    listing = parser.add_subparsers(title="commands", metavar="COMMAND")
    parser.usage = "%(prog)s COMMAND [options]"
    _add_help_flags(parser)
    for name in COMMANDS:
        description = importlib.import_module(f"thirtyone_net.commands.{name}").__doc__ or ""
        listing.add_parser(name, help=description.splitlines()[0])
    parser.parse_args([word for word in argv if word.startswith("-")])
    parser.print_help()


def _respell_flags(argv: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """Return `argv` with each long flag spelt as `parser` expects. Words after `--` are kept."""
    flags = [flag for action in parser._actions for flag in action.option_strings]
    known_names = [flag.removeprefix("--") for flag in flags if flag.startswith("--")]
    end = argv.index("--") if "--" in argv else len(argv)
    return [_respell_flag(word, known_names, parser.prog) for word in argv[:end]] + argv[end:]


def _respell_flag(word: str, known_names: list[str], prog: str) -> str:
    """Respell `word` if it is a long flag. An unknown flag is refused, with the nearest match."""
    if not word.startswith("--"):
        return word
    name, equals, value = word.removeprefix("--").partition("=")
    if spelling(name) not in known_names:
        guess = did_you_mean(name, known_names, prefix="--")
        raise BadInput(
            f"There is no option {word[:40]!r}.{guess} To see them all, run: {prog} --help"
        )
    return f"--{spelling(name)}{equals}{value}"


def _make_parser(prog: str, description: str | None, examples: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=prog,
        description=description,
        epilog=f"examples:\n{examples}",
        formatter_class=_HelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    parser._positionals.title = "what you can add after the command"
    return parser


def _add_help_flags(parser: argparse.ArgumentParser) -> None:
    """Add `--help` and `--version`. Add them last, so that a command's own flags lead its help."""
    group = parser.add_argument_group("about this program")
    group.add_argument("-h", "--help", action="help", help="show this help")
    group.add_argument("--version", action=_PrintVersion, nargs=0, help="show which version it is")


def _short_usage(parser: argparse.ArgumentParser) -> str:
    """Return a usage of one line. By itself argparse would list every flag there."""
    words = ["%(prog)s"]
    for action in parser._actions:
        if not action.option_strings:
            words.append(
                f"[{action.metavar} ...]" if action.nargs == "*" else f"[{action.metavar}]"
            )
    return " ".join([*words, "[options]"])
