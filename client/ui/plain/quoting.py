"""Keeping a long quotation from starting a row of the terminal, where it could pass for ours."""

import shutil
import sys

from client.ui.screen.lines import wrap


def hung(line: str) -> str:
    if '"' not in line or not sys.stdout.isatty():
        return line
    rows = wrap(line, max(20, shutil.get_terminal_size().columns) - 4)
    return "\n  > ".join(row[0].text for row in rows)
