"""Play many games between bots, and compare their win rates.

The games follow the real rules, with no network or signatures. A seed always gives the same
result, however many cores play it.
"""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, redirect_stdout

from client.bots.bot import LEVELS, load_bot
from protocol.game.rules import MAX_SEATS, MIN_SEATS
from protocol.support.errors import BadInput
from protocol.support.streams import is_terminal
from protocol.support.text import counted
from thirtyone_net.arena.games import ArenaResults
from thirtyone_net.arena.workers import play_on_cores
from thirtyone_net.commands.rules_flags import add_rules_flags, rules_from

EXAMPLES = """\
  thirtyone arena hard normal normal normal
  thirtyone arena mybot.py normal --games 4000 --seed 1
  thirtyone arena hard easy --rules highest --json
"""

_BAR_CELLS = 30
_SHARES = {"median": 0.5, "p99": 0.99}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bots",
        nargs="*",
        default=list(LEVELS),
        metavar="BOT",
        help=f"one for each seat: {', '.join(LEVELS)} or FILE.py (default: one of each level)",
    )
    add("--games", type=_count, default=1000, metavar="N", help="how many (default: 1000)")
    add("--seed", type=int, metavar="S", help="repeat the games of this seed (default: a new one)")
    add("--jobs", type=_count, metavar="N", help="how many cores to use (default: all)")
    add("--timing", action="store_true", help="also say how long each bot takes over a move")
    add("--json", action="store_true", help="print the result as JSON")
    add_rules_flags(parser)


def run(args: argparse.Namespace) -> int:
    if not MIN_SEATS <= len(args.bots) <= MAX_SEATS:
        raise BadInput(
            f"Name a bot for each of {MIN_SEATS} to {MAX_SEATS} seats, "
            "as in `thirtyone arena hard normal`."
        )
    rules = rules_from(args)
    with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
        names = [load_bot(bot).name for bot in args.bots]
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    with closing(play_on_cores(args.bots, rules, seed, args.games, args.jobs or _cores())) as parts:
        tally = _gather(parts, args.games)
    if args.json:
        report = _report(tally, names, args.timing) | {"seed": seed, "rules": rules.settings()}
        print(json.dumps(report, indent=2))
    else:
        print(*_lines(tally, names, seed, args.timing), sep="\n")
    return 0


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _gather(parts: Iterable[ArenaResults], games: int) -> ArenaResults:
    tally, bar = ArenaResults(), ""
    try:
        for part in parts:
            tally.add(part)
            if is_terminal(sys.stderr):
                filled = "#" * (_BAR_CELLS * tally.games // games)
                bar = f"[{filled:.<{_BAR_CELLS}}] {tally.games:,} of {games:,} games"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    finally:
        if bar:
            print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
    return tally


def _report(tally: ArenaResults, names: Sequence[str], timing: bool) -> dict[str, object]:
    seats: list[dict[str, object]] = []
    for seat, name in enumerate(names):
        interval = [round(bound, 4) for bound in tally.interval(seat)]
        seats.append({"bot": name, "wins": tally.winners[seat], "interval": interval})
        if timing:
            seats[-1]["move_ms"] = {
                label: tally.milliseconds(seat, share) for label, share in _SHARES.items()
            }
    return {
        "games": tally.games,
        "seats": seats,
        "no_winner": tally.winners[None],
        "hands": tally.hands,
        "turns": tally.turns,
        "endings": dict(sorted(tally.endings.items())),
    }


def _lines(tally: ArenaResults, names: Sequence[str], seed: int, timing: bool) -> Iterator[str]:
    width = max(len(name) for name in names)
    heading = f"seat  {'bot':{width}}     wins    rate    95% interval"
    yield heading + ("   ms a move: median, 99%" if timing else "")
    for seat, name in enumerate(names):
        wins, (low, high) = tally.winners[seat], tally.interval(seat)
        line = f"{seat:4}  {name:{width}}  {wins:7,}  {wins / tally.games:6.1%}"
        line += f"  {f'{low:.1%} to {high:.1%}':>14}"
        if timing:
            line += "   " + ", ".join(
                f"{tally.milliseconds(seat, s):.1f}" for s in _SHARES.values()
            )
        yield line
    yield ""
    yield f"{counted(tally.games, 'game')} on seed {seed}. Par is {1 / len(names):.1%}."
    yield (
        f"A game took {tally.hands / tally.games:.2f} hands and a hand "
        f"{tally.turns / tally.hands:.2f} turns; "
        f"{tally.endings['thirty-one'] / tally.hands:.1%} of hands ended on 31."
    )
    if unfinished := tally.winners[None]:
        yield f"{counted(unfinished, 'game')} had no winner: too many hands settled nothing."
