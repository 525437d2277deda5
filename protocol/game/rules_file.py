"""A rules file: flat TOML, forgiving of the ways in which people type and save it."""

import contextlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal

from protocol.game.rules import SETTINGS, Rules, Setting, usual_name
from protocol.support.errors import BadInput
from protocol.support.spelling import pick

MAX_BYTES = 64 * 1024


def read_rules(data: bytes, name: str, flags: Mapping[str, object] = {}) -> Rules:
    """The rules in a file's bytes, with `flags` winning over them. Errors name the line."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is over 64 KiB, more than any rules file.")
    text = unicodedata.normalize("NFKC", data.decode(json.detect_encoding(data), errors="replace"))
    values: dict[str, object] = {}
    lines: dict[str, int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if content := line.partition("#")[0].strip():
            with _at(name, number):
                key, value = _setting(content)
                if values.setdefault(key, value) != value:
                    raise BadInput(f"{key} already has another value on line {lines[key]}.")
                lines[key] = number
    preset = Rules.preset(str(values.pop("preset", "standard")))
    written = preset.changed({"goal": values.get("goal", preset.goal)})
    final = written.changed({key: flags[key] for key in flags if key == "goal"})
    for key in values:
        if not SETTINGS[key].used_by(final):
            with _at(name, lines[key]):
                SETTINGS[key].check_used(written)
    kept = {key: value for key, value in values.items() if SETTINGS[key].used_by(final)}
    return preset.changed(kept | {Setting.named(key).name: flags[key] for key in flags})


def _setting(line: str) -> tuple[str, object]:
    if not (parts := re.fullmatch(r"([^=:\[]+)[=:](.*)", line)):
        raise BadInput("Expected a setting and its value, such as: chips = 4")
    key = pick(usual_name(_unquoted(parts[1])), ["preset", *SETTINGS], "a setting")
    value = _unquoted(parts[2])
    if key == "preset":
        return key, Rules.preset(value).nearest_preset()[0]
    return key, Setting.named(key).parse(value)


def _unquoted(text: str) -> str:
    """A TOML value as text. What isn't TOML (`0,25`, bare words, curly quotes) stays as typed."""
    try:
        return str(tomllib.loads(f"value = {text}", parse_float=Decimal)["value"])
    except (ValueError, ArithmeticError, RecursionError):
        return text.strip().strip("“”„‘’\"'")


@contextlib.contextmanager
def _at(name: str, line: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}, line {line}: {error}") from None
