"""The screens that are mostly text: the lobby, the end, a broken game, and help."""

from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    blank,
    flow,
    gap,
    in_columns,
    indented,
    padded,
    width_of,
    wrap,
)
from client.ui.sitting import Controls
from client.ui.words.account import tell_clock
from client.ui.words.fairness import headline, tell_finding
from client.ui.words.host import tell_question
from client.ui.words.play import standing, tell_winner
from client.ui.words.rules import how_to_play, rules_gist, rules_name
from protocol.fair.audit import Audit
from protocol.game.rules import Rules
from protocol.text import called, cells, clean
from protocol.wire.messages import Person, Status

_ROOMY = 14
_VERDICT_STYLES = {"fair": "good", "unproven": "notice", "broken": "bad"}
_KEYS = [
    ("d t k s", "draw, take the discard, knock, stand"),
    ("1 2 3 4", "discard that card; under each is the score that it would leave"),
    ("← → Enter", "pick a move and make it, or click on it"),
    ("h c ? q", "hint, chat, this help, quit"),
    ("m", "more: the last messages in full, every seat, and how others join"),
    ("↑ ↓", "scroll a long page"),
]
_HOST_KEYS = [("x", "remove a player"), ("p", "have the stand-in move for an idle player")]


def invitation(controls: Controls, status: Status, width: int) -> Block:
    block: Block = []
    if status.addresses:
        command = wrap(f"thirtyone join {status.addresses[0]}", width - 2, "good")
        block = [[Span("Friends join by typing", "dim")], *indented(command, 2)]
        if others := status.addresses[1:]:
            block += indented(wrap(f"or at {', '.join(others)}", width - 2, "dim"), 2)
    if code := controls.setup.code:
        block.append([Span("and then the code  ", "dim"), Span(f"{code[:3]} {code[3:]}", "good")])
    return block


def lobby(controls: Controls, status: Status, width: int, height: int) -> Block:
    width -= 2
    notice = wrap(controls.setup.notice, width, "notice") if controls.setup.notice else []
    rules = wrap(f"Rules: {rules_name(status.rules)}", width, hang=2)
    rules += wrap(rules_gist(status.rules), width, "dim")
    people = [_person(person, controls.session.name) for person in status.people]
    top = _spaced([invitation(controls, status, width), rules, notice], height)
    if height >= _ROOMY:
        top = [[], *top, [], [Span(f"Seated: {len(status.players)}", "dim")]]
    seated = in_columns(people, width, height - len(top), 2)
    return indented(top + (seated if len(top + seated) <= height else flow(people, width, 2)), 1)


def _person(person: Person, you: str) -> Line:
    watching = person.role == "watcher"
    notes = {
        "host": person.host,
        "you": person.name == you,
        "bot": person.role == "bot",
        "watching": watching,
    }
    note = ", ".join(word for word, holds in notes.items() if holds)
    return [
        Span("○ " if watching else "● ", "dim" if watching else "good"),
        Span(called(person.name), "strong" if person.name == you else ""),
        Span(f" {note}" if note else "", "dim"),
    ]


def end(controls: Controls, audit: Audit, width: int, height: int) -> Block:
    game, voice, width = audit.ledger.game, controls.voice, width - 2
    name_width = max(cells(voice.name(seat)) for seat in range(len(voice.names)))
    rows: Block = []
    for place, seat in game.standings():
        style = "good" if seat == game.winner else "strong" if seat == voice.you else ""
        name = [
            Span(f"{place:>{len(str(len(voice.names)))}}. ", "dim"),
            Span(padded(voice.name(seat), name_width), style),
            gap(2),
        ]
        first, *more = wrap(standing(game, seat, voice), width - width_of(name), "dim")
        rows += [name + first, *indented(more, width_of(name))]
    title, verdict = wrap(tell_winner(game, voice), width, "good"), _verdict(audit, width)
    for line in tell_clock(controls.session.games.account.notes):
        verdict += wrap(line, width, hang=2)
    record = _record(controls, width)
    standings = in_columns(rows, width, height - len(title + verdict + record) - 3)
    page = _spaced([title, standings, verdict + record], height)
    if len(page) > height:  # The verdict must never need scrolling to.
        page = [*title, *verdict, *standings, *record]
    return indented([*blank(int(len(page) < height)), *page], 1)


def question(controls: Controls, width: int, height: int) -> Block:
    why, *more = tell_question(controls.session)
    parts = [wrap(why, width - 2, "notice"), *(wrap(line, width - 2) for line in more)]
    return indented([*blank(int(height >= _ROOMY)), *_spaced(parts, height)], 1)


def broken(controls: Controls, audit: Audit, width: int, height: int) -> Block:
    siren = [[Span(text.center(width), "siren")] for text in ("", "✗ THIS GAME IS BROKEN ✗", "")]
    return [
        *(siren + blank(1) if height >= _ROOMY else siren[1:2]),
        *indented(_verdict(audit, width - 2) + _record(controls, width - 2), 1),
    ]


def _verdict(audit: Audit, width: int) -> Block:
    block = wrap(headline(audit, audit.findings), width, _VERDICT_STYLES[audit.verdict])
    for finding in audit.findings[-1:] if audit.broken else audit.findings:
        block += wrap(tell_finding(finding), width, hang=2)
    return block


def _record(controls: Controls, width: int) -> Block:
    if (path := controls.record_path) is None:
        return []
    whole, name = f"Record: {clean(str(path))}", clean(path.name)
    parts = [whole] if cells(whole) <= width else [whole.removesuffix(name), name]
    return [line for part in parts for line in wrap(part, width, "dim")]


def help_page(rules: Rules, width: int, *, hosting: bool) -> Block:
    width = min(width, 100) - 2
    margin = 10 if width >= 60 else 0
    page: Block = []
    keys = _KEYS + (_HOST_KEYS if hosting else [])
    for style, paragraphs in (("notice", how_to_play(rules)), ("key", keys)):
        for heading, text in paragraphs:
            first, *rest = wrap(text, width - margin)
            title = Span(padded(heading, margin), style)
            page += [[title, *first]] if margin else [[title], first]
            page += indented(rest, margin)
        page.append([])
    return indented(page[:-1], 1)


def _spaced(parts: list[Block], height: int) -> Block:
    page: Block = []
    for part in filter(None, parts):
        page += [*blank(int(bool(page) and height >= _ROOMY)), *part]
    return page
