"""Names and other typed text are cleaned without losing what can be read."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.support.errors import BadInput
from protocol.support.text import called, cells, check_name, clean, comparable, fit_name, slug


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("  Chloe\u0301 \t x ", "Chloé x"),
        ("a\x1b[31mb", "a[31mb"),
        ("\u202eabc", "abc"),
        ("Chloe\u200b\u0301", "Chloé"),
        ("👍🏽 🇫🇷", "👍🏽 🇫🇷"),
        ("\u0301x", "x"),
        ("日本語", "日本語"),
    ],
)
def test_cleaning_keeps_what_can_be_read(text, cleaned):
    assert clean(text) == cleaned


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_makes_a_valid_name_and_file_name(text):
    name = fit_name(text, " 12")
    assert 1 <= cells(name) <= 16
    assert len(name.encode()) <= 64
    assert fit_name(name) == name
    assert not any(unicodedata.category(char).startswith("C") for char in name)
    assert re.fullmatch("[a-z0-9-]{1,16}", slug(text))


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 17, "日" * 9])
def test_a_name_that_is_empty_or_too_wide_is_refused(name):
    with pytest.raises(BadInput, match="1 to 16"):
        check_name(name)


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d"])
def test_a_name_keeps_the_joiners_that_spell_it(name):
    assert called(check_name(name)) == name
    assert comparable(name) == comparable(re.sub("[\u200c\u200d]", "", name))


def test_a_joiner_that_spells_nothing_is_removed():
    assert clean("A\u200cnn\u200d \u200cعلی\u200c \u202eb") == "Ann علی b"
