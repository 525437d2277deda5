"""Explains how to play under the rules in force, and what each setting means."""

from collections.abc import Mapping
from typing import Any

from client.ui.words.money import tell_cost
from protocol.game.rules import Rules
from protocol.support.text import counted

_OUT_WHEN = {
    "losing-with-none": "With no chips left you play on, until you lose again.",
    "unable-to-pay": "You are out when you can't pay what you owe.",
    "none-left": "You are out when you have no chips left.",
}


def rules_name(rules: Rules) -> str:
    """Name the nearest preset and the settings that differ from it: 'standard, chips 5'."""
    preset, changes = rules.nearest_preset()
    differences = [f"{name} {value}" for name, value in changes.items()]
    return ", ".join([preset, *differences])


def rules_gist(rules: Rules) -> str:
    """Sum up in one line how a hand is decided and how long the game lasts."""
    if rules.goal == "highest-wins":
        gist = f"Highest hand wins. First to {counted(rules.wins, 'win')}."
    else:
        who_pays = (
            "Lowest hand pays" if rules.who_pays == "lowest" else "All but the highest hand pay"
        )
        gist = f"{who_pays}. {counted(rules.chips, 'chip')} each."
    if rules.hands:
        gist += f" The leader after {counted(rules.hands, 'hand')} wins."
    if cost := tell_cost(rules):
        gist += f" {cost}"
    return gist


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    """Explain the whole game, as a list of headings that each have a paragraph."""
    return [
        ("Aim", _aim(rules)),
        ("Score", _score(rules) + _house_rules(rules, "deck")),
        ("Turn", _turn(rules)),
        ("Knock", _knock(rules) + _house_rules(rules, "stand", "opening-knock")),
        ("Showdown", _showdown(rules) + _house_rules(rules, "ties")),
        ("31", _thirty_one(rules) + _house_rules(rules, "knocker-pays-on-31")),
        ("No knock", _no_knock(rules)),
        ("Winning", _winning(rules) + _house_rules(rules, "hands")),
    ]


def _house_rules(rules: Rules, *names: str) -> str:
    """Return a sentence, with a space before it, for each named setting that is in play.

    These are settings that `Rules.settings` leaves out while they have their usual values.
    """
    in_play = rules.settings()
    return "".join(f" {meaning(name, in_play[name])}" for name in names if name in in_play)


def _aim(rules: Rules) -> str:
    text = "You hold three cards. Get close to 31 in one suit."
    if rules.goal == "lowest-pays" and rules.who_pays == "lowest":
        return f"{text} Don't be the one with the lowest hand."
    return f"{text} Have the highest hand."


def _score(rules: Rules) -> str:
    text = (
        "Add up the cards of your best suit: an ace is 11, a jack, queen or king 10, the rest "
        "their number. The king and 8 of hearts with a spade make 18."
    )
    if rules.three_of_a_kind != "off":
        text += f" Three of a kind scores {rules.three_of_a_kind}."
    return text


def _turn(rules: Rules) -> str:
    text = "Draw the top card of the stock, or take the top discard. Then discard one of your four"
    if rules.take_back == "forbidden":
        text += ", but not the card you took"
    return f"{text}."


def _knock(rules: Rules) -> str:
    text = (
        "Think your hand is good enough? Knock instead of picking up. "
        "Everyone else gets one last turn, then all show their cards."
    )
    if rules.knock_minimum:
        text += f" You need {rules.knock_minimum} or more."
    if rules.first_turn_knock == "forbidden":
        text += " Not on your first turn."
    return text


def _showdown(rules: Rules) -> str:
    if rules.goal == "lowest-pays":
        return _who_pays(rules)
    if rules.ties == "equal":
        return "The highest hand wins. Equal hands all win."
    return "The highest hand wins."


def _who_pays(rules: Rules) -> str:
    price = rules.knocker_pays
    if rules.who_pays == "all-but-highest":
        return f"Everyone below the highest hand pays 1 chip; a knocker among them pays {price}."
    ties = {
        "safe": "In a tie for lowest each pays 1, and the knocker is safe.",
        "pays": f"In a tie for lowest each pays 1, and the knocker still pays {price}.",
        "pays-alone": f"In a tie for lowest each pays 1, but a knocker in it pays {price} alone.",
    }
    tie = ties[rules.knocker_tie]
    return f"The lowest hand pays 1 chip; a knocker who is lowest pays {price}. {tie}"


def _thirty_one(rules: Rules) -> str:
    result = "everyone else pays 1" if rules.goal == "lowest-pays" else "wins it"
    return f"A 31 ends the hand at once, and {result}."


def _no_knock(rules: Rules) -> str:
    result = "all show their cards" if rules.empty_stock == "showdown" else "the hand is a draw"
    return f"If the stock runs out, or nobody draws for ten laps, {result}."


def _winning(rules: Rules) -> str:
    if rules.goal == "highest-wins":
        hands = counted(rules.wins, "hand")
        return f"The first to win {hands}, and more than anyone else, wins the game."
    winner = "The last player in" if rules.winner == "last-in" else "The last player with chips"
    out_when = _OUT_WHEN[rules.out_when]
    text = f"You start with {counted(rules.chips, 'chip')}. {out_when} {winner} wins."
    if rules.stake:
        text += f" The others pay the winner {rules.stake} for each chip that they began with."
        text += f" {tell_cost(rules)} Bots neither pay nor collect."
    return text


def knocking_risks(rules: Rules) -> str:
    """Say what is at stake for a player who knocks. The sentence has no full stop."""
    if rules.goal == "highest-wins":
        return "The highest hand wins"
    if rules.who_pays == "all-but-highest":
        return f"Unless highest, you pay {rules.knocker_pays}"
    return f"If you are lowest you pay {rules.knocker_pays}"


def tips(rules: Rules) -> dict[str, str]:
    """Return the tips for someone's first game, keyed by what each tip is about."""
    if rules.who_pays == "all-but-highest":
        result = "All but the highest pay"
    elif rules.goal == "lowest-pays":
        result = "The lowest hand loses a chip"
    else:
        result = "The highest hand wins"
    return {
        "score": "Tip: only one suit counts. An ace is 11, a picture 10. Aim for 31.",
        "discard": "Tip: keep three. Throw the card that leaves the highest score.",
        "knock": f"Tip: a knock ends the hand after one more lap. {knocking_risks(rules)}.",
        "showdown": f"Tip: now all hands are compared. {result}.",
    }


# For each setting, the values that have a sentence of their own.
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

# The sentence for any other value of a setting. The value goes in the braces.
_MEANING_TEMPLATES = {
    "three-of-a-kind": "Three cards of one rank score {}.",
    "chips": "Each player starts with {} of them.",
    "knocker-pays": "A knocker with the lowest hand pays {}.",
    "knocker-pays-on-31": "A knocker pays {} if someone makes 31 in the last turns.",
    "hands": "From the end of hand {} on, a sole leader wins.",
    "stake": "Each loser pays the winner {} for each chip that they began with. Bots pay nothing.",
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
    """Explain in one sentence what `value` means for the setting called `name`."""
    sentences = _MEANINGS.get(name, {})
    if value in sentences:
        return sentences[value]
    return _MEANING_TEMPLATES[name].format(value)
