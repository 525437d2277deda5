"""The rules, the bots' level and the turn time, as the host sets them in the lobby."""

from msgspec.structs import replace

from client.bots.bot import LEVELS
from client.ui.actions.declaring import ActionGroup, Choice, OptionalWords, Text
from client.ui.sitting import Sitting
from client.ui.view import Action, Paragraph
from client.ui.words import actions as words
from client.ui.words.how_to_play import how_to_play
from client.ui.words.rules import PRESET_MEANINGS, meaning
from protocol.game.rules import GROUPS, PRESETS, SETTINGS, Rules, Setting, usual_name
from protocol.support.errors import BadInput, Problem
from protocol.support.spelling import spelling
from protocol.wire import messages as m
from protocol.wire.status import TableStatus

group = ActionGroup()

_TURN_TIMES = ("none", "10", "15", "20", "30", "45", "60", "90", "120")
_LONGEST_TURN_SECONDS = 86400
_LONGEST_VALUE = 20


def _in_lobby(sitting: Sitting) -> bool:
    return sitting.in_lobby


def _attach_editor(sitting: Sitting, action: Action) -> Action:
    """For the host in the lobby, the key opens a menu. Anyone else can only ask for the rules."""
    status = sitting.session.status
    if not (status and sitting.runs_table and sitting.session.online and sitting.in_lobby):
        return replace(action, key="", place="hidden")
    return replace(action, menu=(*_rules_rows(sitting.rules), *_table_rows(status)))


@group.action(
    "rules",
    key="r",
    takes=OptionalWords(),
    place="aside",
    works_offline=True,
    adjust=_attach_editor,
)
def show_or_change_rules(sitting: Sitting, change: str) -> list[Paragraph] | None:
    """With no `change`, explain the rules. A change is a preset, or a setting and its value."""
    if not change:
        return [Paragraph(text, "notice", heading) for heading, text in how_to_play(sitting.rules)]
    if not sitting.session.online:
        raise Problem(words.OFFLINE)
    sitting.session.request(m.SetRules(_changed_rules(sitting.rules, change)))
    return None


@group.action(
    "level", takes=Choice(lambda _: LEVELS), when=_in_lobby, place="hidden", host_only=True
)
def set_bot_level(sitting: Sitting, level: str) -> None:
    status = sitting.session.status
    assert status
    sitting.session.request(m.SetOptions(level, status.turn_time))


@group.action("time", takes=Text(_LONGEST_VALUE), when=_in_lobby, place="hidden", host_only=True)
def set_turn_time(sitting: Sitting, typed: str) -> None:
    status = sitting.session.status
    assert status
    sitting.session.request(m.SetOptions(status.bot_level or "", _seconds_meant(typed)))


def _changed_rules(rules: Rules, change: str) -> Rules:
    whole = spelling(usual_name(change))  # So "Lives" is read as "chips", and "Blitz" as "scat".
    if whole in SETTINGS:
        raise BadInput(words.NO_VALUE.format(SETTINGS[whole].choices))
    spaced = change.replace("=", " ")
    first_word, _, amount = spaced.partition(" ")
    if spelling(first_word) == "stake":  # Only this value can have a space in it, as in "0,25 €".
        return rules.changed({"stake": amount})
    setting, _, value = spaced.rpartition(" ")
    if setting and whole not in PRESETS:
        return rules.changed({setting: value})
    return _preset_with_same_stake(change, rules)


def _preset_with_same_stake(name: str, rules: Rules) -> Rules:
    """A preset says how to play, and not what for."""
    preset = Rules.preset(name)
    if rules.stake and SETTINGS["stake"].used_by(preset):
        return preset.changed({"stake": rules.stake})
    return preset


def _seconds_meant(typed: str) -> float | None:
    """The turn time for "30", "30 s" or "none". None is for no limit."""
    if typed.lower() in ("none", "off"):
        return None
    digits = typed.lower().removesuffix("s").strip()
    if (
        not digits.isdecimal()
        or len(digits) > _LONGEST_VALUE
        or int(digits) > _LONGEST_TURN_SECONDS
    ):
        raise BadInput(words.what_is_missing("time"))
    return float(digits) or None


# The editor's rows. Each is an action whose id is the command that changes that one thing.


def _rules_rows(rules: Rules) -> list[Action]:
    preset, _ = rules.nearest_preset()
    rows = [_row("rules", preset, tuple(PRESETS), PRESET_MEANINGS[preset])]
    for setting in sorted(SETTINGS.values(), key=lambda setting: GROUPS.index(setting.group)):
        if setting.used_by(rules):
            value = setting.of(rules)
            about = meaning(setting.name, value)
            rows.append(
                _row(f"rules {setting.name}", value, _values(setting), about, setting.group)
            )
    return rows


def _table_rows(status: TableStatus) -> list[Action]:
    seconds = f"{status.turn_time:g}" if status.turn_time else None
    return [
        _row("level", status.bot_level, LEVELS, words.ABOUT_LEVEL, words.THE_TABLE),
        _row("time", seconds, _TURN_TIMES, words.ABOUT_TIME, words.THE_TABLE),
    ]


def _values(setting: Setting) -> tuple[str, ...]:
    """The values to pick from. There are none for a setting that has to be typed."""
    values = tuple(str(value) for value in setting.values)
    return ("none", *values) if values and setting.default is None else values


def _row(
    command: str, value: object, options: tuple[str, ...], about: str, heading: str = ""
) -> Action:
    return Action(
        id=command,
        key="",
        label=words.SETTING_LABELS.get(command, command.removeprefix("rules ")),
        place="main",
        takes="choice" if options else "text",
        options=options,
        value="none" if value is None else str(value),
        about=about,
        longest=_LONGEST_VALUE,
        group=heading,
    )
