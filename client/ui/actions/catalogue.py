"""Every action: its key, when it is on offer, and what it does. Its words are in `words.actions`.

A new one is a row in `KINDS`. Every front end, and the help, then has it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import NamedTuple

from msgspec.structs import replace

from client.ui import tips
from client.ui.actions import looking_back, moves, quitting, settings
from client.ui.sitting import Sitting
from client.ui.view import Action, Paragraph, Placement
from client.ui.words import actions as words
from client.ui.words import spoken
from client.ui.words.rules import how_to_play, rules_name
from client.ui.words.voice import voice_of
from protocol.game.rules import MIN_SEATS
from protocol.support.errors import BadInput, Problem
from protocol.support.text import CHAT_CHARACTERS, NAME_CELLS, check_name, clean, fit_name
from protocol.wire import messages as m
from protocol.wire.addresses import Address

Reply = str | looking_back.Found | Future[looking_back.Found] | None
"""A remark, a page to read or a game to step through. What takes a while comes as a future."""

_TAKE_MORE = {"discard", "say", "rules", "proof", "quit"} | {
    name for name, said in words.ACTIONS.items() if said.bare
}
"""After any other, more words make the line a sentence, which is no command."""


class Kind(NamedTuple):
    id: str
    key: str
    do: m.Request | Callable[[Sitting, str], m.Request | Reply]
    """A request to send, or a function of what came after the id."""
    when: Callable[[Sitting], object] = lambda _: True
    place: Placement = "main"
    hosts: bool = False
    offline: bool = False
    fill: Callable[[Sitting, Action], Action] = lambda _, action: action
    """Adds what depends on the table."""

    def objection(self, s: Sitting) -> str | None:
        if self.hosts and not s.is_host:
            return words.HOSTS_ONLY
        if not (self.offline or (s.session.online and s.session.status)):
            return words.OFFLINE
        return None if self.when(s) else words.ACTIONS[self.id].not_now


def actions(s: Sitting) -> list[Action]:
    offered = list(moves.offers(s))
    status = s.session.status
    starts_by_hand = s.is_host and status and not (status.game or status.starts_at)
    for kind in KINDS:
        if kind.objection(s) is None:
            said = words.ACTIONS[kind.id]
            offered.append(
                kind.fill(s, Action(kind.id, kind.key, said.label, kind.place, asks=said.asks))
            )
    offered = [
        replace(it, takes="choice" if it.options else "text" if it.longest else "nothing")
        for it in offered
    ]
    # A program that only logs is prompted only to start a game that won't start by itself.
    if s.setup.unattended and not starts_by_hand:
        return [replace(action, place="hidden") for action in offered]
    return offered


def perform(s: Sitting, command: str) -> Reply:
    """Do what an action's id, with any option or text after it, says. `Problem` refuses it."""
    first, _, rest = clean(command).partition(" ")
    if rest and first.lower() in words.ACTIONS.keys() - _TAKE_MORE:
        raise BadInput(words.NOT_WHOLE.format(first.lower()))
    if first.lower() in moves.KEYS:
        s.session.play(moves.parse(s, first.lower(), rest))
        return None
    if not (kinds := [kind for kind in KINDS if kind.id == first.lower()]):
        raise BadInput(words.NO_COMMAND.format(first[:20]))
    if not rest and (missing := words.ACTIONS[kinds[0].id].bare):
        raise BadInput(missing)
    kind = next((kind for kind in kinds if kind.objection(s) is None), kinds[0])
    if (objection := kind.objection(s)) is not None:
        raise Problem(objection)
    done = kind.do if isinstance(kind.do, m.Request) else kind.do(s, rest)
    if isinstance(done, m.Request):
        s.session.request(done)
        return None
    return done


def _lobby(s: Sitting) -> bool:
    return s.in_lobby


def _between_games(s: Sitting) -> bool:
    """At a host that lets people come and go between them."""
    return s.stage in ("lobby", "end") and s.session.host_knows(m.LOBBY) and not s.setup.unattended


def _can_sit_down(s: Sitting) -> bool:
    may = s.in_lobby if s.is_host else s.session.host_knows(m.LOBBY)
    return may and s.watching and not s.setup.unattended


def _in_sight_at(stage: str) -> Callable[[Sitting, Action], Action]:
    return lambda s, action: replace(action, place="aside" if s.stage == stage else "hidden")


def _playing(s: Sitting) -> bool:
    return s.stage in ("shuffle", "play", "showdown") and not s.last_showdown_ends


