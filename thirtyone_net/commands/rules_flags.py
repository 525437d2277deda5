"""`--rules` and one flag per setting."""

import argparse
from pathlib import Path

from protocol.game.rules import OTHER_NAMES, PRESETS, SETTINGS, Rules, usual_name
from protocol.support.errors import BadInput
from protocol.support.files import expanded
from protocol.support.spelling import spelling
from protocol.support.text import clean, listed


def add_rules_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--rules", metavar="PRESET|FILE", help=f"{listed(PRESETS, 'or')}, or a TOML file"
    )
    for name, setting in SETTINGS.items():
        flags = [f"--{name}", *(f"--{other}" for other, it in OTHER_NAMES.items() if it == name)]
        group.add_argument(*flags, metavar="X", help=f"{setting.purpose}: {setting.choices}")


def rules_given(args: argparse.Namespace) -> bool:
    return args.rules is not None or bool(_settings(args))


def rules_from(args: argparse.Namespace) -> Rules:
    chosen: str = "standard" if args.rules is None else args.rules
    try:
        is_preset = spelling(usual_name(chosen)) in PRESETS
        # Someone may have had a file called scat before there was such a preset.
        is_own = spelling(usual_name(chosen)) == "scat" and Path(chosen).is_file()
        if (is_preset and not is_own) or not _looks_like_a_file(Path(chosen)):
            return Rules.preset(chosen).changed(_settings(args))

        from protocol.game import rules_file

        with expanded(chosen).open("rb") as file:
            data = file.read(rules_file.MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Can't read the rules file {clean(chosen)}: {error.strerror}.") from None
    return rules_file.read_rules(data, clean(chosen), _settings(args))


def _looks_like_a_file(path: Path) -> bool:
    return bool(path.suffix) or len(path.parts) > 1 or path.is_file()


def _settings(args: argparse.Namespace) -> dict[str, str]:
    given = {name: getattr(args, setting.field) for name, setting in SETTINGS.items()}
    return {name: value for name, value in given.items() if value is not None}
