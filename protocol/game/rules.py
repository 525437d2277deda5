"""The settings and presets. A setting's name, values, default and purpose stand here alone."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args

import msgspec

from protocol.support.errors import BadInput
from protocol.support.spelling import pick, spelling
from protocol.support.text import listed

MIN_SEATS = 2
MAX_SEATS = 100

Goal = Literal["lowest-pays", "highest-wins"]
Permission = Literal["allowed", "forbidden"]
Value = str | int | None
GROUPS = ("the game", "cards", "knocking", "paying")
_GAME, _CARDS, _KNOCKING, _PAYING = GROUPS
_CHIPS: Goal = "lowest-pays"
_STAKE = r"\A[0-9]{1,9}(\.[0-9]{1,8})?\Z"
_LATER_VALUES = {"pays-alone"}
"""Values that format 1 lacks, of settings that it has."""

T = TypeVar("T")


def _about(group: str, purpose: str, only: Goal | None = None, **limits: int) -> msgspec.Meta:
    return msgspec.Meta(description=purpose, extra={"group": group, "only": only, **limits})


def _first(default: T) -> T:
    """The default of a setting of format 1. Such a one is always written out."""
    field: T = msgspec.field(default_factory=lambda: default)
    return field


class Rules(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    rename="kebab",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """How a game is played. Start from `Rules.preset(name)` and use `changed` for house rules."""

    goal: Annotated[Goal, _about(_GAME, "whether the lowest hand pays or the highest wins")] = (
        _first("lowest-pays")
    )
    three_of_a_kind: Annotated[
        Literal["off", "30", "30.5"], _about(_CARDS, "what three cards of one rank score")
    ] = _first("30")
    chips: Annotated[
        int, _about(_GAME, "chips that each player starts with", _CHIPS, least=1, most=20)
    ] = _first(3)
    knocker_pays: Annotated[
        int,
        _about(_PAYING, "chips that a knocker with the lowest hand pays", _CHIPS, least=1, most=2),
    ] = _first(2)
    knocker_tie: Annotated[
        Literal["safe", "pays", "pays-alone"],
        _about(_PAYING, "a knocker who ties for lowest", _CHIPS),
    ] = _first("safe")
    out_when: Annotated[
        Literal["losing-with-none", "unable-to-pay", "none-left"],
        _about(_GAME, "what puts a player out", _CHIPS),
    ] = _first("losing-with-none")
    winner: Annotated[
        Literal["last-in", "last-with-chips"], _about(_GAME, "who wins the game", _CHIPS)
    ] = _first("last-in")
    stake: Annotated[str | None, _about(_GAME, "the price of one chip", _CHIPS)] = _first(None)
    wins: Annotated[
        int, _about(_GAME, "hands needed to win the game", "highest-wins", least=1, most=20)
    ] = _first(3)
    take_back: Annotated[Permission, _about(_CARDS, "discarding the card that you just took")] = (
        _first("allowed")
    )
    knock_minimum: Annotated[
        int, _about(_KNOCKING, "the score needed to knock", least=0, most=30)
    ] = _first(0)
    first_turn_knock: Annotated[Permission, _about(_KNOCKING, "knocking on your first turn")] = (
        _first("allowed")
    )
    empty_stock: Annotated[
        Literal["draw", "showdown"], _about(_CARDS, "how a hand ends when the stock runs out")
    ] = _first("draw")

    # Later settings. Each is left out everywhere while it has its default.
    stand: Annotated[
        Literal["empty-stock", "after-knock"], _about(_KNOCKING, "when you may keep your cards")
    ] = "empty-stock"
    deck: Annotated[Literal[52, 32], _about(_CARDS, "the cards in a deck")] = 52
    knocker_pays_on_31: Annotated[
        int, _about(_PAYING, "chips that a knocker pays to a 31", _CHIPS, least=1, most=2)
    ] = 1
    who_pays: Annotated[
        Literal["lowest", "all-but-highest"],
        _about(_PAYING, "who pays when hands are compared", _CHIPS),
    ] = "lowest"
    ties: Annotated[Literal["equal", "highest-card"], _about(_CARDS, "equal scores")] = "equal"
    opening_knock: Annotated[
        Literal["last-turns", "showdown"],
        _about(_KNOCKING, "what follows a knock that is a hand's first move"),
    ] = "last-turns"
    hands: Annotated[
        int | None, _about(_GAME, "hands after which a sole leader wins", least=1, most=50)
    ] = None

    def __post_init__(self) -> None:
        for setting in SETTINGS.values():
            if not setting.allows(value := setting.of(self)):
                kind = "a whole number" if int in map(type, setting.values) else "a string"
                raise BadInput(
                    f"{setting.name} can't be {value!r}. It is {kind}: {setting.choices}."
                )
            if setting.later and value == setting.default:  # msgspec omits only the very object.
                msgspec.structs.force_setattr(self, setting.field, setting.default)
        if (self.opening_knock, self.first_turn_knock) == ("showdown", "forbidden"):
            raise BadInput(
                "opening-knock showdown needs a knock on the first turn, which first-turn-knock "
                "forbids. Change one of them."
            )

    @property
    def format(self) -> Literal[1, 2]:
        """Of the record of a game under these rules."""
        return 2 if self.newer_rules() else 1

    def newer_rules(self) -> dict[str, str]:
        """What format 1 lacks of these rules: each as a program announces it, and in words."""
        return {
            setting.token(value): f"{name} {value}"
            for name, setting in SETTINGS.items()
            if setting.is_novel(value := setting.of(self))
        }

    @classmethod
    def preset(cls, name: str) -> "Rules":
        """The rules called `standard`, `markers`, `highest` or `scat`."""
        return PRESETS[pick(usual_name(name), PRESETS, "a preset")]

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """These rules with other settings, given as people type them: `{"chips": "4"}`."""
        values: dict[Setting, Value] = {}
        for name, typed in settings.items():
            value = (setting := Setting.named(name)).parse(typed)
            if values.setdefault(setting, value) != value:
                raise BadInput(f"{setting.name} was given two values. Leave one out.")
        rules = msgspec.structs.replace(self, **{s.field: value for s, value in values.items()})
        for setting in values:
            setting.check_used(rules)
        unused = {s.field: s.default for s in SETTINGS.values() if not s.used_by(rules)}
        return msgspec.structs.replace(rules, **unused)

    def settings(self) -> dict[str, Value]:
        """By name, with None for those that the goal doesn't use. A later one only if it is set."""
        return {
            name: s.of(self) if s.used_by(self) else None
            for name, s in SETTINGS.items()
            if not s.later or s.of(self) != s.default
        }

    def nearest_preset(self) -> tuple[str, dict[str, Value]]:
        """The preset most like these rules, and the settings that differ from it."""
        mine = self.settings()
        differences = {
            name: {key: it for key, it in mine.items() if it != theirs.get(key)}
            for name, theirs in ((name, preset.settings()) for name, preset in PRESETS.items())
            if theirs["goal"] == self.goal
        }
        return min(differences.items(), key=lambda item: len(item[1]))


