"""What each typed line does."""

from collections.abc import Callable, Iterable, Iterator

from client.ui import actions as offers
from client.ui.actions import MOVE_KEYS, PLACES, Action
from client.ui.sitting import Controls
from client.ui.words import spoken as describe
from client.ui.words.rules import how_to_play
from protocol.errors import BadInput, Problem
from protocol.game.cards import DECK, Card
from protocol.game.moves import Move
from protocol.game.rules import PRESETS, SETTINGS, Rules, spelling
from protocol.text import CHAT_CHARACTERS, clean, fit_name, listed
from protocol.wire import messages as m

_HELP = """\
Moves: draw, take, knock, stand, or d, t, k, s. Then discard 2, discard 10h, or just 2.
To look: hand, table, hint, rules. After a showdown: next. With only bots left: skip.
Also: say TEXT, help, quit."""
_HOST_HELP = """\
In the lobby: start, bot, join, remove NAME, rules PRESET, rules SETTING VALUE, last.
In a game: go (stop waiting), wait (longer), play (for the idle player), remove NAME, rematch."""

_NOT_NOW = {
    "next": "There is no showdown waiting for you.",
    "skip": "You can skip to the end only when bots alone are playing.",
    "join": "A host who has stopped playing can join in again, in the lobby.",
    "agree": "No game is waiting for your answer.",
    "decline": "No game is waiting for your answer.",
    "last": "There are no other rules to go back to.",
    "go": "The table is not waiting for anyone that you could go on without.",
    "wait": "The table is not waiting for anyone who is away.",
    "play": "Only the host can do that, on another player's turn.",
}
_MOVES = (*MOVE_KEYS, *PLACES)
_KEY_OF: dict[str, str] = {move.kind: key for key, move in MOVE_KEYS.items()}
_ORDERS: dict[str, m.Request] = {"start": m.Begin(), "bot": m.AddBot(), "rematch": m.Rematch()}
_SHORT = {
    "h": "hint",
    "c": "say",
    "chat": "say",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "n": "next",
}


class Commands:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._session = controls, controls.session
        self._asked_how_to_quit = False

    def obey(self, line: str) -> Iterable[str]:
        """Carry out a line, and return what to print. Raises `Problem` to refuse it."""
        first, _, rest = clean(line).partition(" ")
        word = _SHORT.get(first.lower(), first.lower())
        if self._asked_how_to_quit:
            self._asked_how_to_quit = False
            return self._choose_way(rest.lower() if word == "quit" and rest else word)
        for action in offers.actions(self._controls):
            if word == action.word or (not word and action.key == "enter"):
                action.run()
                return []
        if move := self._move(word, rest):
            self._session.play(move)
            return []
        if word in _ORDERS:
            return self._send(_ORDERS[word])  # The host knows best why it is not on offer.
        if word in _NOT_NOW:
            raise Problem(_NOT_NOW[word])
        handlers: dict[str, Callable[[str], Iterable[str]]] = {
            "": lambda _: [],
            "hand": self._hand,
            "table": self._table,
            "hint": lambda _: [offers.hint(self._controls)],
            "say": self._say,
            "remove": self._remove,
            "rules": self._rules,
            "help": self._help,
            "quit": self._quit,
        }
        if word not in handlers:
            raise BadInput(f"There is no command {first[:20]!r}. Type help to see them all.")
        return handlers[word](rest)

    def _move(self, word: str, rest: str) -> Move | None:
        controls = self._controls
        if word != "discard":
            return offers.move_for(controls, _KEY_OF.get(word, word))
        if not rest or rest in PLACES:
            return offers.move_for(controls, rest) or Move("discard")
        if rest.isdigit():
            raise BadInput("Give the card's place, 1 to 4, or its name, such as 10h.")
        spoken = {controls.voice.card(card): card for card in DECK}
        return Move("discard", spoken.get(rest.lower()) or Card.parse(rest))

    def _send(self, request: m.Request) -> list[str]:
        if not self._session.online:
            raise Problem("You are not connected to the table.")
        self._session.request(request)
        return []

    def _say(self, text: str) -> list[str]:
        if not 0 < len(text) <= CHAT_CHARACTERS:
            raise BadInput(f"Type say, then up to {CHAT_CHARACTERS} characters.")
        return self._send(m.Say(text))

    def _remove(self, name: str) -> list[str]:
        if not name:
            raise BadInput("Type remove, then the name of a player.")
        return self._send(m.Remove(fit_name(name)))

    def _hand(self, _: str) -> Iterable[str]:
        if not (self._controls.stage == "play" and self._controls.held):
            raise Problem("You hold no cards just now.")
        return describe.own_hand(self._controls)

    def _table(self, _: str) -> Iterator[str]:
        ledger, status = self._session.ledger, self._session.status
        if ledger and self._controls.stage != "lobby":
            yield f"Hand {ledger.story.number}. Seal {ledger.seal}."
            yield from describe.table(self._controls, ledger.game, ledger.hand)
            yield from describe.invitation(self._controls, status) if status else ()
        elif status:
            yield from describe.lobby(self._controls, status)

    def _rules(self, change: str) -> Iterable[str]:
        rules = self._controls.rules
        if not change:
            return [f"{heading}: {text}" for heading, text in how_to_play(rules)]
        setting, _, value = change.replace("=", " ").rpartition(" ")
        if spelling(change) in SETTINGS:
            raise BadInput(f"Add its value: {SETTINGS[spelling(change)].choices}.")
        if setting and spelling(change) not in PRESETS:
            return self._send(m.SetRules(rules.changed({setting: value})))
        return self._send(m.SetRules(Rules.preset(change)))

    def _help(self, _: str) -> Iterator[str]:
        yield from self._rules("")
        yield from _HELP.splitlines()
        if self._controls.is_host:
            yield from _HOST_HELP.splitlines()

    def _quit(self, how: str) -> list[str]:
        ways = offers.ways_to_quit(self._controls)
        if how or (len(ways) == 1 and not self._session.in_play):
            return self._choose_way(how.lower() or "yes")
        self._asked_how_to_quit = True
        return [f"Quit? {offer(ways)} Anything else goes back."]

    def _choose_way(self, word: str) -> list[str]:
        ways = offers.ways_to_quit(self._controls)
        chosen = [way for way in ways if word in (way.word, way.key)]
        if not chosen and word not in ("quit", "yes", "y"):
            return ["You are staying."]
        (chosen or ways)[0].run()
        return []


def offer(actions: Iterable[Action]) -> str:
    """'Type start, or bot (add a bot).'"""
    words = [
        a.word if a.label.startswith(a.word) or a.key in _MOVES else f"{a.word} ({a.label})"
        for a in actions
    ]
    return f"Type {listed(words, 'or')}." if words else ""
