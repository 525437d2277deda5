"""How to play, written from the settings in force."""

from collections.abc import Mapping
from typing import Any

from protocol.game.rules import Rules
from protocol.support.text import counted

_OUT_WHEN = {
    "losing-with-none": "With no chips left you play on, until you lose again.",
    "unable-to-pay": "You are out when you can't pay what you owe.",
    "none-left": "You are out when you have no chips left.",
}


def rules_name(rules: Rules) -> str:
    """The preset, and what differs from it."""
    preset, changes = rules.nearest_preset()
    return ", ".join([preset, *(f"{name} {value}" for name, value in changes.items())])


def rules_gist(rules: Rules) -> str:
    short = f" The leader after {counted(rules.hands, 'hand')} wins." if rules.hands else ""
    if rules.goal == "highest-wins":
        return f"Highest hand wins. First to {counted(rules.wins, 'win')}.{short}"
    who = "Lowest hand pays" if rules.who_pays == "lowest" else "All but the highest hand pay"
    return f"{who}. {counted(rules.chips, 'chip')} each.{short}"


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    """Headings, each with its paragraph."""
    chips = rules.goal == "lowest-pays"
    dodge = chips and rules.who_pays == "lowest"
    aim = "Don't be the one with the lowest hand." if dodge else "Have the highest hand."
    highest = "The highest hand wins." + " Equal hands all win." * (rules.ties == "equal")
    on_31 = f"A 31 ends the hand at once, and {'everyone else pays 1' if chips else 'wins it'}."

    def house(*names: str) -> str:
        """Later settings get a sentence only where they are played."""
        played = rules.settings()
        return "".join(f" {meaning(name, played[name])}" for name in names if name in played)

    return [
        ("Aim", f"You hold three cards. Get close to 31 in one suit. {aim}"),
        ("Score", _score(rules) + house("deck")),
        ("Turn", _turn(rules)),
        ("Knock", _knock(rules) + house("stand", "opening-knock")),
        ("Showdown", (_paying(rules) if chips else highest) + house("ties")),
        ("31", on_31 + house("knocker-pays-on-31")),
        ("No knock", _no_knock(rules)),
        ("Winning", (_last_in(rules) if chips else _most_wins(rules)) + house("hands")),
    ]


def _score(rules: Rules) -> str:
    text = (
        "Add up the cards of your best suit: an ace is 11, a jack, queen or king 10, the rest "
        "their number. The king and 8 of hearts with a spade make 18."
    )
    return (
        text
        if rules.three_of_a_kind == "off"
        else f"{text} Three of a kind scores {rules.three_of_a_kind}."
    )


def _turn(rules: Rules) -> str:
    text = "Draw the top card of the stock, or take the top discard. Then discard one of your four"
    return f"{text}, but not the card you took." if rules.take_back == "forbidden" else f"{text}."


def _knock(rules: Rules) -> str:
    text = (
        "Think your hand is good enough? Knock instead of picking up. "
        "Everyone else gets one last turn, then all show their cards."
    )
    if rules.knock_minimum:
        text += f" You need {rules.knock_minimum} or more."
    return f"{text} Not on your first turn." if rules.first_turn_knock == "forbidden" else text


def _paying(rules: Rules) -> str:
    price = rules.knocker_pays
    if rules.who_pays == "all-but-highest":
        return f"Everyone below the highest hand pays 1 chip; a knocker among them pays {price}."
    tie = {
        "safe": "In a tie for lowest each pays 1, and the knocker is safe.",
        "pays": f"In a tie for lowest each pays 1, and the knocker still pays {price}.",
        "pays-alone": f"In a tie for lowest each pays 1, but a knocker in it pays {price} alone.",
    }[rules.knocker_tie]
    return f"The lowest hand pays 1 chip; a knocker who is lowest pays {price}. {tie}"


def _no_knock(rules: Rules) -> str:
    result = "the hand is a draw"
    if rules.empty_stock == "showdown":
        result = "all show their cards"
    return f"If the stock runs out, or nobody draws for ten laps, {result}."


def _last_in(rules: Rules) -> str:
    out = _OUT_WHEN[rules.out_when]
    last = "in" if rules.winner == "last-in" else "with chips"
    text = f"You start with {counted(rules.chips, 'chip')}. {out} The last player {last} wins."
    if rules.stake:
        text += f" The others owe the winner {rules.stake} for each chip that they began with."
    return text


