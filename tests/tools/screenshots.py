"""Takes pictures of the page for phones at each stage of a game, in several sizes. Needs Chromium.

python -m tests.tools.screenshots FOLDER [SEATS]
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.client.ui import browsers
from tests.client.ui.phone_host import HOST_WITH_PHONES, page_address
from tests.processes import Process

DEFAULT_SEATS = 4
SHORT_GAME = ("--chips", 1, "--out-when", "none-left", "--stake", "0.25", "--pace", 0.05)


class Device(NamedTuple):
    """A screen to take each picture on. Its name ends the picture's file name."""

    name: str
    width: int
    height: int
    is_phone: bool = True
    colour_scheme: str = "light"


DEVICES = (
    Device("320", 320, 568, colour_scheme="dark"),
    Device("390", 390, 750),
    Device("side", 750, 340),
    Device("1920", 1920, 1080, is_phone=False),
)


def save_pictures(browser, folder, name):
    """Save what a browser is showing, once for each device."""
    for device in DEVICES:
        scale = 2 if device.is_phone else 1
        browser.resize(device.width, device.height, scale, mobile=device.is_phone)
        scheme = {"name": "prefers-color-scheme", "value": device.colour_scheme}
        browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        browser.until(lambda: not browser.visible(".flying"))
        browser.driver.save_screenshot(folder / f"{name}-{device.name}.png")


def play_a_game(host, phone, shared_screen, shoot):
    """Play on the phone against bots, and call `shoot(browser, stage)` at each stage."""
    page = page_address(host)
    phone.driver.get(page)
    shared_screen.driver.get(f"{page}watch")
    phone.find("#name")
    shoot(phone, "welcome")

    phone.sit_down(page, "Chloé")
    phone.see("Seated")
    host.type("quit host")
    shoot(phone, "lobby")
    shoot(shared_screen, "watch-lobby")

    host.type("start")
    phone.see("Draw")
    shoot(phone, "turn")
    shoot(shared_screen, "watch-turn")

    phone.tap("draw", until=lambda: phone.offers("discard 1"))
    shoot(phone, "discard")

    while not phone.visible(".showdown"):
        phone.step()
    shoot(phone, "showdown")

    host.type("skip")
    while phone.step():
        host.type("skip")
    shoot(phone, "end")
    shared_screen.see("wins the game")
    shoot(shared_screen, "watch-end")


def main(folder, seats):
    def shoot(browser, stage):
        save_pictures(browser, folder, f"{seats}-{stage}")

    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        browsers.chromium() as phone,
        browsers.chromium() as shared_screen,
    ):
        host = Process(Path(home), *HOST_WITH_PHONES, "--bots", seats - 1, *SHORT_GAME)
        try:
            play_a_game(host, phone, shared_screen, shoot)
        finally:
            host.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else DEFAULT_SEATS)
