"""One view and one list of actions serve every front end."""

import ast
import io
import json
import re
import threading
from pathlib import Path

import msgspec
import pytest

from client.ui import view
from client.ui.actions import catalogue as actions
from client.ui.terminal import output
from client.ui.terminal.output import Output
from client.ui.words import actions as words
from client.ui.words.glyphs import Looks
from protocol.wire import messages as m
from tests.client.ui.layout import STAGES, scrolled_through
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.host.tables import heard


def test_the_view_is_plain_json_at_every_stage():
    viewer = Viewer.hosting(3)
    for stage in STAGES:
        shown = viewer.go_to(stage).controls.view()
        written = msgspec.json.encode(shown)
        assert msgspec.json.decode(written, type=view.TableView) == shown
        assert json.loads(written)["actions"][-1]["id"] == "quit"


def test_one_row_and_its_words_put_a_new_action_on_the_screen_in_plain_mode_and_in_help(
    monkeypatch,
):
    monkeypatch.setattr(actions, "KINDS", [actions.Kind("wave", "v", m.Say("o/")), *actions.KINDS])
    monkeypatch.setitem(words.ACTIONS, "wave", words.Words("wave hello", "greet the table"))
    viewer = Viewer.hosting(2)
    typist = Typist(viewer.client)
    assert "v wave hello" in viewer.text()
    assert "Type wave, start or bot" in typist.type()
    viewer.press("v")
    typist.type("wave")
    assert heard(viewer.world.clients[1], m.Said) == [m.Said("Ann", "o/")] * 2
    assert re.search("v +greet the table", scrolled_through(viewer.press("?"), 80, 24))
    assert "wave: greet the table" in typist.type("help")


def test_two_readers_of_the_news_each_get_all_of_it():
    viewer = Viewer.hosting(2)
    one, other = viewer.controls.news(), viewer.controls.news()
    viewer.world.clients[1].ask(m.Say("hello"))
    assert one.pop().text == other.pop().text == 'Ben: "hello"'


@pytest.mark.parametrize("folder", ["screen", "plain"])
def test_no_front_end_has_a_sentence_of_its_own(folder):
    for path in Path(view.__file__).parent.glob(f"{folder}/*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
        assert [text for text in texts if re.search(r"\w \w+[.?!]$", str(text))] == []


def test_output_that_nobody_reads_is_bounded_and_says_what_it_dropped(monkeypatch):
    class Stopped(io.StringIO):
        reading = threading.Event()

        def write(self, text):
            self.reading.wait()
            return super().write(text)

    monkeypatch.setattr(output, "MOST_WAITING", 100)
    out = Output(stream := Stopped())
    out.print(["123456789"] * 1000, Looks())
    assert out.waiting == 110
    stream.reading.set()
    out.drain()
    out.print(["after"], Looks())
    out.drain()
    assert stream.getvalue().splitlines()[11:] == [
        "(989 lines were dropped here, as nothing was reading them.)",
        "after",
    ]
