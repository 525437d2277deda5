"""Your wins, your knocks and your luck, over all your games."""

import argparse
import json

from client.review.luck import form_of
from client.storage.index import Index, in_order
from client.storage.summary import GameStats, Luck
from client.ui.words.form import tell_form
from protocol.support import files
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.progress import progress

EXAMPLES = "  thirtyone stats\n  thirtyone stats --json\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print them as JSON")
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    games: list[tuple[int, GameStats]] = []
    with progress(lambda: f"Reading records, {len(games):,} so far"):
        index = Index(files.home())
        for number, game in enumerate(in_order(index.games()), 1):
            # With two players on one computer, the one who last played in it.
            if seated := [listed for listed in game if listed.owner is not None]:
                games.append((number, index.form(max(seated, key=lambda it: it.played), form_of)))
        index.save()
    if args.json:
        print(json.dumps(_as_json([form for _, form in games])))
    elif not games:
        say(args, "You have played no game on this computer yet. Try: thirtyone play")
    for line in tell_form(games) if games and not args.json else ():
        say(args, line, hang=None if line.startswith(" ") else 0)
    return 0


def _as_json(forms: list[GameStats]) -> dict[str, object]:
    def luck(sums: Luck) -> dict[str, float]:
        return {"count": sums.count, "gain": round(sums.gain, 3), "z": round(sums.z, 3)}

    deals, draws = sum((it.deals for it in forms), Luck()), sum((it.draws for it in forms), Luck())
    return {
        "games": len(forms),
        "finished": sum(it.finished for it in forms),
        "wins": sum(it.won for it in forms),
        "hands": sum(it.hands for it in forms),
        "knocks": sum(it.knocks for it in forms),
        "knocks_paid_off": sum(it.knocks_held for it in forms),
        "luck": {"deals": luck(deals), "draws": luck(draws), "all": luck(deals + draws)},
    }
