"""List your named tables, or forget one."""

import argparse
import contextlib

from client.ui.words.fairness import date_and_time
from host.saved import SavedTable
from host.storage import TableFiles, named_tables, read_table
from protocol.fair.keys import Key
from protocol.support import files
from protocol.support.errors import BadInput
from protocol.support.streams import is_interactive
from protocol.support.text import called, counted, listed, quoted
from thirtyone_net.commands.asking import agrees
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.commands.table_flags import table_name
from thirtyone_net.phones.folders import TableFolder

EXAMPLES = """\
  thirtyone tables
  thirtyone tables --forget Family
"""

_MOST_PEOPLE_NAMED = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--forget",
        metavar="NAME",
        type=table_name,
        help="delete this table, its keys and its phones' seats; your records are kept",
    )
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    TableFiles.clear_expired(files.home())
    if args.forget:
        _forget(args, args.forget)
        return 0
    tables = named_tables(files.home())
    for table in tables:
        say(args, describe(table), hang=2)
    if not tables:
        say(args, "You have no named table. To open one, run: thirtyone host --table NAME", hang=0)
    return 0


def describe(table: SavedTable) -> str:
    """A table's name, how much it has been played at, and by whom."""
    parts = [counted(table.calendar.games_begun, "game")]
    if table.calendar.games_begun:
        parts.append(f"last on {date_and_time(table.calendar.last_played)}")
    names = [called(name) for _, name in reversed(table.regulars.names)]
    if len(names) > _MOST_PEOPLE_NAMED:
        names[_MOST_PEOPLE_NAMED - 1 :] = [f"{len(names) - _MOST_PEOPLE_NAMED + 1} others"]
    if names:
        parts.append(f"with {listed(names)}")
    return f"{quoted(table.options.table_name or '')}: {', '.join(parts)}"


def _forget(args: argparse.Namespace, name: str) -> None:
    with contextlib.closing(TableFiles.named(files.home(), name)) as stored:
        if not stored.path.exists():
            raise BadInput(
                f"You have no table called {quoted(name)}. `thirtyone tables` lists yours."
            )
        question = f"Forget {quoted(name)} for good? A new table of that name starts a new season."
        if is_interactive() and not agrees(question):
            return
        if saved := read_table(stored.path):
            TableFolder(files.home() / "phones", Key(saved.key).public).delete()
        stored.forget()
    say(args, f"The table {quoted(name)} is forgotten. Your records of its games are kept.", hang=0)
