"""Colours. They are mid-tones on the terminal's own background, so they suit dark and light."""

_RED, _GREEN, _BLUE, _AMBER, _GREY = "#d75f5f", "#00875f", "#0087d7", "#af8700", "#808080"
_INK = "#ffffff", "#000000"


def styles(*, four_colour: bool) -> dict[str, str]:
    return {
        "": "",
        "bar": "bg:#005f5f #ffffff",
        "title": "bg:#005f5f #ffffff bold",
        "siren": "bg:#d70000 #ffffff bold",
        "flourish": "bg:#ffd75f #000000 bold",
        "felt": _GREEN,
        "strong": "bold",
        "dim": _GREY,
        "key": f"{_BLUE} bold",
        "chosen": "reverse bold",
        "good": f"{_GREEN} bold",
        "bad": f"{_RED} bold",
        "notice": f"{_AMBER} bold",
        "chip": _AMBER,
        "back": _BLUE,
        "chat": _BLUE,
        "C": f"{_GREEN} bold" if four_colour else "bold",
        "D": f"{_BLUE if four_colour else _RED} bold",
        "H": f"{_RED} bold",
        "S": "bold",
        "scan": f"{_GREEN} bold",
        **{f"qr{a}{b}": f"bg:{_INK[a]} {_INK[b]}" for a in (0, 1) for b in (0, 1)},
    }
