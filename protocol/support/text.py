"""Other people's text, made safe for a terminal and a file name."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from protocol.support.errors import BadInput

NAME_CELLS = 16
NAME_BYTES = 64
CHAT_CHARACTERS = 200

# Controls, direction overrides and joiners, surrogates, private use, unassigned.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co", "Cn"})
# Terminals disagree on the width of emoji with selectors, key caps or skin tones; and blank
# letters would make a name that nobody can see.
# Like the other patterns it is compiled only when first used, as most text is plain ASCII.
_UNSTEADY = (
    "[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef\u115f\u1160\u2800\u3164\uffa0]"
)
JOINERS = "\u200c\u200d"
# Persian and the scripts of India are spelt with them. Anywhere else they could only hide.
_SPELT_WITH = "\u0620-\u065f\u066e-\u06d3\u0750-\u077f\u0900-\u0dff"
_VIRAMAS = "\u094d\u09cd\u0d4d\u0dca"
_IDLE_JOINER = f"(?<![{_SPELT_WITH}])[{JOINERS}]|(?<![{_VIRAMAS}])[{JOINERS}](?![{_SPELT_WITH}])"
_FLAG_LETTERS = {0x1F1E6 + n: chr(ord("A") + n) for n in range(26)}
_MOST_MARKS = 3
_QUOTE_MARKS = "[\"“”„‟″‶ʺ˝ˮ״〃〝〞〟＂❝❞]|['‘’′`´ʹʼ]{2,}"
_OUR_WORDS = frozenset(
    "you your fair proven unproven broken verdict seal hand hint rules type the is".split()  # noqa: SIM905
)
# Every clean character before the combining marks takes one cell, accented Latin included.
_FIRST_MARK = "\u0300"


def clean(text: str) -> str:
    """One line of `text` that can't move the cursor, change colours or reverse what follows."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    kept: list[str] = []
    marks = _MOST_MARKS  # A mark at the very start would settle on our own text.
    for char in unicodedata.normalize("NFC", re.sub(_UNSTEADY, "", text).translate(_FLAG_LETTERS)):
        category = unicodedata.category(char)
        if category in _UNPRINTABLE:
            kept += char * (char in JOINERS)
            continue
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    # Again, since what was dropped may have kept a letter and its accent apart.
    return unicodedata.normalize("NFC", " ".join(re.sub(_IDLE_JOINER, "", "".join(kept)).split()))


@functools.lru_cache(maxsize=2048)
def cells(text: str) -> int:
    """How many screen cells clean text takes."""
    if max(text, default="") < _FIRST_MARK:
        return len(text)
    from wcwidth import wcwidth  # Slow to import, and most names never need it.

    return sum(max(0, wcwidth(char)) for char in text)


def wrapped(text: str, width: int, hang: int = 0) -> list[str]:
    """Break between words, and within a word only if it is longer than a line."""
    rows = [""]
    for word in text.split(" "):
        joined = f"{rows[-1]} {word}" if rows[-1] else word
        if cells(joined) <= width or not rows[-1] or cells(word) > width - hang:
            rows[-1] = joined
        else:
            rows.append(" " * hang + word)
        while cells(rows[-1]) > width and cells(head := start_of(rows[-1], width)) > hang:
            rows[-1:] = head, " " * hang + rows[-1][len(head) :].lstrip()
    return rows


def start_of(text: str, width: int) -> str:
    """The longest start of `text` that fits."""
    used = 0
    for length, char in enumerate(text):
        used += cells(char)
        if used > width:
            return text[:length]
    return text


def fit_name(text: str, suffix: str = "") -> str:
    """As much of `text` as makes a valid name with `suffix` after it."""
    name = clean(text)[:NAME_BYTES]
    while not _fits(name + suffix):
        name = name[:-1]
    return (clean(name) if cells(name) else "Player") + suffix


def check_name(text: str) -> str:
    """The clean form of a name that someone chose, or why it can't be one."""
    name = clean(text)
    if not cells(name) or not _fits(name):
        raise BadInput(f"A name needs 1 to {NAME_CELLS} characters (wide ones count twice).")
    return name


def comparable(name: str) -> str:
    """The same for names that people could not tell apart."""
    return _unjoined(name).casefold()


def _unjoined(text: str) -> str:
    return text.replace(JOINERS[0], "").replace(JOINERS[1], "")


def _fits(name: str) -> bool:
    return len(name.encode()) <= NAME_BYTES and cells(name) <= NAME_CELLS


def quoted(text: str) -> str:
    """Someone else's clean text as a quotation, which nothing in it can close."""
    return '"' + re.sub(_QUOTE_MARKS, "'", text) + '"'


@functools.lru_cache(maxsize=512)
def called(name: str) -> str:
    """A name inside our own sentence: quoted, unless it can only be read as a name."""
    words = re.split(r"[ ._'’-]+", unicodedata.normalize("NFKC", _unjoined(name)))
    # Capitals, because a verdict is in capitals and other scripts have letters that look the same.
    suspect = (
        word.casefold() in _OUR_WORDS
        or (word.isupper() and len(word) > 3)
        or any(unicodedata.category(char)[0] not in "LMN" for char in word)
        for word in words
    )
    return quoted(name) if name.count(" ") > 2 or any(suspect) else name


def slug(text: str) -> str:
    """A part of a file name that is safe on every system."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))[:NAME_CELLS] or "player"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """'1 chip', '2 chips'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