class Setting(NamedTuple):
    """One field of `Rules`, as flags, files and the lobby see it."""

    name: str
    purpose: str
    group: str
    only: Goal | None
    values: tuple[str | int, ...] | range
    """Empty for the stake, which is any decimal."""
    default: Value
    later: bool
    """Whether it came after format 1."""

    @staticmethod
    def named(text: str) -> "Setting":
        return SETTINGS[pick(usual_name(text), SETTINGS, "a setting")]

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            ends = f"{self.values[0]} {'to' if len(self.values) > 2 else 'or'} {self.values[-1]}"
            return ends if self.default is not None else f"{ends}, or none"
        return listed(self.values, "or") or "a decimal such as 0.25, or none"

    def of(self, rules: Rules) -> Value:
        value: Value = getattr(rules, self.field)
        return value

    def allows(self, value: object) -> bool:
        if value is None:
            return self.default is None
        if self.values:
            return type(value) is type(self.values[0]) and value in self.values
        return bool(isinstance(value, str) and re.match(_STAKE, value))

    def is_novel(self, value: Value) -> bool:
        return value != self.default if self.later else value in _LATER_VALUES

    def token(self, value: Value) -> str:
        """How a program announces that it can play this value."""
        is_range = isinstance(self.values, range)
        return f"{self.name}={f'{self.values[0]}..{self.values[-1]}' if is_range else value}"

    def used_by(self, rules: Rules) -> bool:
        return self.only in (None, rules.goal)

    def check_used(self, rules: Rules) -> None:
        if not self.used_by(rules):
            raise BadInput(
                f"{self.name} is not used when the goal is {rules.goal}. "
                f"Leave it out, or set the goal to {self.only}."
            )

    def parse(self, value: object) -> str | int | None:
        text = str(value).strip()
        if re.fullmatch(r"\+?[1-9][0-9]{0,2},[0-9]{3}", text):
            readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
            raise BadInput(f"{self.name} {text} could mean {readings}. Write the one you mean.")
        number = _number(text)
        if self.default is None and (
            text.lower() in ("none", "off") or (number == 0 and not self.values)
        ):
            return None
        if isinstance(self.values, range):
            if number is not None and number in self.values:
                return int(number)
        elif self.values:
            spelled = text if number is None else f"{number.normalize():f}"
            values = {str(value): value for value in self.values}
            return values[pick(spelled, values, f"a value of {self.name}")]
        elif number is not None and re.match(_STAKE, f"{number:f}"):
            return f"{number:f}"
        raise BadInput(f"{self.name} can't be {text[:40]!r}. It can be {self.choices}.")


def usual_name(typed: str) -> str:
    """A setting or a preset that was called by its other name, by its first."""
    return OTHER_NAMES.get(spelling(typed), typed)


def _number(text: str) -> Decimal | None:
    # Python writes a very small number with an exponent, however it was typed.
    written = re.fullmatch(r"\+?([0-9]{1,20}|[0-9]{0,20}[.,][0-9]{1,20})([eE]-0?[0-9])?", text)
    return Decimal(text.replace(",", ".")) if written else None


def _setting(field: msgspec.structs.FieldInfo) -> Setting:
    kind, about = get_args(field.type)
    extra, later = about.extra, field.default_factory is msgspec.NODEFAULT
    words = tuple(word for word in get_args(kind) if isinstance(word, str | int))
    return Setting(
        field.encode_name,
        about.description,
        extra["group"],
        extra["only"],
        range(extra["least"], extra["most"] + 1) if "least" in extra else words,
        field.default if later else field.default_factory(),
        later,
    )


SETTINGS = {field.encode_name: _setting(field) for field in msgspec.structs.fields(Rules)}
NEWER_RULES = tuple(
    dict.fromkeys(s.token(it) for s in SETTINGS.values() for it in s.values if s.is_novel(it))
)
"""All that this program can play beyond format 1."""
OTHER_NAMES = {"lives": "chips", "blitz": "scat"}

PRESETS = {
    "standard": Rules(),
    "markers": Rules(three_of_a_kind="off", out_when="unable-to-pay"),
    "highest": Rules(goal="highest-wins", three_of_a_kind="off"),
    "scat": Rules(three_of_a_kind="off", take_back="forbidden"),
}
