"""Explain how to play.

Add any house rules, and it explains the game as they would make it.
"""

import argparse

from client.ui.words.how_to_play import how_to_play
from client.ui.words.rules import rules_title
from protocol.game.rules import Rules
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.commands.rules_flags import add_rules_flags, rules_from

EXAMPLES = """\
  thirtyone rules
  thirtyone rules --rules markers --chips 5
  thirtyone rules --rules family.toml
"""

_HEADING_WIDTH = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_flags(parser)
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    explain(rules_from(args), args)
    return 0


def explain(rules: Rules, args: argparse.Namespace) -> None:
    """Print how to play under `rules`. Only `--plain` and `--ascii` are read from `args`."""
    say(args, f"How to play Thirty-One ({rules_title(rules)})", hang=0)
    say(args)
    for heading, text in how_to_play(rules):
        say(args, heading.ljust(_HEADING_WIDTH) + text, hang=_HEADING_WIDTH)
