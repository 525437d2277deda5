"""Real browsers at a phone's size, and a thumb to play with."""

import contextlib
import glob
import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from tests.processes import PATIENCE

webdriver = pytest.importorskip("selenium.webdriver")
from selenium.common.exceptions import WebDriverException  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
_OFFLINE = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic "
    "--no-first-run --no-proxy-server"
)


def _needs(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        if os.environ.get("THIRTYONE_BROWSERS"):
            pytest.fail(f"{missing[0]} is not installed")
        pytest.skip(f"needs {missing[0]}, to play in a real browser")


@contextlib.contextmanager
def chromium(width=390, height=750):
    _needs("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "--headless",
        "--disable-gpu",
        *_OFFLINE.split(),
        *["--no-sandbox"] * (os.geteuid() == 0),
    ):
        options.add_argument(flag)
    metrics = {"width": width, "height": height, "pixelRatio": 2}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield Phone(driver)


@contextlib.contextmanager
def webkit(width=390, height=750):
    _needs("WebKitWebDriver", "Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]  # noqa: PTH207
    options.add_argument("--automation")
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with (
        subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display,
        tempfile.TemporaryDirectory() as home,
    ):
        try:
            env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
            env |= {"DISPLAY": f":{int(display.stdout.readline())}", "HOME": home}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_window_size(width, height)
                yield Phone(driver)
        finally:
            display.kill()


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        return wait.until(lambda _: condition())

    def all(self, selector):
        return [
            it for it in self.driver.find_elements("css selector", selector) if it.is_displayed()
        ]

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def run(self, script):
        return self.driver.execute_script(script)

    @property
    def text(self):
        return self.run("return document.body.innerText")

    @property
    def cards(self):
        return self.run(
            "return [...document.querySelectorAll('#hand [role=img]')]"
            ".map(it => it.getAttribute('aria-label'))"
        )

    def see(self, text):
        self.until(lambda: text in self.text)

    def sit_down(self, address, name):
        self.driver.get(address)
        self.find("#name").send_keys(name)
        self.find("#joining .primary").click()

    def tap(self, action, until):
        """Again if need be, since the page takes a quick second tap for half of a double one."""

        def tapped():
            if not until():
                self.all(f'#game [data-id="{action}"]')[-1].click()
            return until()

        WebDriverWait(self.driver, PATIENCE, 0.1, [WebDriverException, IndexError]).until(
            lambda _: tapped()
        )

    def offers(self, action):
        return self.run(
            f"""return !!document.querySelector('#game [data-id="{action}"]')?.offsetParent"""
        )

    def step(self):
        """Tap whatever is due until the page changes. False once the game is over.

        It expects nothing of the next view, in which a quick table may offer the same move again.
        """
        due = [f'#game [data-id="{it}"]' for it in ("knock", "draw", "discard 1", "next")]
        before = self.text

        def changed():
            if self.text != before:
                return True
            for selector in 'dialog [data-id="knock"]', *due:
                if buttons := self.all(selector):
                    return buttons[-1].click()
            return False

        return "Download your record" not in before and self.until(changed)


if __name__ == "__main__":  # For a test to run on a computer of its own.
    with chromium() as phone:
        phone.sit_down(sys.argv[1], "Ben")
        while phone.step():
            pass
        print("secure:", phone.run("return isSecureContext"), phone.text)
