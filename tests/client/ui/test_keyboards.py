"""Keys work by their place on any keyboard, and a key with no meaning says so."""

import pytest

from client.ui.terminal.keyboards import us_key
from tests.client.ui.viewer import Viewer


def test_a_key_means_what_is_in_its_place_on_a_us_keyboard():
    assert {us_key(typed) for typed in "вВδגيیㅇกｄD"} == {"d"}
    for row in ("&é\"'", "+ěšč", "۱۲۳۴", "١٢٣٤", "１２３４", "१२३४"):
        assert "".join(map(us_key, row)) == "1234"
    assert us_key("²") == "²"


@pytest.mark.parametrize("key", ["ß", "c-g", "f24"])
def test_a_key_that_means_nothing_gets_a_hint(key):
    assert "That key does nothing here." in Viewer.hosting().go_to("turn").press(key).text()
