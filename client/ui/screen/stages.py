"""Which screen goes with each stage of a live table."""

import functools
from collections.abc import Collection

from client.ui.actions import Action, removable
from client.ui.screen import pages
from client.ui.screen.frame import WIDE, Screen, Shortcut, log_lines
from client.ui.screen.lines import Block, Line, Span, indented
from client.ui.screen.scene import Scene
from client.ui.screen.seats import seat_list
from client.ui.screen.showdown import showdown
from client.ui.screen.table import table
from client.ui.screen.title import title_bar
from client.ui.sitting import Controls
from client.ui.words.news import News
from client.ui.words.situation import situation
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import seal, sha256
from protocol.text import counted

_SHOWDOWN_LOG_FROM = 120
_NEWS_IN_OVERVIEW = 6


def screen_for(
    controls: Controls,
    moves: list[Action],
    actions: list[Action],
    chosen: str | None,
    log: list[News],
    width: int,
) -> Screen:
    stage = controls.stage
    style = "strong" if moves else "" if controls.session.online else "notice"
    at_the_table = stage in ("play", "shuffle")
    log_beside = stage not in ("broken", "question") and width >= (
        _SHOWDOWN_LOG_FROM if stage == "showdown" else WIDE
    )
    if not (log_beside or at_the_table):
        log = [news for news in log[-1:] if news.kind == "chat"]
    return Screen(
        title=_title(controls, width),
        body=functools.partial(_body, controls, {move.key for move in moves}, chosen),
        prompt=Span(situation(controls), style),
        keys=[Shortcut(a.key, a.label, a.key == chosen) for a in moves + actions]
        + _hosts_keys(controls),
        usual_keys=_usual_keys(controls, on_turn=bool(moves)),
        log=log,
        log_beside=log_beside,
        steady=at_the_table,
    )


def _hosts_keys(controls: Controls) -> list[Shortcut]:
    status = controls.session.status
    if not (status and controls.is_host and controls.session.online):
        return []
    removing = status.game is None or (status.wait and status.wait.reason in ("away", "paused"))
    keys = [Shortcut("r", "rules")] if status.game is None else []
    return [*keys, Shortcut("x", "remove")] if removing and removable(controls) else keys


def _usual_keys(controls: Controls, *, on_turn: bool) -> list[Shortcut]:
    hint = [Shortcut("h", "hint")] if on_turn and controls.assists else []
    chat = [Shortcut("c", "chat")] if controls.session.online and not controls.setup.solo else []
    return [*hint, *chat, Shortcut("?", "help"), Shortcut("q", "quit")]


def _title(controls: Controls, width: int) -> Line:
    record = controls.session.record
    if record is None or controls.stage == "lobby":
        return title_bar(None, seal(sha256(controls.session.host_key)), width)
    audit, fair, verdict = record.audit, record.audit.fair_hands, ("", "")
    if audit.broken:
        verdict = "✗ BROKEN", "BROKEN"
    elif audit.findings and not audit.revealed:
        verdict = "unproven", "?"
    elif audit.findings:
        verdict = f"{fair} of {audit.revealed} proven", f"{fair}/{audit.revealed}"
    elif fair:
        verdict = f"✓ {counted(fair, 'hand')} fair", f"✓{fair}"
    return title_bar(record.ledger.game, record.ledger.seal, width, verdict, alarm=audit.broken)


def _body(controls: Controls, keys: set[str], chosen: str | None, width: int, height: int) -> Block:
    status, record, stage = controls.session.status, controls.session.record, controls.stage
    if stage == "lobby" or record is None:
        return pages.lobby(controls, status, width, height) if status else []
    if stage == "question":
        return pages.question(controls, width, height)
    if stage == "end":
        return pages.end(controls, record.audit, width, height)
    if stage == "broken":
        return pages.broken(controls, record.audit, width, height)
    scene = _scene(controls, record.ledger, keys, chosen)
    if stage == "showdown" and record.ledger.story.outcome:
        return showdown(scene, record.ledger.story.outcome, width, height)
    return table(scene, width, height)


def _scene(
    controls: Controls, ledger: Ledger, keys: Collection[str] = (), chosen: str | None = None
) -> Scene:
    people = controls.session.status.people if controls.session.status else ()
    return Scene(
        game=ledger.game,
        hand=ledger.hand,
        voice=controls.voice,
        front=controls.session.seat_number,
        assists=controls.assists,
        away={person.seat for person in people if not person.here},
        keys=keys,
        chosen=chosen,
    )


def overview(controls: Controls, log: list[News], width: int) -> Block:
    """All that the table may have no room for: the last news, every seat, and how to join."""
    ledger, status = controls.session.ledger, controls.session.status
    page = indented(log_lines(log[-_NEWS_IN_OVERVIEW:], width - 2), 1)
    if ledger and controls.stage != "lobby":
        page += [[], *seat_list(_scene(controls, ledger), width, len(ledger.names))]
    if status:
        page += [[], *indented(pages.invitation(controls, status, width - 2), 1)]
    return page
