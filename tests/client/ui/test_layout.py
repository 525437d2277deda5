"""Every screen at every size, as a terminal emulator shows it."""

import functools
import re

import pytest

from client.ui.words.glyphs import GLYPHS, Looks, to_ascii
from client.ui.words.voice import rank_of, symbols, voice_of
from protocol.game.cards import SUITS
from protocol.game.rules import Rules
from protocol.game.score import score, without
from protocol.support.text import cells
from tests.client.ui.layout import CUT, STAGES, assert_sound, scrolled_through
from tests.client.ui.viewer import Viewer, emulate, paint
from tests.simulation import RECORD

SIZES = [(40, 12), (80, 24), (160, 50)]
SHORT = Rules().changed({"chips": 1, "out-when": "none-left", "stake": "0.25"})
# Only the one line of news in a small window may be short, and it names the key for the rest.


def check_lobby(viewer, text, everything):
    assert "thirtyone join 192.168.1.20" in text
    assert "Rules: standard" in text
    assert "Enter start" in text
    assert all(person.name in everything() for person in viewer.session.status.people)


def check_turn(viewer, text, everything):
    hand = viewer.session.ledger.hand
    assert "▶ You" in text
    assert re.search(rf"\b{score(viewer.held, SHORT):g} (in|for) ", text)
    assert all(rank_of(card) in text for card in viewer.held)
    assert f"stock {hand.stock}" in text
    assert "d draw" in text
    assert f"t take {symbols(hand.discards[-1])}" in text
    assert (hand.knocker is not None) == ("KNOCKED" in text)


def check_discard(viewer, text, everything):
    for place, card in enumerate(viewer.held, 1):
        assert f"{place} {symbols(card)}" in text
    scores = (f"{score(without(viewer.held, card), SHORT):g}" for card in viewer.held)
    assert re.search(rf"leaves +{' +'.join(scores)}\b", text)
    assert re.search(r"4( new|.*[)\]] new)", text)


def check_showdown(viewer, text, everything):
    outcome = viewer.session.ledger.story.outcome
    assert re.search("pay|owe", text)
    assert "OUT" in everything()
    assert all(voice_of(viewer.sitting).name(seat) in everything() for seat in outcome.scores)


def check_end(viewer, text, everything):
    assert "the game" in text
    assert "FAIR" in text
    assert "r rematch" in text
    assert "0.25" in everything()
    assert RECORD.name in everything()
    assert all(name in everything() for name in viewer.session.ledger.names[1:])


CHECKS = [check_lobby, check_turn, check_discard, check_showdown, check_end]


@pytest.mark.parametrize("seats", [2, 6, 30])
def test_each_stage_is_whole_and_in_line_at_each_size(seats):
    viewer = Viewer.hosting(seats, rules=SHORT)
    for stage, check in zip(STAGES, CHECKS, strict=True):
        viewer.go_to(stage)
        for size in SIZES:
            text = assert_sound(viewer, *size)
            assert re.search("([0-9a-f]{4}-){4}[0-9a-f]{4}", text.splitlines()[0])
            check(viewer, text, functools.partial(scrolled_through, viewer, *size))


@pytest.mark.parametrize("seats", [3, 7])
def test_the_longest_names_fit_at_every_size_in_between(seats):
    names = ["日本語の長い名前", *(f"Wolfeschlegelst{n}" for n in range(seats))]
    rules = Rules().changed({"three-of-a-kind": "30.5", "chips": 1, "out-when": "none-left"})
    viewer = Viewer.hosting(seats, names=names, rules=rules)
    for stage in STAGES:
        viewer.go_to(stage)
        for width in (*range(40, 90, 3), 119, 120, 135, 200):
            for height in (*range(12, 27, 2), 33, 41, 60):
                lines = viewer.lines(width, height)
                assert [cells(line) for line in lines] == [width] * height
                assert not CUT.search("\n".join(lines)), "\n".join(lines)
        assert_sound(viewer, 61, 19)


def test_with_a_hundred_seats_you_the_knocker_and_the_mover_stay_in_view():
    viewer = Viewer.hosting(100, seed=2)

    def someone_else_moves_after_a_knock():
        hand = viewer.sitting.hand
        return hand and not hand.ending and len({0, hand.knocker, hand.to_move} - {None}) == 3

    viewer.play_until(someone_else_moves_after_a_knock)
    hand, names = viewer.sitting.hand, viewer.session.ledger.names
    for size in SIZES:
        text = assert_sound(viewer, *size)
        assert re.search(r"   You +●", text)
        assert re.search(rf"   {names[hand.knocker]} +●+  KNOCKED", text)
        assert re.search(rf"▶ {names[hand.to_move]} +●", text)


@pytest.mark.parametrize("size", [(39, 24), (80, 11), (1, 1), (5, 2)])
def test_a_window_that_is_too_small_says_so(size):
    lines = Viewer.hosting().go_to("turn").lines(*size)
    assert [cells(line) for line in lines] == [size[0]] * size[1]
    assert lines[0].startswith("Make"[: size[0]])


def test_ascii_changes_the_symbols_and_moves_nothing():
    viewer = Viewer.hosting(names=["Chloé", "日本"])
    for stage in STAGES:
        written = paint(viewer.go_to(stage).screen.draw, 80, 24, Looks(ascii=True))
        assert written.isascii()
        plain, usual = emulate(written, 80, 24), viewer.pyte()
        for y in range(24):
            blanks = [[s.buffer[y][x].data == " " for x in range(80)] for s in (plain, usual)]
            assert blanks[0] == blanks[1]


def test_in_ascii_only_a_suit_looks_like_one():
    assert [glyph for glyph in GLYPHS if to_ascii(glyph) in SUITS] == list("♣♦♥♠")


def suit_colours(looks):
    screen = Viewer.hosting(6).go_to("showdown").pyte(looks=looks)
    everything = (cell for row in screen.buffer.values() for cell in row.values())
    return {cell.data: cell.fg for cell in everything if cell.data in tuple("♣♦♥♠")}


def test_suits_have_two_colours_or_four_or_none(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    usual = suit_colours(Looks())
    assert usual["♥"] == usual["♦"] != usual["♣"] == usual["♠"] == "default"
    assert len(set(suit_colours(Looks(four_colour=True)).values())) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    assert set(suit_colours(Looks()).values()) == {"default"}


def test_the_cards_that_count_are_marked_without_colour():
    viewer = Viewer.hosting(2).go_to("turn")
    assert " ".join(map(str, viewer.held)) == "9H KD AC"
    assert "╭─────╮ ╭─────╮ ┏━━━━━┓" in viewer.text()
    assert "( 9♥) ( K♦) [ A♣]" in viewer.text(40, 12)
