"""Which screen goes with each stage of a live table."""

from client.ui.screen import pages
from client.ui.screen.frame import WIDE, Screen, Shortcut, log_lines
from client.ui.screen.lines import Block, Span, indented
from client.ui.screen.seats import seat_list
from client.ui.screen.showdown import showdown
from client.ui.screen.table import table
from client.ui.screen.title import title_bar
from client.ui.view import TableView
from client.ui.words.news import News

_SHOWDOWN_LOG_FROM = 120
_NEWS_IN_OVERVIEW = 6
_PAGES = {
    "lobby": pages.lobby,
    "question": pages.question,
    "end": pages.end,
    "broken": pages.broken,
}


def screen_for(view: TableView, chosen: str | None, log: list[News], width: int) -> Screen:
    def body(width: int, height: int) -> Block:
        if view.stage in _PAGES or view.felt is None:
            return _PAGES[view.stage](view, width, height)
        if view.felt.story:
            return showdown(view.felt, width, height)
        return table(view.felt, width, height, {move.key for move in view.offered("move")}, chosen)

    at_the_table = view.stage in ("play", "shuffle")
    wide = width >= (_SHOWDOWN_LOG_FROM if view.stage == "showdown" else WIDE)
    if view.stage == "lobby" and view.lobby and view.lobby.page:
        wide = width >= _SHOWDOWN_LOG_FROM  # The QR code takes its place.
    log_beside = wide and view.stage not in ("broken", "question")
    if not (log_beside or at_the_table):
        log = [news for news in log[-1:] if news.kind == "chat"]
    return Screen(
        title=title_bar(view.felt, view.seal, width, view.badge, alarm=view.stage == "broken"),
        body=body,
        prompt=Span(view.prompt.text, view.prompt.tone),
        keys=[
            Shortcut(a.key, a.label, a.key == chosen) for a in view.offered("move", "main", "aside")
        ],
        usual_keys=[Shortcut(action.key, action.label) for action in view.offered("usual")],
        log=log,
        log_beside=log_beside,
        steady=at_the_table,
        tip=view.tip,
    )


def overview(view: TableView, log: list[News], width: int) -> Block:
    """All that the table may have no room for: the last news, every seat, and how to join."""
    page = indented(log_lines(log[-_NEWS_IN_OVERVIEW:], width - 2), 1)
    if view.felt:
        page += [[], *seat_list(view.felt, width, len(view.felt.seats))]
    if view.lobby:
        page += [[], *indented(pages.invitation(view.lobby, width - 2), 1)]
    return page
