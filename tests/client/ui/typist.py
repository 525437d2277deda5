"""Plays the part of a person at a simulated table who uses plain mode."""

import asyncio
import io

from client.ui.plain.console import Console
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks


class Typist:
    """A typist types lines for one simulated client, and reads what plain mode prints."""

    def __init__(self, client, **setup):
        self.world = client.world
        self.printed = io.StringIO()
        self.output = Output(self.printed)
        self.console = Console(client.sit(spoken=True, **setup), Looks(), self.output, None, None)

    def type(self, line=None):
        """Enter `line`, if given, and return all that has been printed since the last call."""
        if line is not None:
            asyncio.run(self.console.obey(line))
        self.world.settle()
        self.console.show()
        self.output.drain()
        printed = self.printed.getvalue()
        self.printed.seek(0)
        self.printed.truncate()
        return printed
