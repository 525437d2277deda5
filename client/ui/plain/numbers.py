"""Reads a small whole number, whether it was typed in digits or dictated in words."""

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NAMES_FROM_ONE = [
    *_UNITS,
    *_TEENS,
    *(f"{tens} {unit}".strip() for tens in _TENS for unit in ("", *_UNITS)),
]
_NUMBER_FOR_NAME = {name: number for number, name in enumerate(_NAMES_FROM_ONE, start=1)}
_MOST_DIGITS = 6


def number_in(text: str) -> int | None:
    """Return the number that the whole text spells, as "21" and "Twenty-one." do, or else None."""
    words = " ".join(text.lower().split()).removesuffix(".")
    if words.isdecimal() and len(words) <= _MOST_DIGITS:
        return int(words)
    return _NUMBER_FOR_NAME.get(words.replace("-", " "))
