"""What a bare `thirtyone` offers to a person at a terminal."""

import argparse
import asyncio

from client.net.discovery import everywhere, find_tables
from protocol.game.rules import Rules
from protocol.support.streams import by_hand
from protocol.wire.limits import PORT
from thirtyone_net.commands import rules
from thirtyone_net.commands.asking import ask
from thirtyone_net.commands.join import describe


def choose() -> list[str] | None:
    """A command line, an empty one to quit, or None if there is nobody to ask."""
    if not by_hand():
        return None
    tables = asyncio.run(find_tables(everywhere(PORT), rounds=2))
    choices = [
        ("Play against bots", ["play"]),
        ("Host a table for your friends", ["host"]),
        *((f"Join {describe(table)}", ["join", str(table.address)]) for table in tables),
        (f"Join {'another' if tables else 'a'} table", ["join"]),
        ("How to play", ["rules"]),
    ]
    print("Thirty-One", *(f"  {n}. {label}" for n, (label, _) in enumerate(choices, 1)), sep="\n")
    by_word = {command[0]: command for _, command in choices}
    by_word |= {str(number): command for number, (_, command) in enumerate(choices, 1)}
    while (answer := ask(f"Which, from 1 to {len(choices)} (or q)?")) not in (None, "q", "quit"):
        command = by_word.get((answer or "").lower().rstrip("."))
        if command == ["rules"]:
            rules.explain(Rules(), argparse.Namespace(plain=False, ascii=False))
        elif command == ["join"] and (address := ask("Its address, or Enter to search again:")):
            return ["join", address]
        elif command:
            return command
    return []
