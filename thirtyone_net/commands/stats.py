"""Your wins, your knocks and your luck, over all your games."""

import argparse
import json
from collections.abc import Collection

from client.review.luck import stats_of
from client.storage.index import Index, in_order
from client.storage.summary import GameStats, Luck
from client.ui.words.stats import tell_stats
from protocol.support import files
from thirtyone_net.commands.printing import add_text_flags, say
from thirtyone_net.progress import progress

EXAMPLES = "  thirtyone stats\n  thirtyone stats --json\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print them as JSON")
    add_text_flags(parser)


def run(args: argparse.Namespace) -> int:
    games = _read_games()
    if args.json:
        print(json.dumps(_as_json(games.values())))
    elif not games:
        say(args, "You have played no game on this computer yet. Try: thirtyone play")
    else:
        for line in tell_stats(games):
            is_chart = line.startswith(" ")
            say(args, line, hang=None if is_chart else 0)
    return 0


def _read_games() -> dict[int, GameStats]:
    """Return how each game played on this computer went, keyed by its number in `games`."""
    games: dict[int, GameStats] = {}
    with progress(lambda: f"Reading records, {len(games):,} so far"):
        index = Index(files.home())
        for number, records in enumerate(in_order(index.games()), start=1):
            players_records = [record for record in records if record.owner is not None]
            if players_records:
                # If two players shared this computer, the game counts for whoever played last.
                latest = max(players_records, key=lambda record: record.played)
                games[number] = index.stats(latest, stats_of)
        index.save()
    return games


def _as_json(games: Collection[GameStats]) -> dict[str, object]:
    deals = sum((game.deals for game in games), Luck())
    draws = sum((game.draws for game in games), Luck())
    return {
        "games": len(games),
        "finished": sum(game.finished for game in games),
        "wins": sum(game.won for game in games),
        "hands": sum(game.hands for game in games),
        "knocks": sum(game.knocks for game in games),
        "knocks_paid_off": sum(game.knocks_held for game in games),
        "luck": {
            "deals": _luck_as_json(deals),
            "draws": _luck_as_json(draws),
            "all": _luck_as_json(deals + draws),
        },
    }


def _luck_as_json(luck: Luck) -> dict[str, float]:
    return {"count": luck.count, "gain": round(luck.gain, 3), "z": round(luck.z, 3)}
