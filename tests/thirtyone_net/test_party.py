"""The `party` command. `test_party_night.py` plays a whole one in real browsers."""

import sys

import pytest

from tests.processes import ON_LOOPBACK

PARTY = ("party", *ON_LOOPBACK, "--phone-port", "0")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has its own way to open a browser")
@pytest.mark.parametrize("no_browser", [False, True])
def test_the_shared_screen_is_opened_in_the_browser_unless_told_not_to(start, no_browser):
    flags = ("--no-browser",) if no_browser else ()
    laptop = start("laptop", *PARTY, *flags, BROWSER="echo opened %s")
    if not no_browser:
        laptop.expect(r"^opened http://127\.0\.0\.1:\d+/watch$")
    laptop.type("quit")
    assert laptop.finish() == 0
    assert ("opened" in laptop.output) != no_browser


def test_a_party_has_no_seat_at_the_laptop_and_takes_laptops_too(start):
    laptop = start("laptop", *PARTY, "--no-browser", "--table", "Club")
    address = laptop.address()
    laptop.expect("Seated: nobody yet")
    start("ben", "join", address, "--name", "Ben").expect('This table is called "Club"')
    laptop.expect("Ben sat down")
    laptop.type("quit yes")
    assert laptop.finish() == 0
    assert "thirtyone party --table Club" in laptop.output
