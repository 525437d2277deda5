"""A person at a simulated table who plays in plain mode."""

import asyncio
import io

from client.ui.plain.console import Console
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks


class Typist:
    """Plain mode, at a simulated table."""

    def __init__(self, client, **setup):
        self.world, self.printed = client.world, io.StringIO()
        self.output = Output(self.printed)
        self.console = Console(client.sit(spoken=True, **setup), Looks(), self.output, None, None)

    def type(self, line=None):
        """What is printed in answer."""
        if line is not None:
            asyncio.run(self.console.obey(line))
        self.world.settle()
        self.console.show()
        self.output.drain()
        printed = self.printed.getvalue()
        self.printed.truncate(self.printed.seek(0))
        return printed
