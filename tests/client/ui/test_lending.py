"""Phones, as the lender meets them."""

import contextlib
import json
import socket
import subprocess
import sys
import types
import urllib.request

import pytest
import zxingcpp
from PIL import Image

from tests.client.ui.phone_host import HOST, page_of
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.host.tables import dealt, lobby
from tests.processes import ON_LOOPBACK, PATIENCE, run
from tests.tools.picture import THEMES, colours

ADDRESS = "http://192.168.100.200:31311/"


def lending(names=()):
    phones = types.SimpleNamespace(address=None, names=list(names))
    phones.open = lambda: setattr(phones, "address", ADDRESS)
    return phones


def scanned(screen, theme):
    """Each cell is two squares, one above the other, and a letter is a grey smudge."""
    image = Image.new("RGB", (screen.columns, 2 * screen.lines))
    for y in range(screen.lines):
        for x in range(screen.columns):
            front, back = colours(cell := screen.buffer[y][x], theme)
            image.paste(back, (x, 2 * y, x + 1, 2 * y + 2))
            if cell.data != " ":
                image.paste(front if cell.data == "▄" else "gray", (x, 2 * y + 1, x + 1, 2 * y + 2))
    large = image.resize((9 * image.width, 10 * image.height), Image.Resampling.NEAREST)
    return [found.text for found in zxingcpp.read_barcodes(large, try_invert=False)]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("table", [lobby, dealt])
def test_one_key_shows_a_qr_code_that_a_camera_can_read(theme, table):
    world = table()
    viewer = Viewer(world, world.host, phones=lending()).press("o")
    assert (scanned(viewer.pyte(), theme), ADDRESS in viewer.text()) == ([ADDRESS], True)


def test_a_lender_who_quits_is_told_who_depends_on_them():
    world = lobby()
    ben, phones = world.clients[1], lending(["Cy", "Di"])
    warning = "Cy and Di can only play through this laptop. Quit?"
    assert warning in Viewer(world, ben, phones=phones).press("q").text()
    assert warning in Typist(ben, phones=phones).type("quit")


def test_a_phone_that_has_only_just_sat_down_counts_too():
    typist = Typist(lobby().clients[1], phones=(phones := lending()))
    typist.type()
    phones.names.append("Cy")
    assert "Cy can only play through this laptop" in typist.type("quit")


def ask(page, path, body=None):
    headers = {"Authorization": f"Bearer {'5' * 32}"}
    request = urllib.request.Request(page + path, body and json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)


def test_a_guest_lends_a_seat_which_comes_back_with_them_and_stays_apart_from_their_own(start):
    ann = start("ann", "host", *ON_LOOPBACK, "--players", 3, "--chips", 20)
    join = "ben", "join", ann.address(), "--name", "Ben"
    ben = start(*join, "--phones", "--phone-port", 0, "--bind", "127.0.0.1")
    ask(page := page_of(ben), "join", {"name": "Cy"})
    ann.expect("^Hand 1")
    ben.kill()
    ann.expect("Cy is away")
    ben = start(*join)
    ann.expect("Cy is back")
    assert page_of(ben) == page
    assert [seat["name"] for seat in ask(page, "view")["view"]["felt"]["seats"]][1:] == [
        "Ben",
        "You",
    ]
    assert len(json.loads(run(ben.home, "verify", "--json").stdout)["records"]) == 1


def test_a_host_with_no_seat_keeps_the_page_until_its_phones_have_seen_the_end(start):
    table = "--no-seat", "--players", 2, "--bots", 1, "--rules", "highest", "--wins", 1
    page = page_of(ann := start("ann", *HOST, *table))
    shown = ask(page, "join", {"name": "Cy"})
    while (view := shown["view"])["stage"] != "end":
        offered = {it["id"] for it in view["actions"] if it["refusal"] is None}
        if view["settled"] and (now := offered & {"draw", "discard 4", "next"}):
            with contextlib.suppress(urllib.error.HTTPError):  # The table may have moved on.
                ask(page, "act", {"moment": view["moment"], "id": now.pop()})
        shown = ask(page, f"view?after={shown['number']}")
    ann.expect("The page stays open")
    assert "FAIR" in ask(page, "view")["view"]["paragraphs"][0]["text"]
    ask(page, "act", {"moment": "", "id": "quit yes"})
    assert ann.popen.wait(PATIENCE) == 0


def test_a_resumed_host_opens_its_page_again_or_says_why_not(start):
    page = page_of(ann := start("ann", *HOST, "--players", 2, "--bots", 1, "--chips", 20))
    ann.expect("^Hand 1")
    ann.kill()
    with socket.create_server(("127.0.0.1", urllib.parse.urlsplit(page).port)):
        (ann := start("ann", "host", "--resume")).expect("could not be opened again. Port")
        ann.kill()
    assert page_of(start("ann", "host", "--resume")) == page


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run(home, *HOST[:-1], taken.getsockname()[1])
    assert (refused.returncode, "choose another with --phone-port" in refused.stderr) == (1, True)


def test_the_pages_libraries_are_not_loaded_unless_asked_for():
    script = (
        "import sys, thirtyone_net.commands.host, thirtyone_net.commands.join; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"aiohttp", "segno"} & set(loaded)
