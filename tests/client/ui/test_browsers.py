"""The page in real browsers, beside a player at a terminal."""

import re

import pytest

from tests.client.ui import browsers
from tests.client.ui.phone_host import HOST, page_of
from tests.plain_play import play_by_typing
from tests.processes import run


def start_until_the_phone_has_a_turn(ann, phone):
    ann.type("start")
    phone.tap("next", lambda: phone.offers("draw"))


@pytest.mark.parametrize("browser", [browsers.chromium, browsers.webkit])
def test_a_whole_game_with_a_reload_in_mid_turn_is_fair(start, browser):
    with browser() as phone:
        ann = start("ann", *HOST, "--chips", 2, "--pace", 0.01)
        phone.sit_down(page_of(ann), "<b>Ben")
        ann.expect('"<b>Ben" sat down')
        ann.type("say <img src=x> hello")
        phone.see('Ann: "<img src=x> hello"')
        with ann.in_background(play_by_typing):
            start_until_the_phone_has_a_turn(ann, phone)
            phone.tap("draw", lambda: phone.offers("discard 1"))
            cards = phone.cards
            assert phone.run("return document.scrollingElement.scrollHeight <= innerHeight")
            phone.driver.refresh()
            phone.until(lambda: phone.cards == cards)
            phone.run("localStorage.clear()")  # As from a camera's browser to the real one.
            phone.driver.refresh()
            phone.until(lambda: phone.cards == cards)
            while phone.step():
                pass
        phone.see("FAIR")
        assert re.search(r"Seal (\S+)", phone.text)[1] in ann.output
        assert not phone.all("#game img:not([src='/qr.svg'])")
    records = list(ann.home.rglob("*.t31"))
    checked = run(ann.home, "verify", *records)
    assert (len(records), checked.returncode, checked.stdout.count("FAIR:")) == (2, 0, 2)


@pytest.mark.parametrize("bots", [3, 9])
def test_an_upright_phone_shows_every_seat_during_a_first_turn(start, bots):
    with browsers.chromium(320, 568) as phone:
        ann = start("ann", *HOST, "--chips", 3, "--pace", 0, "--bots", bots)
        phone.sit_down(page_of(ann), "Ben")
        ann.expect("Ben sat down")
        ann.type("quit host")
        start_until_the_phone_has_a_turn(ann, phone)
        phone.tap("draw", lambda: phone.offers("discard 1"))
        phone.see("Tip: ")
        hidden = "return arguments[0].scrollHeight - arguments[0].clientHeight"
        for width, height in (320, 568), (375, 553), (360, 640), (360, 705), (390, 750):
            size = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
            phone.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
            phone.until(lambda height=height: phone.run("return innerHeight") == height)
            assert phone.driver.execute_script(hidden, phone.find("#seats")) == 0, size


@pytest.mark.slow
def test_the_page_says_when_the_laptop_is_gone_and_plays_on_after_a_resume(start):
    with browsers.chromium(320, 568) as phone:
        ann = start("ann", *HOST, "--chips", 20, "--pace", 0, "--private", "--bots", 1)
        page, code = page_of(ann), ann.expect(r"code (\d{6})")[1]
        phone.sit_down(page, "Ben")
        phone.find("#code").send_keys(code)
        phone.find("#joining .primary").click()
        ann.expect("Ben sat down")
        ann.type("quit host")
        start_until_the_phone_has_a_turn(ann, phone)
        cards = phone.cards
        phone.run(
            """const draw = document.querySelector('[data-id=draw]'); draw.click(); draw.click()"""
        )
        phone.until(lambda: phone.offers("discard 1"))
        assert phone.cards[:3] == cards
        cards = phone.cards
        ann.kill()
        phone.see("The laptop can't be reached")
        ann = start("ann", "host", "--resume")
        phone.until(lambda: "can't be reached" not in phone.text and phone.offers("discard 1"))
        assert phone.cards == cards
        phone.tap("discard 1", lambda: not phone.offers("discard 1"))
        ann.expect("Ben drew, discarded")
