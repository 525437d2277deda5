"""The rules, the bots' level and the turn time, as the host sets them in the lobby."""

from msgspec.structs import replace

from client.bots.bot import LEVELS
from client.ui.sitting import Sitting
from client.ui.view import Action, Paragraph
from client.ui.words import actions as words
from client.ui.words.rules import PRESET_MEANINGS, how_to_play, meaning
from protocol.game.rules import GROUPS, PRESETS, SETTINGS, Rules, usual_name
from protocol.support.errors import BadInput, Problem
from protocol.support.spelling import pick, spelling
from protocol.wire import messages as m

_TURN_TIMES = "none", "10", "15", "20", "30", "45", "60", "90", "120"
_LONGEST_TURN = 86400


def offer(s: Sitting, action: Action) -> Action:
    if not (s.is_host and s.session.online and s.in_lobby):
        return replace(action, key="", place="hidden")

    def row(
        command: str, value: object, options: tuple[str, ...], about: str, group: str = ""
    ) -> Action:
        label = words.SETTING_LABELS.get(command, command.removeprefix("rules "))
        shown = "none" if value is None else str(value)
        return Action(
            command,
            "",
            label,
            "main",
            options=options,
            value=shown,
            about=about,
            longest=20,
            group=group,
            takes="choice" if options else "text",
        )

    preset, details = s.rules.nearest_preset()[0], s.session.details
    menu = [row("rules", preset, (*PRESETS,), PRESET_MEANINGS[preset])]
    for setting in sorted(SETTINGS.values(), key=lambda setting: GROUPS.index(setting.group)):
        if setting.used_by(s.rules):
            name, value, options = setting.name, setting.of(s.rules), (*map(str, setting.values),)
            options = ("none", *options) if options and setting.default is None else options
            menu.append(row(f"rules {name}", value, options, meaning(name, value), setting.group))
    seconds = details.turn_time and f"{details.turn_time:g}"
    menu.append(row("level", details.level, LEVELS, words.ABOUT_LEVEL, words.THE_TABLE))
    menu.append(row("time", seconds, _TURN_TIMES, words.ABOUT_TIME, words.THE_TABLE))
    return replace(action, menu=tuple(menu))


def rules(s: Sitting, change: str) -> m.Request | list[Paragraph]:
    if not change:
        return [Paragraph(text, "notice", heading) for heading, text in how_to_play(s.rules)]
    if not s.session.online:
        raise Problem(words.OFFLINE)
    if (name := spelling(usual_name(change))) in SETTINGS:
        raise BadInput(words.NO_VALUE.format(SETTINGS[name].choices))
    setting, _, value = change.replace("=", " ").rpartition(" ")
    if setting and name not in PRESETS:
        return m.SetRules(s.rules.changed({setting: value}))
    return m.SetRules(Rules.preset(change))


def level(s: Sitting, typed: str) -> m.Request:
    return m.SetOptions(pick(typed, LEVELS, "a level"), s.session.details.turn_time)


def turn_time(s: Sitting, typed: str) -> m.Request:
    digits = "0" if typed.lower() in ("none", "off") else typed.lower().removesuffix("s").strip()
    if not (digits.isdecimal() and len(digits) < 9 and int(digits) <= _LONGEST_TURN):
        raise BadInput(words.ACTIONS["time"].bare)
    return m.SetOptions(s.session.details.level, float(digits) or None)
