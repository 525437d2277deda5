"""Colours. They are mid-tones on the terminal's own background, so they suit dark and light."""

_RED, _GREEN, _BLUE, _AMBER, _GREY = "#d75f5f", "#00875f", "#0087d7", "#af8700", "#808080"
_NAMED = {_RED: "ansired", _GREEN: "ansigreen", _BLUE: "ansicyan", _AMBER: "ansiyellow"}
"""Among sixteen colours, the nearest to a mid-tone is often grey."""
_INK = "#ffffff", "#000000"


def styles(*, four_colour: bool, sixteen_colours: bool = False) -> dict[str, str]:
    theme = {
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
        "line": "",
        "C": f"{_GREEN} bold" if four_colour else "bold",
        "D": f"{_BLUE if four_colour else _RED} bold",
        "H": f"{_RED} bold",
        "S": "bold",
        "scan": f"{_GREEN} bold",
        **{f"qr{a}{b}": f"bg:{_INK[a]} {_INK[b]}" for a in (0, 1) for b in (0, 1)},
    }
    named = _NAMED | {"bg:#005f5f": "bg:ansiblue"} if sixteen_colours else {}
    return {
        name: " ".join(named.get(it, it) for it in style.split()) for name, style in theme.items()
    }
