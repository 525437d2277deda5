"""Declares `--rules` and a flag for each setting, and builds the rules that they ask for."""

import argparse
from collections.abc import Collection
from pathlib import Path

from protocol.game.rules import OTHER_NAMES, PRESETS, SETTINGS, Rules, Setting, usual_name
from protocol.support.errors import BadInput
from protocol.support.files import expanded
from protocol.support.spelling import spelling
from protocol.support.text import clean, listed


def add_rules_flags(parser: argparse.ArgumentParser, leading: Collection[str] = ()) -> None:
    """Add the flags for the rules. The settings named in `leading` go at the top of the help."""
    group = parser.add_argument_group(
        "house rules", "To read what these do, try them on `thirtyone rules`."
    )
    group.add_argument(
        "--rules",
        metavar="NAME|FILE",
        help=f"start from a ready-made set of rules ({listed(PRESETS, 'or')}), "
        "or from a file of your own",
    )
    for name, setting in SETTINGS.items():
        aliases = [alias for alias, usual in OTHER_NAMES.items() if usual == name]
        flags = [f"--{flag}" for flag in (name, *aliases)]
        section = parser if name in leading else group
        about = f"{setting.purpose}: {setting.choices}"
        section.add_argument(*flags, metavar=_placeholder(setting), help=about)
    group.add_argument(
        "--no-peeking",
        dest="deal",
        action="store_const",
        const="shared",
        help="deal so that not even the host's computer can see the cards; short for --deal shared",
    )


def _placeholder(setting: Setting) -> str:
    """Return the word that stands for a setting's value in the help."""
    if not setting.values:
        return "AMOUNT"
    return "N" if setting.is_whole_number else "CHOICE"


def rules_given(args: argparse.Namespace) -> bool:
    """Return whether the command line says anything about the rules."""
    return args.rules is not None or bool(_settings_given(args))


def rules_from(args: argparse.Namespace, otherwise: Rules | None = None) -> Rules:
    """Return the preset or file that `--rules` names, changed by the flags for single settings.

    Without `--rules`, those flags change the rules `otherwise`, or else the standard ones.
    """
    if args.rules is None and otherwise:
        return otherwise.changed(_settings_given(args))
    chosen: str = "standard" if args.rules is None else args.rules
    settings = _settings_given(args)
    try:
        if _means_a_preset(chosen):
            return Rules.preset(chosen).changed(settings)

        from protocol.game import rules_file  # Only a file needs the TOML parser loaded.

        with expanded(chosen).open("rb") as file:
            data = file.read(rules_file.MAX_BYTES + 1)  # The extra byte shows a file is too long.
    except OSError as error:
        raise BadInput(f"Can't read the rules file {clean(chosen)}: {error.strerror}.") from None
    return rules_file.read_rules(data, clean(chosen), settings)


def _means_a_preset(chosen: str) -> bool:
    """Return whether the value of `--rules` is a preset's name, even misspelt, and not a file's."""
    name = spelling(usual_name(chosen))
    # Someone may have had a file called scat before there was such a preset.
    if name == "scat" and Path(chosen).is_file():
        return False
    return name in PRESETS or not _looks_like_a_file(Path(chosen))


def _looks_like_a_file(path: Path) -> bool:
    return bool(path.suffix) or len(path.parts) > 1 or path.is_file()


def _settings_given(args: argparse.Namespace) -> dict[str, str]:
    given = {name: getattr(args, setting.field) for name, setting in SETTINGS.items()}
    return {name: value for name, value in given.items() if value is not None}
