"""Pictures of the page in every state. Needs Chromium.

python -m tests.tools.screenshots FOLDER [SEATS]
"""

import sys
import tempfile
from pathlib import Path

from tests.client.ui import browsers
from tests.client.ui.phone_host import HOST, page_of
from tests.processes import Process

SIZES = {"320": (320, 568, 2), "390": (390, 750, 2), "side": (750, 340, 2), "1920": (1920, 1080, 1)}


def shoot(phone, folder, name):
    for label, (width, height, scale) in SIZES.items():
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": scale,
            "mobile": scale > 1,
        }
        phone.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if label == "320" else "light"}
        phone.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        phone.until(lambda: not phone.all(".flying"))
        phone.driver.save_screenshot(folder / f"{name}-{label}.png")


def main(folder, seats):
    folder.mkdir(parents=True, exist_ok=True)
    rules = "--chips", 1, "--out-when", "none-left", "--stake", "0.25"
    with (
        tempfile.TemporaryDirectory() as home,
        browsers.chromium() as phone,
        browsers.chromium() as screen,
    ):
        ann = Process(Path(home), *HOST, "--bots", seats - 1, "--pace", 0.05, *rules)
        try:
            phone.driver.get(page := page_of(ann))
            screen.driver.get(f"{page}watch")
            phone.find("#name")
            shoot(phone, folder, f"{seats}-welcome")
            phone.sit_down(page, "Chloé")
            phone.see("Seated")
            ann.type("quit host")
            for state, shown in [("lobby", "Seated"), ("turn", "Draw")]:
                phone.see(shown)
                shoot(phone, folder, f"{seats}-{state}")
                shoot(screen, folder, f"{seats}-watch-{state}")
                ann.type("start")
            phone.tap("draw", lambda: phone.offers("discard 1"))
            shoot(phone, folder, f"{seats}-discard")
            while not phone.all(".showdown"):
                phone.step()
            shoot(phone, folder, f"{seats}-showdown")
            ann.type("skip")
            while phone.step():
                ann.type("skip")
            shoot(phone, folder, f"{seats}-end")
            screen.see("wins the game")
            shoot(screen, folder, f"{seats}-watch-end")
        finally:
            ann.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 4)
