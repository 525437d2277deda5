"""How the player wants things to look, and everything in ASCII for those who need it."""

import unicodedata
from typing import NamedTuple

from protocol.support.text import cells

GLYPHS = "♣♦♥♠●○★▶░─│╭╮╰╯┬┴━┃┏┓┗┛✓✗…×→←↑↓"
_IN_ASCII = str.maketrans(GLYPHS, "CDHS*o*>#-|++++++=#####+X~x><^v")
# The fonts of Windows' classic console have little beyond code page 437.
_IN_CLASSIC = str.maketrans("★▶╭╮╰╯━┃┏┓┗┛✓✗", "*►┌┐└┘═║╔╗╚╝√×")


class Looks(NamedTuple):
    plain: bool = False
    ascii: bool = False
    four_colour: bool = False
    quiet: bool = False
    classic: bool = False

    def spell(self, text: str) -> str:
        """In characters that the terminal has."""
        if self.ascii:
            return to_ascii(text)
        return text.translate(_IN_CLASSIC) if self.classic else text


def to_ascii(text: str) -> str:
    """Cell for cell, so that nothing moves."""
    text = text.translate(_IN_ASCII)
    return text if text.isascii() else "".join(map(_nearest, text))


def _nearest(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return (base if base.isascii() else "?") * cells(char)
