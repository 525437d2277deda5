"""What other keyboards type on the keys that the game names."""

import unicodedata

_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian and Belarusian": "        ў  і",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Persian": "            ی      ظطز ذدپ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "Thai": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
}
_NUMBER_ROWS = {"French": "&é\"'", "Czech": "+ěšč", "Slovak": " ľ", "Vietnamese": "ăâêô"}
_KEYS = {"؟": "?"} | {
    typed: key
    for layouts, keys in ((_LAYOUTS, _LETTERS), (_NUMBER_ROWS, "1234"))
    for row in layouts.values()
    for typed, key in zip(row, keys, strict=False)
    if typed != " "
}


def meant(typed: str) -> str:
    """The key in that place on a US keyboard. Anything but one character is only lowered."""
    typed = typed.lower()
    if len(typed) != 1:
        return typed
    if typed.isdecimal():
        return str(int(typed))
    if unicodedata.east_asian_width(typed) == "F":  # As an input method types Latin letters.
        return unicodedata.normalize("NFKC", typed)
    return _KEYS.get(typed, typed)