def _people_in(s: Sitting) -> list[int]:
    game, seats = s.ledger.game, s.ledger.start.seats
    return [seat for seat in game.seats_in if not seats[seat].bot and game.plays_on(seat)]


def _reading(s: Sitting) -> bool:
    return s.stage == "showdown" and s.wait.reason == "showdown" and _waits_for_us(s)


def _waits_for_us(s: Sitting) -> bool:
    return s.session.seat_number in s.wait.seats


def _can_play_for(s: Sitting) -> bool:
    if not (s.stage == "play" and s.hand) or s.wait.reason in ("away", "resuming"):
        return False
    return s.hand.to_move != s.session.seat_number and s.hand.to_move in _people_in(s)


def _for_whom(s: Sitting, action: Action) -> Action:
    assert s.hand
    return replace(action, label=action.label.format(voice_of(s).who([s.hand.to_move])))


def _last_rules(s: Sitting, action: Action) -> Action:
    label = words.LAST_RULES.format(rules_name(s.setup.last_rules or s.rules))
    return replace(action, label=label) if s.setup.spoken else action


def _removable(s: Sitting, action: Action) -> Action:
    names = tuple(person.name for person in s.people if not person.host)
    in_sight = names and (_lobby(s) or s.wait.reason in ("away", "paused"))
    place: Placement = "aside" if in_sight else "hidden"
    return replace(
        action, options=names, about=words.WHOM["remove"], place=place, key=action.key * bool(names)
    )


def _removed(s: Sitting, action: Action) -> Action:
    return replace(action, options=s.session.details.removed, about=words.WHOM["allow"])


def _phones(s: Sitting, _: str) -> Reply:
    assert s.setup.phones
    was_open = s.page is not None
    s.setup.phones.open()
    in_sight = s.stage == "lobby" and not (was_open or s.setup.spoken)
    return (
        None
        if in_sight
        else [Paragraph(s.page or "", "scan", words.SCAN), Paragraph(words.LENDING)]
    )


def _lost(s: Sitting) -> bool:
    return bool(
        s.connection_state.address
        and s.connection_state.trouble
        and not (s.session.online or s.setup.lent)
    )


def _look_elsewhere(s: Sitting, typed: str) -> None:
    assert s.connection_state.address
    s.connection_state.address, s.connection_state.trouble = (
        Address.parse(typed, s.connection_state.address.port),
        None,
    )


def _say(_: Sitting, text: str) -> m.Request:
    if not 0 < len(text) <= CHAT_CHARACTERS:
        raise BadInput(words.NO_TEXT)
    return m.Say(text)


def _chat(s: Sitting, action: Action) -> Action:
    return replace(action, longest=CHAT_CHARACTERS, place="hidden" if s.setup.solo else "usual")


def _help(s: Sitting, _: str) -> Reply:
    def rows() -> Iterator[tuple[str, str]]:
        mine = ((kind.id, kind.key) for kind in KINDS if s.is_host or not kind.hosts)
        for name, key in dict.fromkeys([*moves.KEYS.items(), *mine]):
            if s.setup.spoken or (key and (s.is_host or name != "rules")):
                yield (
                    name if s.setup.spoken else key.replace("enter", "Enter"),
                    words.ACTIONS[name].help,
                )
        yield from () if s.setup.spoken else words.SCREEN_KEYS.items()

    page = [Paragraph(text, "notice", heading) for heading, text in how_to_play(s.rules)]
    return page + [Paragraph(text, "", heading) for heading, text in dict.fromkeys(rows())]


def _players(s: Sitting) -> int:
    return sum(person.role != "watcher" for person in s.people)


