"""The rules as a browser teaches them, with cards, and plain labels for the rules editor."""

import functools

from client.ui.view import Example, Lesson
from client.ui.words.how_to_play import how_to_play
from protocol.game.rules import Rules

_HEADINGS = {
    "Aim": "Get close to 31",
    "Score": "Only one suit counts",
    "Turn": "Pick one up, throw one away",
    "Knock": "Knock when you're happy",
    "Showdown": "Everyone shows",
    "31": "Thirty-one!",
    "No knock": "If nobody knocks",
    "Winning": "Winning the game",
}


@functools.lru_cache(maxsize=8)
def lessons(rules: Rules) -> tuple[Lesson, ...]:
    """Explain the whole game, with examples whose cards are in the short deck too."""
    examples = _examples(rules)
    return tuple(
        Lesson(_HEADINGS.get(heading, heading), text, examples.get(heading, ()))
        for heading, text in how_to_play(rules)
    )


def _examples(rules: Rules) -> dict[str, tuple[Example, ...]]:
    scores = [Example("KH 8H 9S", 2, "10 + 8 = 18")]
    if rules.three_of_a_kind != "off":
        scores.append(Example("7C 7D 7S", 3, f"scores {rules.three_of_a_kind}"))
    if rules.goal == "highest-wins":
        high, low = "27 wins", "15 loses"
    else:
        high, low = "27 is safe", "15 pays"
    return {
        "Aim": (Example("AS KS QS", 3, "11 + 10 + 10 = 31"),),
        "Score": tuple(scores),
        "Turn": (Example("KH 8H JH 9S", 3, "Keep the hearts, and you have 28"),),
        "Showdown": (Example("QD 9D 8D", 3, high), Example("8C 7C JH", 2, low)),
    }


_ROWS: dict[str, tuple[str, dict[str, str]]] = {
    "rules": ("Start from", {"highest": "Highest wins"}),
    "rules goal": ("Play for", {"lowest-pays": "Chips", "highest-wins": "Hands won"}),
    "rules chips": ("Chips each", {}),
    "rules wins": ("Hands to win", {}),
    "rules out-when": (
        "You're out when you",
        {
            "losing-with-none": "Lose with no chips",
            "unable-to-pay": "Can't pay",
            "none-left": "Lose your last chip",
        },
    ),
    "rules winner": ("The winner is", {"last-in": "Last in", "last-with-chips": "Last with chips"}),
    "rules stake": ("Money for each chip", {}),
    "rules deal": ("No peeking", {"host": "Off", "shared": "On"}),
    "rules hands": ("Limit on hands", {}),
    "rules three-of-a-kind": ("Three of a kind scores", {"off": "Nothing special"}),
    "rules take-back": ("Throwing back the card you took", {}),
    "rules empty-stock": ("When the stock runs out", {"draw": "A draw", "showdown": "All show"}),
    "rules deck": ("Cards in the deck", {}),
    "rules ties": ("Equal scores", {"equal": "Are tied", "highest-card": "Higher cards win"}),
    "rules knock-minimum": ("Score needed to knock", {}),
    "rules first-turn-knock": ("Knocking on your first turn", {}),
    "rules stand": (
        "Passing your last turn",
        {"empty-stock": "If the stock is empty", "after-knock": "Always allowed"},
    ),
    "rules opening-knock": (
        "After a knock on the very first move",
        {"last-turns": "All get a turn", "showdown": "All show at once"},
    ),
    "rules knocker-pays": ("A knocker who is lowest pays", {}),
    "rules knocker-tie": ("A knocker who ties for lowest", {"safe": "Is safe"}),
    "rules knocker-pays-on-31": ("A knocker beaten by 31 pays", {}),
    "rules who-pays": ("Who pays", {"lowest": "The lowest", "all-but-highest": "All but the best"}),
    "level": ("Bots", {}),
    "time": ("Seconds for a turn", {"none": "No limit"}),
}


def _editor_labels() -> dict[str, str]:
    labels = {}
    for row, (label, options) in _ROWS.items():
        labels[row] = label
        for option, words in options.items():
            labels[f"{row} {option}"] = words
    return labels


EDITOR_LABELS = _editor_labels()
"""A row or an option that is not here is shown by its own name."""
