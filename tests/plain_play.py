"""Playing the real command in plain mode, by typing."""

import json

from tests.processes import ON_LOOPBACK, run

HOST = ("host", *ON_LOOPBACK, "--pace", "0")


def verified(home, *args):
    result = run(home, "verify", "--json", *args)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)


def play_by_typing(player):
    """Answer each prompt until the game is over."""
    while (prompt := player.expect(r"^Type .*|^Your record")[0]) != "Your record":
        if "discard" in prompt:
            player.type("Discard 1")
        elif "take" in prompt:
            player.type("K" if "knock" in prompt else "take")
        elif "next" in prompt or "skip" in prompt:
            player.type("next" if "next" in prompt else "skip")
