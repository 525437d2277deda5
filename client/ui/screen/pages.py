"""The screens that are mostly text: the lobby, the end, a broken game, and help."""

import os
from collections.abc import Callable

from client.ui.screen.lines import (
    Block,
    Line,
    Span,
    beside,
    blank,
    fit,
    flow,
    gap,
    in_columns,
    indented,
    padded,
    width_of,
    wrap,
)
from client.ui.screen.qr import qr_code
from client.ui.view import Lobby, Paragraph, TableView
from client.ui.words.actions import BROKEN, HOW_TO_JOIN, SCAN
from protocol.support.text import cells

_ROOMY, _BESIDE_CODE = 14, 36


def invitation(lobby: Lobby, width: int) -> Block:
    block: Block = []
    typing, or_at, then = HOW_TO_JOIN
    if lobby.addresses:
        command = wrap(f"thirtyone join {lobby.addresses[0]}", width - 2, "good")
        block = [[Span(typing, "dim")], *indented(command, 2)]
        if others := lobby.addresses[1:]:
            block += indented(wrap(or_at.format(", ".join(others)), width - 2, "dim"), 2)
    if lobby.page:
        block += [[Span(SCAN, "dim")], *indented(wrap(lobby.page, width - 2, "good"), 2)]
    if code := lobby.code:
        block.append([Span(then, "dim"), Span(f"{code[:3]} {code[3:]}", "good")])
    return block


def beside_qr_code(address: str, text: Callable[[int], Block], width: int) -> Block:
    code = qr_code(address)
    if (left := width - len(code[0]) - 1) < _BESIDE_CODE:
        return [*text(width), *code]
    return beside([[fit(line, left) for line in text(left)], code], 0)


def lobby(view: TableView, width: int, height: int) -> Block:
    if (lobby := view.lobby) is None:
        return []
    if lobby.page and height >= len(qr_code(lobby.page)):
        return beside_qr_code(lobby.page, lambda left: _lobby(view, lobby, left, height), width)
    return _lobby(view, lobby, width, height)


def _lobby(view: TableView, lobby: Lobby, width: int, height: int) -> Block:
    width -= 2
    rules = wrap(f"Rules: {lobby.rules}", width, hang=2) + wrap(lobby.gist, width, "dim")
    people = [_person(person) for person in lobby.people]
    top = _spaced(
        [invitation(lobby, width), rules, _paragraphs(view, width), _evening(view, width)], height
    )
    if height >= _ROOMY:
        top = [[], *top, [], [Span(f"Seated: {lobby.players}", "dim")]]
    seated = in_columns(people, width, height - len(top), 2)
    return indented(top + (seated if len(top + seated) <= height else flow(people, width, 2)), 1)


def _person(person: Paragraph) -> Line:
    dot = Span("○ ", "dim") if person.tone == "dim" else Span("● ", "good")
    return [dot, Span(person.heading, person.tone), Span(f" {person.text}".rstrip(), "dim")]


def question(view: TableView, width: int, height: int) -> Block:
    parts = [wrap(paragraph.text, width - 2, paragraph.tone) for paragraph in view.paragraphs]
    return indented([*blank(int(height >= _ROOMY)), *_spaced(parts, height)], 1)


def end(view: TableView, width: int, height: int) -> Block:
    width, digits = width - 2, len(str(len(view.standings)))
    name_width = max(cells(row.heading) for _, row in view.standings)
    rows: Block = []
    for place, row in view.standings:
        name = [
            Span(f"{place:>{digits}}. ", "dim"),
            Span(padded(row.heading, name_width), row.tone),
            gap(2),
        ]
        first, *more = wrap(row.text, width - width_of(name), "dim")
        rows += [name + first, *indented(more, width_of(name))]
    title, verdict = wrap(view.winner, width, "good"), _paragraphs(view, width)
    record, evening = _record(view, width), _evening(view, width)
    standings = in_columns(rows, width, height - len(title + verdict + record + evening) - 3)
    page = _spaced([title, standings, evening, verdict + record], height)
    if len(page) > height:  # The verdict must never need scrolling to.
        page = [*title, *verdict, *standings, *evening, *record]
    return indented([*blank(int(len(page) < height)), *page], 1)


def broken(view: TableView, width: int, height: int) -> Block:
    siren = [[Span(text.center(width), "siren")] for text in ("", BROKEN, "")]
    return [
        *(siren + blank(1) if height >= _ROOMY else siren[1:2]),
        *indented(_paragraphs(view, width - 2) + _record(view, width - 2), 1),
    ]


def reading(page: list[Paragraph], width: int) -> Block:
    """Paragraphs beside their headings, with a gap where their tone changes."""
    if page[0].tone == "scan":
        return beside_qr_code(page[0].text, lambda left: _reading(page, min(left, 59)), width)
    return _reading(page, width)


def _reading(page: list[Paragraph], width: int) -> Block:
    width = min(width, 100) - 2
    margin = 10 if width >= 60 and any(paragraph.heading for paragraph in page) else 0
    block: Block = []
    for before, paragraph in zip([page[0], *page], page, strict=False):
        first, *rest = wrap(paragraph.text, width - margin)
        title = Span(padded(paragraph.heading, margin), paragraph.tone or "key")
        block += blank(int(paragraph.tone != before.tone))
        block += [[title, *first]] if margin or not paragraph.heading else [[title], first]
        block += indented(rest, margin)
    return indented(block, 1)


def _paragraphs(view: TableView, width: int) -> Block:
    return [
        row for it in view.paragraphs for row in wrap(it.text, width, it.tone, 0 if it.tone else 2)
    ]


def _evening(view: TableView, width: int) -> Block:
    return [row for line in view.evening for row in wrap(line, width, "strong", hang=2)]


def _record(view: TableView, width: int) -> Block:
    if view.record is None:
        return []
    whole, name = f"Record: {view.record}", view.record.rpartition(os.sep)[2]
    parts = [whole] if cells(whole) <= width else [whole.removesuffix(name), name]
    return [line for part in parts for line in wrap(part, width, "dim")]


def _spaced(parts: list[Block], height: int) -> Block:
    page: Block = []
    for part in filter(None, parts):
        page += [*blank(int(bool(page) and height >= _ROOMY)), *part]
    return page
