"""Asks, for the menu, how many bots to play against and how good they should be."""

import re

from client.bots.bot import LEVELS
from client.ui.plain.numbers import number_in
from protocol.game.rules import MAX_SEATS
from thirtyone_net.commands.asking import ask
from thirtyone_net.commands.play import USUAL_BOTS
from thirtyone_net.remembered import recall, remember

_MOST_BOTS = MAX_SEATS - 1
_USUAL_LEVEL = "normal"
_LEVEL_FOR_ANSWER = {
    **{level: level for level in LEVELS},
    **{level[0]: level for level in LEVELS},
    "medium": "normal",
}
_NOUN_AT_THE_END = re.compile(r" (bot|opponent)s?$")


def ask_for_opponents() -> list[str] | None:
    """Return the flags of `play` for the answers, or None if the person quits instead."""
    last = recall()
    bots = _ask_how_many(last.bots if last.bots and 1 <= last.bots <= _MOST_BOTS else USUAL_BOTS)
    if bots is None:
        return None
    level = _ask_how_good(_LEVEL_FOR_ANSWER.get(last.level or "", _USUAL_LEVEL))
    if level is None:
        return None
    remember(bots=bots, level=level)
    return [f"--bots={bots}", f"--level={level}"]


def _ask_how_many(usual: int) -> int | None:
    question = f"How many bots do you want to play against? (Enter for {usual})"
    while (answer := _answer_to(question)) is not None:
        bots = number_in(answer) if answer else usual
        if bots is not None and 1 <= bots <= _MOST_BOTS:
            return bots
        print(f"Please type a number from 1 to {_MOST_BOTS}, or q to quit.")
    return None


def _ask_how_good(usual: str) -> str | None:
    question = f"How well should the bots play: easy, normal or hard? (Enter for {usual})"
    while (answer := _answer_to(question)) is not None:
        if level := _LEVEL_FOR_ANSWER.get(answer or usual):
            return level
        print("Please type easy, normal or hard, or q to quit.")
    return None


def _answer_to(question: str) -> str | None:
    """Return the answer in its simplest form, so that "Two bots." is "two". None is for quit."""
    typed = ask(question)
    if typed is None:
        return None
    answer = _NOUN_AT_THE_END.sub("", typed.lower().strip().removesuffix("."))
    return None if answer in ("q", "quit") else answer
