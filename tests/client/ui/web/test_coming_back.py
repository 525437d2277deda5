"""A phone gets its own seat back, and nobody else's, and is told why when it can't have it."""

import asyncio

import pytest

from tests.client.ui.phone_host import offered_ids
from tests.client.ui.web.laptop import FakeBrowser, cards_in
from thirtyone_net.phones import claims, leading, lending


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(claims, "SILENCE_NEEDED", 0.02)
    monkeypatch.setattr(lending, "TICK", 0.02)


async def until_state(browser, state):
    while browser.updates[-1]["state"] != state:
        await browser.request(browser.next_view_path)


async def party_of(open_laptop, *names):
    """The first of these people runs the table."""
    laptop = await open_laptop(party=True)
    return laptop, *[await FakeBrowser(laptop).join(name) for name in names]


async def test_a_name_that_has_a_seat_is_offered_it_only_if_the_page_asks(open_laptop):
    laptop, _ = await party_of(open_laptop, "Jo")
    again = await FakeBrowser(laptop).join("jo", offer_seat_back=True)
    assert again.status == 409
    await again.join("Jo")
    assert laptop.lender.names == ["Jo", "Jo 2"]


async def test_an_approved_claim_moves_the_cards_for_good_and_everyone_is_told(open_laptop):
    laptop, lee, old, max_ = await party_of(open_laptop, "Lee", "Jo", "Max")
    await lee.until_offered("start")
    await lee.act("start")
    await old.until(lambda view: view["stage"] == "play")
    new = FakeBrowser(laptop)
    await new.request("/claim", {"name": "Jo"})
    await lee.until_offered("giveback")
    await new.request("/view")
    assert new.status == 404
    await max_.request("/view")
    assert "giveback" not in offered_ids(max_.view)

    await lee.act("giveback Jo")
    assert (await new.request("/claim"))["state"] == "granted"
    assert "Jo is back, on another phone." in laptop.told
    while "I let Jo have their seat back" not in str(max_.updates[-1]["news"]):
        await max_.request(max_.next_view_path)
    await laptop.stop_lending()
    await laptop.start_lending()
    await new.request("/view")
    await new.until(lambda view: view["stage"] == "play")
    assert cards_in(new.view) == cards_in(old.view)
    for path, body in [("/view", None), ("/record", None), ("/join", {"name": "Jo"})]:
        await old.request(path, body)
        assert old.status == 410


async def test_any_other_player_answers_for_the_seat_of_whoever_runs_the_table(open_laptop):
    laptop, _, max_ = await party_of(open_laptop, "Jo", "Max")
    new = FakeBrowser(laptop)
    await new.request("/claim", {"name": "Jo"})
    await max_.until_offered("refuse")
    await max_.act("refuse Jo")
    assert (await new.request("/claim"))["state"] == "refused"
    await new.request("/view")
    assert new.status == 404


async def test_a_phone_that_is_heard_keeps_its_seat(open_laptop):
    laptop, lee, jo = await party_of(open_laptop, "Lee", "Jo")
    thief = FakeBrowser(laptop)
    await thief.request("/claim", {"name": "Jo"})
    await lee.until_offered("giveback")
    await jo.request("/view")
    await lee.act("giveback Jo")
    assert lee.status == 409
    assert "in use on another phone" in (await thief.request("/claim"))["text"]


async def test_two_phones_that_ask_for_one_seat_are_both_refused(open_laptop):
    laptop, _ = await party_of(open_laptop, "Jo")
    rivals = [FakeBrowser(laptop), FakeBrowser(laptop)]
    for rival in rivals:
        await rival.request("/claim", {"name": "Jo"})
    for rival in rivals:
        assert (await rival.request("/claim"))["state"] == "refused"


async def test_a_private_table_tells_nothing_and_takes_no_claim_without_its_code(open_laptop):
    laptop = await open_laptop(code="123456")
    await FakeBrowser(laptop).join("Jo", code="123456")
    stranger = FakeBrowser(laptop)
    assert await stranger.request("/table") == {}
    for code in (None, "000000"):
        await stranger.join("Jo", code=code, offer_seat_back=True)
        assert stranger.status == 401
        assert b"THIRTYONE" not in await stranger.request("/claim", {"name": "Jo", "code": code})
        assert stranger.status == 401
    await stranger.request("/claim", {"name": "Jo", "code": "123456"})
    assert stranger.status == 200


async def test_a_public_table_says_whose_it_is_and_ignores_another_tables_code(open_laptop):
    browser = FakeBrowser(await open_laptop())
    assert (await browser.request("/table", Authorization=""))["text"] == "This is Ann's table."
    await browser.join(code="123456")
    assert browser.status == 200


async def test_someone_who_left_a_game_comes_back_to_their_own_seat_under_a_new_name(open_laptop):
    laptop, lee, pat, max_ = await party_of(open_laptop, "Lee", "Pat", "Max")
    await lee.until_offered("start")
    await lee.act("start")
    await pat.until(lambda view: view["stage"] == "play")
    await pat.act("quit yes")
    await until_state(pat, "left")
    await pat.join("Zed", role="watcher")
    assert laptop.lender.names == ["Lee", "Pat", "Max"]
    while "You are still Pat for now" not in str(pat.updates[-1]["news"]):
        await pat.request(pat.next_view_path)

    await asyncio.gather(lee.play_to_the_end(), max_.play_to_the_end())
    await lee.until_offered("rematch")
    await lee.act("rematch")
    await pat.until(lambda view: "Zed" in str(view["lobby"]["people"]))
    assert laptop.table.roster.named("Zed").role == "watcher"


async def test_a_closed_table_says_so_and_still_gives_the_record(open_laptop):
    laptop = await open_laptop(players=2)
    players = await laptop.deal_to_two()
    await asyncio.gather(*(player.play_to_the_end() for player in players))
    laptop.room.server.close("end")
    ben = players[0]
    await until_state(ben, "closed")
    assert ben.view["prompt"]["text"].startswith("The host closed the table.")
    [record] = ben.updates[-1]["records"]
    assert len(await ben.request(f"/record?name={record['name']}")) == record["size"]
    await ben.request("/record?name=../seats")
    assert ben.status == 404


async def test_a_laptop_that_is_stopping_says_that_the_seat_is_kept(open_laptop):
    laptop = await open_laptop()
    ben = await FakeBrowser(laptop).join()
    await laptop.lender.close()
    await until_state(ben, "stopped")
    assert "Your seat is kept" in ben.view["prompt"]["text"]


@pytest.mark.parametrize(("role", "name"), [("screen", "Screen"), ("person", "Ben")])
async def test_whoever_is_let_back_after_a_removal_comes_back_unasked(open_laptop, role, name):
    laptop = await open_laptop()
    browser = await FakeBrowser(laptop).join(role=role)
    laptop.room.server.drive(lambda _: laptop.table.remove(laptop.table.roster.named(name)))
    await until_state(browser, "removed")
    assert (await browser.request("/view"))["state"] == "removed"
    laptop.table.let_back(name)
    assert (await browser.request("/view"))["state"] == "seated"


async def test_a_silent_leader_hands_over_to_the_longest_seated_who_is_awake(open_laptop):
    laptop, *_, max_, _ = await party_of(open_laptop, "Lee", "Jo", "Max", "Ned")
    for guest in laptop.lender.seated_guests[:2]:
        guest._last_heard -= leading.LEADERS_SILENCE
    await max_.until_offered("start")
    assert laptop.table.leadership.key == laptop.table.roster.named("Max").key
