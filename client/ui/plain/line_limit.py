"""A typed line has a greatest length, and no part of a longer line is obeyed."""

MAX_LINE_BYTES = 4096
"""The characters that end the line are not counted."""


class OverlongLine:
    """Stands for a line that was too long, and whose text was thrown away."""


EnteredLine = str | OverlongLine