def _most_wins(rules: Rules) -> str:
    return (
        f"The first to win {counted(rules.wins, 'hand')}, and more than anyone else, wins the game."
    )


def knocking_risks(rules: Rules) -> str:
    if rules.goal == "highest-wins":
        return "The highest hand wins"
    when = "Unless highest," if rules.who_pays == "all-but-highest" else "If you are lowest"
    return f"{when} you pay {rules.knocker_pays}"


def tips(rules: Rules) -> dict[str, str]:
    result = (
        "The lowest hand loses a chip" if rules.goal == "lowest-pays" else "The highest hand wins"
    )
    if rules.who_pays == "all-but-highest":
        result = "All but the highest pay"
    return {
        "score": "Tip: only one suit counts. An ace is 11, a picture 10. Aim for 31.",
        "discard": "Tip: keep three. Throw the card that leaves the highest score.",
        "knock": f"Tip: a knock ends the hand after one more lap. {knocking_risks(rules)}.",
        "showdown": f"Tip: now all hands are compared. {result}.",
    }


_MEANINGS: dict[str, Mapping[Any, str]] = {
    "goal": {
        "lowest-pays": "The lowest hand pays chips, and the last player in wins.",
        "highest-wins": "The highest hand wins, and the first to enough wins takes the game.",
    },
    "knocker-tie": {
        "safe": "A knocker who ties for lowest pays nothing; the others in the tie do.",
        "pays": "A knocker who ties for lowest pays as a knocker; the others pay 1.",
        "pays-alone": "A knocker who ties for lowest pays as a knocker; the others don't pay.",
    },
    "stand": {
        "empty-stock": "You may keep your cards on a last turn only if the stock is empty.",
        "after-knock": "On your last turn after a knock you may stand, and keep your cards.",
    },
    "deck": {52: "The whole deck is used.", 32: "The 2s to 6s are out of the deck."},
    "who-pays": {
        "lowest": "The lowest hand pays.",
        "all-but-highest": "Everyone below the highest hand pays, and knocker-tie has no effect.",
    },
    "ties": {
        "equal": "Equal scores are tied.",
        "highest-card": "Of equal scores, the one made with the higher cards is the better.",
    },
    "opening-knock": {
        "last-turns": "After a knock the others always get a last turn.",
        "showdown": "A knock that is a hand's very first move ends it at once.",
    },
    "hands": {None: "The game goes on until it is won."},
    "out-when": _OUT_WHEN,
    "winner": {
        "last-in": "The last player in wins.",
        "last-with-chips": "The last player with any chips wins, even if others are still in.",
    },
    "three-of-a-kind": {"off": "Three cards of one rank score nothing special."},
    "take-back": {
        "allowed": "You may discard the card that you just took.",
        "forbidden": "You can't discard the card that you just took.",
    },
    "knock-minimum": {0: "You may knock with any score."},
    "first-turn-knock": {
        "allowed": "You may knock on your first turn.",
        "forbidden": "You can't knock on your first turn.",
    },
    "empty-stock": {
        "draw": "If the stock runs out before a knock, the hand is a draw.",
        "showdown": "If the stock runs out before a knock, all show their cards.",
    },
    "stake": {None: "No money is played for."},
}
_ANY_VALUE = {
    "three-of-a-kind": "Three cards of one rank score {}.",
    "chips": "Each player starts with {} of them.",
    "knocker-pays": "A knocker with the lowest hand pays {}.",
    "knocker-pays-on-31": "A knocker pays {} if someone makes 31 in the last turns.",
    "hands": "From the end of hand {} on, a sole leader wins.",
    "stake": "Each loser owes the winner {} for each chip that they began with.",
    "wins": "The game goes to the first to win {} of its hands.",
    "knock-minimum": "You need {} or more to knock.",
}
PRESET_MEANINGS = {
    "standard": "The usual game: the lowest hand pays, and three of a kind scores 30.",
    "markers": "No three of a kind, and you are out when you can't pay.",
    "highest": "No chips: the highest hand wins each time.",
    "scat": "Also called blitz: no three of a kind, and a card taken can't go back.",
}


def meaning(name: str, value: object) -> str:
    """What one value of a setting means."""
    known: Mapping[Any, str] = _MEANINGS.get(name, {})
    return known.get(value) or _ANY_VALUE[name].format(value)
