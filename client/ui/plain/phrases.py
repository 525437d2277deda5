"""The other ways in which people type or dictate a command.

A phrase counts only as a whole line, so that "take your time" never takes a card.
"""

import re

from client.ui.plain.numbers import number_in

_COMMAND_FOR_PHRASE = {
    "draw a card": "draw",
    "draw card": "draw",
    "draw from the stock": "draw",
    "take it": "take",
    "take the discard": "take",
    "pick up": "take",
    "i knock": "knock",
    "i stand": "stand",
    "next hand": "next",
    "continue": "next",
    "play again": "again",
    "sit out": "out",
    "add a bot": "bot",
    "add bot": "bot",
    "start the game": "start",
    "start game": "start",
    "cards": "hand",
    "my cards": "hand",
    "my hand": "hand",
    "my score": "score",
    "standings": "tally",
    "repeat that": "repeat",
}
_PLACES = {
    "1": ("1", "one", "first"),
    "2": ("2", "two", "second"),
    "3": ("3", "three", "third"),
    "4": ("4", "four", "fourth"),
}
_PLACE_FOR_WORD = {word: place for place, spellings in _PLACES.items() for word in spellings}
_DISCARD = re.compile(r"(?:discard|throw away|throw) (?:the |card |number )*(.+?)(?: card)?")
_ABOUT_A_HAND = re.compile(r"(replay|proof) (?:of )?(?:hand )?(?:number )?(.+)")


def as_command(line: str) -> str:
    """The command that a line stands for. Any other line is returned as it is."""
    # Dictation begins with a capital letter, and ends with a full stop.
    phrase = " ".join(line.lower().split()).removesuffix(".")
    if phrase in _COMMAND_FOR_PHRASE:
        return _COMMAND_FOR_PHRASE[phrase]
    if phrase in _PLACE_FOR_WORD:
        return f"discard {_PLACE_FOR_WORD[phrase]}"
    if discard := _DISCARD.fullmatch(phrase):
        return f"discard {_PLACE_FOR_WORD.get(discard[1], discard[1])}"
    if (about := _ABOUT_A_HAND.fullmatch(phrase)) and (number := number_in(about[2])):
        return f"{about[1]} {number}"
    return phrase if phrase.isascii() and phrase.isalpha() else line
