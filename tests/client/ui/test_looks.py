"""The game can be read in ASCII, in Windows' classic console, and with or without colour."""

from client.ui.words.glyphs import GLYPHS, Looks, to_ascii
from protocol.game.cards import SUITS
from tests.client.ui.layout import STAGES
from tests.client.ui.viewer import Viewer, emulate, paint


def blank_cells(screen):
    return {(x, y) for y in range(24) for x in range(80) if screen.buffer[y][x].data == " "}


def test_ascii_changes_the_symbols_and_moves_nothing():
    viewer = Viewer.hosting(names=["Chloé", "日本"])
    for stage in STAGES:
        written = paint(viewer.go_to(stage).screen.draw, 80, 24, Looks(ascii=True))
        assert written.isascii()
        assert blank_cells(emulate(written, 80, 24)) == blank_cells(viewer.pyte())


def test_in_ascii_only_a_suit_looks_like_one():
    assert [glyph for glyph in GLYPHS if to_ascii(glyph) in SUITS] == list("♣♦♥♠")


def test_the_classic_console_gets_only_glyphs_that_its_fonts_have():
    spelt = Looks(classic=True).spell(GLYPHS)
    assert len(spelt) == len(GLYPHS)
    in_code_page_437 = set(spelt.encode("cp437", "ignore").decode("cp437"))
    also_in_its_fonts = set("♣♦♥♠●○►…×→←↑↓")
    assert set(spelt) == in_code_page_437 | also_in_its_fonts


def suit_colours(looks):
    screen = Viewer.hosting(6).go_to("showdown").pyte(looks=looks)
    all_cells = (cell for row in screen.buffer.values() for cell in row.values())
    return {cell.data: cell.fg for cell in all_cells if cell.data in tuple("♣♦♥♠")}


def test_suits_have_two_colours_or_four_or_none(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    usual = suit_colours(Looks())
    assert usual["♥"] == usual["♦"]
    assert usual["♥"] != "default"
    assert usual["♣"] == "default"
    assert usual["♠"] == "default"
    assert len(set(suit_colours(Looks(four_colour=True)).values())) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    assert set(suit_colours(Looks()).values()) == {"default"}


def test_the_cards_that_count_are_marked_without_colour():
    viewer = Viewer.hosting(2).go_to("turn")
    assert " ".join(map(str, viewer.held)) == "9H KD AC"
    assert "╭─────╮ ╭─────╮ ┏━━━━━┓" in viewer.text()
    assert "( 9♥) ( K♦) [ A♣]" in viewer.text(40, 12)
