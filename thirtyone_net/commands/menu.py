"""Offers a menu to a person at a terminal who runs `thirtyone` with no command."""

import argparse
import asyncio
from typing import NamedTuple

from client.net.discovery import find_tables, local_targets
from client.ui.plain.numbers import number_in
from host.saved import SavedTable
from host.storage import named_tables
from protocol.game.rules import Rules
from protocol.support.files import home
from protocol.support.streams import is_interactive
from protocol.wire.limits import PORT
from thirtyone_net.commands import play, rules
from thirtyone_net.commands.asking import ask
from thirtyone_net.commands.join import describe
from thirtyone_net.commands.opponents import ask_for_opponents
from thirtyone_net.commands.tables import describe as describe_saved


class _MenuItem(NamedTuple):
    """An item is one line of the menu, with the command line that the line stands for."""

    label: str
    argv: list[str]


def choose() -> list[str] | None:
    """Show the menu, and return the command line that the person chose.

    The command line is empty if they quit. None is returned if there is nobody to ask.
    """
    if not is_interactive():
        return None
    items = _menu_items()
    print("Thirty-One")
    argv_by_answer = {}
    for number, item in enumerate(items, start=1):
        print(f"  {number}. {item.label}")
        argv_by_answer[str(number)] = item.argv
        # A command's name is an answer too.
        if len(item.argv) == 1:
            argv_by_answer[item.argv[0]] = item.argv

    while True:
        typed = ask(f"Type a number from 1 to {len(items)} and press Enter, or q to quit:")
        answer = "quit" if typed is None else typed.lower().rstrip(".")
        if answer in ("q", "quit"):
            return []
        argv = argv_by_answer.get(str(number_in(answer) or answer))
        if argv == ["rules"]:
            rules.explain(Rules(), argparse.Namespace(plain=False, ascii=False))
        elif argv == ["play"]:
            return _game_against_bots()
        elif argv == ["join"]:
            address = ask("Type the address on the host's screen, or press Enter to search again:")
            return ["join", address] if address else ["join"]
        elif argv:
            return argv
        elif answer:
            print("That is not one of the choices.")


def _game_against_bots() -> list[str]:
    """Offer a paused game first, as that has its opponents already. Otherwise ask for them."""
    if play.wants_paused_game():
        return ["play", "--resume"]
    flags = ask_for_opponents()
    return ["play", "--new", *flags] if flags else []


def _reopening(table: SavedTable) -> _MenuItem:
    command = "party" if table.options.party else "host"
    return _MenuItem(
        f"Open {describe_saved(table)}", [command, f"--table={table.options.table_name}"]
    )


def _menu_items() -> list[_MenuItem]:
    """List the choices, which include each table that a brief search of the network finds."""
    tables = asyncio.run(find_tables(local_targets(PORT), rounds=2))
    return [
        _MenuItem("Play against bots (computer players)", ["play"]),
        _MenuItem("Host a table for your friends", ["host"]),
        _MenuItem("Host a party, where everyone plays on their phone", ["party"]),
        *(_reopening(table) for table in named_tables(home())),
        *(_MenuItem(f"Join {describe(table)}", ["join", str(table.address)]) for table in tables),
        _MenuItem("Join another table" if tables else "Join a table", ["join"]),
        _MenuItem("How to play", ["rules"]),
    ]
