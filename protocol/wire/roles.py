"""What someone can be at a table.

Saved seats have a role too, so this is apart from the messages, which `verify` need not load.
"""

from typing import Literal

Role = Literal["person", "bot", "watcher"]