KINDS = [
    Kind("agree", "a", lambda s, _: s.session.agree(), lambda s: s.session.asked, offline=True),
    Kind("decline", "n", quitting.quit_by, lambda s: s.session.asked, offline=True),
    Kind("next", "enter", lambda s, _: m.Ready(s.ledger.story.number), _reading),
    Kind(
        "next",
        "enter",
        lambda s, _: setattr(s, "last_showdown_ends", None),
        lambda s: s.stage == "showdown" and s.last_showdown_ends,
        offline=True,
        fill=lambda _, action: replace(action, label=words.SEE_RESULT),
    ),
    Kind("skip", "f", m.Skip(), lambda s: _playing(s) and s.pace and not _people_in(s)),
    Kind("start", "enter", m.Begin(), lambda s: _lobby(s) and _players(s) >= MIN_SEATS, hosts=True),
    Kind(
        "join",
        "j",
        m.SitDown(),
        _can_sit_down,
        fill=lambda s, action: replace(
            action, place="main" if s.stage in ("lobby", "end") else "hidden"
        ),
    ),
    Kind(
        "again",
        "a",
        m.Again(),
        lambda s: (
            _between_games(s)
            and s.stage == "end"
            and not (s.is_host or s.watching or s.session.name in s.session.details.again)
        ),
    ),
    Kind(
        "out",
        "w",
        lambda s, _: s.session.leave(),
        lambda s: _between_games(s) and not (s.watching or s.setup.solo),
        fill=lambda s, action: replace(action, place="hidden" if s.is_host else "aside"),
    ),
    Kind(
        "name",
        "n",
        lambda _, name: m.Rename(check_name(name)),
        lambda s: _between_games(s) and s.in_lobby,
        fill=lambda s, action: replace(
            action, longest=NAME_CELLS, place="hidden" if s.is_host else "aside"
        ),
    ),
    Kind("level", "", settings.level, _lobby, "hidden", hosts=True),
    Kind("time", "", settings.turn_time, _lobby, "hidden", hosts=True),
    Kind("bot", "b", m.AddBot(), _lobby, hosts=True),
    Kind(
        "last",
        "l",
        lambda s, _: m.SetRules(s.setup.last_rules or s.rules),
        lambda s: _lobby(s) and s.setup.last_rules not in (None, s.rules),
        hosts=True,
        fill=_last_rules,
    ),
    Kind(
        "rematch",
        "r",
        m.Rematch(),
        lambda s: s.stage in ("lobby", "end") and not _lobby(s),
        hosts=True,
    ),
    Kind("go", "enter", m.GoOn(), lambda s: s.wait.reason in ("away", "resuming"), hosts=True),
    Kind(
        "go",
        "g",
        m.GoOn(),
        lambda s: s.wait.reason == "showdown" and s.wait.seats and not _waits_for_us(s),
        hosts=True,
    ),
    Kind("wait", "w", m.WaitLonger(), lambda s: s.wait.reason == "away", hosts=True),
    Kind(
        "play",
        "p",
        lambda s, _: m.PlayFor(s.ledger.position_hash),
        _can_play_for,
        "aside",
        hosts=True,
        fill=_for_whom,
    ),
    Kind("rules", "r", settings.rules, place="aside", offline=True, fill=settings.offer),
    Kind("remove", "x", lambda _, name: m.Remove(fit_name(name)), hosts=True, fill=_removable),
    Kind(
        "allow",
        "u",
        lambda _, name: m.LetBack(fit_name(name)),
        lambda s: s.session.details.removed,
        "hidden",
        hosts=True,
        fill=_removed,
    ),
    Kind("lock", "z", m.Admit(False), lambda s: not s.session.details.closed, "hidden", hosts=True),
    Kind("unlock", "z", m.Admit(True), lambda s: s.session.details.closed, "hidden", hosts=True),
    Kind(
        "switch",
        "j",
        lambda s, _: setattr(s, "quitting", "for the new table"),
        lambda s: _lost(s) and s.connection_state.trouble == "replaced",
        offline=True,
    ),
    Kind(
        "address",
        "a",
        _look_elsewhere,
        _lost,
        offline=True,
        fill=lambda _, action: replace(action, longest=100),
    ),
    Kind(
        "phones",
        "o",
        _phones,
        lambda s: s.setup.phones,
        fill=_in_sight_at("lobby"),
    ),
    Kind(
        "replay",
        "v",
        looking_back.replay,
        looking_back.is_possible,
        offline=True,
        fill=_in_sight_at("end"),
    ),
    Kind(
        "proof",
        "e",
        looking_back.proof,
        looking_back.is_possible,
        offline=True,
        fill=_in_sight_at("end"),
    ),
    Kind("tips", "i", tips.turn_off, lambda s: s.tips is not None, "hidden", offline=True),
    Kind("hint", "h", moves.hint, place="usual", offline=True, fill=moves.offer_hint),
    Kind("say", "c", _say, fill=_chat),
    Kind(
        "hand",
        "",
        lambda s, _: [*map(Paragraph, spoken.own_hand(s))],
        lambda s: s.stage == "play" and s.held,
        "hidden",
        offline=True,
    ),
    Kind(
        "table", "", lambda s, _: [*map(Paragraph, spoken.table(s))], place="hidden", offline=True
    ),
    Kind("help", "?", _help, place="usual", offline=True),
    Kind("quit", "q", quitting.quit_by, place="usual", offline=True, fill=quitting.offer),
]
