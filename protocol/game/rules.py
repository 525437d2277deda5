"""The settings and presets. A setting's name, values, default and purpose stand here alone."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec

from protocol.errors import BadInput
from protocol.spelling import pick, spelling
from protocol.text import listed

MIN_SEATS = 2
MAX_SEATS = 100

Goal = Literal["lowest-pays", "highest-wins"]
Permission = Literal["allowed", "forbidden"]
_STAKE = r"\A[0-9]{1,9}(\.[0-9]{1,8})?\Z"


def _about(purpose: str, only: Goal | None = None, **limits: Any) -> msgspec.Meta:
    return msgspec.Meta(description=purpose, extra={"only": only}, **limits)


class Rules(msgspec.Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """How a game is played. Start from `Rules.preset(name)` and use `changed` for house rules."""

    goal: Annotated[Goal, _about("whether the lowest hand pays or the highest wins")] = (
        "lowest-pays"
    )
    three_of_a_kind: Annotated[
        Literal["off", "30", "30.5"], _about("what three cards of one rank score")
    ] = "30"
    chips: Annotated[
        int, _about("chips that each player starts with", "lowest-pays", ge=1, le=20)
    ] = 3
    knocker_pays: Annotated[
        int, _about("chips that a knocker with the lowest hand pays", "lowest-pays", ge=1, le=2)
    ] = 2
    knocker_tie: Annotated[
        Literal["safe", "pays"], _about("a knocker who ties for lowest", "lowest-pays")
    ] = "safe"
    out_when: Annotated[
        Literal["losing-with-none", "unable-to-pay", "none-left"],
        _about("what puts a player out", "lowest-pays"),
    ] = "losing-with-none"
    winner: Annotated[
        Literal["last-in", "last-with-chips"], _about("who wins the game", "lowest-pays")
    ] = "last-in"
    stake: Annotated[
        Annotated[str, msgspec.Meta(pattern=_STAKE)] | None,
        _about("the price of one chip", "lowest-pays"),
    ] = None
    wins: Annotated[int, _about("hands needed to win the game", "highest-wins", ge=1, le=20)] = 3
    take_back: Annotated[Permission, _about("discarding the card that you just took")] = "allowed"
    knock_minimum: Annotated[int, _about("the score needed to knock", ge=0, le=30)] = 0
    first_turn_knock: Annotated[Permission, _about("knocking on your first turn")] = "allowed"
    empty_stock: Annotated[
        Literal["draw", "showdown"], _about("how a hand ends when the stock runs out")
    ] = "draw"

    def __post_init__(self) -> None:
        for setting in SETTINGS.values():
            if not setting.allows(value := setting.of(self)):
                kind = "a whole number" if isinstance(setting.values, range) else "a string"
                raise BadInput(
                    f"{setting.name} can't be {value!r}. It is {kind}: {setting.choices}."
                )

    @classmethod
    def preset(cls, name: str) -> "Rules":
        """The rules called `standard`, `markers` or `highest`."""
        return PRESETS[pick(name, PRESETS, "a preset")]

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """These rules with other settings, given as people type them: `{"chips": "4"}`."""
        values = {(found := Setting.named(n)): found.parse(v) for n, v in settings.items()}
        rules = msgspec.structs.replace(self, **{s.field: value for s, value in values.items()})
        for setting in values:
            setting.check_used(rules)
        unused = {s.field: s.of(Rules()) for s in SETTINGS.values() if not s.used_by(rules)}
        return msgspec.structs.replace(rules, **unused)

    def settings(self) -> dict[str, str | int | None]:
        """Every setting by name, with None for those that the goal doesn't use."""
        return {name: s.of(self) if s.used_by(self) else None for name, s in SETTINGS.items()}

    def nearest_preset(self) -> tuple[str, dict[str, str | int | None]]:
        """The preset most like these rules, and the settings that differ from it."""
        mine = self.settings()
        differences = {
            name: {key: mine[key] for key, value in preset.settings().items() if mine[key] != value}
            for name, preset in PRESETS.items()
            if preset.goal == self.goal
        }
        return min(differences.items(), key=lambda item: len(item[1]))


class Setting(NamedTuple):
    """One field of `Rules`, as flags, files and the lobby see it."""

    name: str
    purpose: str
    only: Goal | None
    values: tuple[str, ...] | range
    """Empty for the stake, which is any decimal."""

    @staticmethod
    def named(text: str) -> "Setting":
        return SETTINGS[pick(text, SETTINGS, "a setting")]

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} {'to' if len(self.values) > 2 else 'or'} {self.values[-1]}"
        return listed(self.values, "or") or "a decimal such as 0.25, or none"

    def of(self, rules: Rules) -> str | int | None:
        value: str | int | None = getattr(rules, self.field)
        return value

    def allows(self, value: object) -> bool:
        if self.values:
            return type(value) is type(self.values[0]) and value in self.values
        return value is None or bool(isinstance(value, str) and re.match(_STAKE, value))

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
        if isinstance(self.values, range):
            if number is not None and number in self.values:
                return int(number)
        elif self.values:
            spelled = text if number is None else f"{number.normalize():f}"
            return pick(spelled, self.values, f"a value of {self.name}")
        elif text.lower() in ("none", "off") or number == 0:
            return None
        elif number is not None and re.match(_STAKE, f"{number:f}"):
            return f"{number:f}"
        raise BadInput(f"{self.name} can't be {text[:40]!r}. It can be {self.choices}.")


def _number(text: str) -> Decimal | None:
    # Python writes a very small number with an exponent, however it was typed.
    written = re.fullmatch(r"\+?([0-9]{1,20}|[0-9]{0,20}[.,][0-9]{1,20})([eE]-0?[0-9])?", text)
    return Decimal(text.replace(",", ".")) if written else None


def _setting(field: str, annotation: object) -> Setting:
    kind, about = get_args(annotation)
    words = tuple(word for word in get_args(kind) if isinstance(word, str))
    values = range(about.ge, about.le + 1) if kind is int else words
    return Setting(spelling(field), about.description, about.extra["only"], values)


SETTINGS = {spelling(name): _setting(name, kind) for name, kind in Rules.__annotations__.items()}

PRESETS = {
    "standard": Rules(),
    "markers": Rules(three_of_a_kind="off", out_when="unable-to-pay"),
    "highest": Rules(goal="highest-wins", three_of_a_kind="off"),
}
