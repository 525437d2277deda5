"""Phones play whole evenings through the routes, while everything that can go wrong does.

Set THIRTYONE_PHONE_EVENINGS to try more seeds.
"""

import asyncio
import io
import os
import random
import secrets

import pytest

from client.ui.web import guards, guest
from protocol.fair.report import verify_stream
from tests.client.ui.phone_host import offered_ids
from tests.client.ui.web.laptop import FakeBrowser
from tests.processes import PATIENCE
from thirtyone_net.phones import claims

EVENINGS = int(os.environ.get("THIRTYONE_PHONE_EVENINGS", "3"))
NAMES = ("Jo", "Pat", "Quin")
GAMES = 3
MISHAPS_IN_AN_EVENING = 14
_WANTED = ("agree", "discard 1", "knock", "draw", "stand", "next")


class Evening:
    """One phone at a time does something, so that the seed decides the order."""

    def __init__(self, laptop, seed):
        self.laptop = laptop
        self.random = random.Random(seed)
        self.phones = {}
        self.dead_tokens = []
        self.mishaps = [self.reload, self.lose_storage, self.lose_reply, self.sleep]
        self.mishaps += [self.stop_lender, self.try_to_steal, self.use_dead_token]
        self.to_come = self.mishaps * (MISHAPS_IN_AN_EVENING // len(self.mishaps))
        self.random.shuffle(self.to_come)

    @property
    def table(self):
        return self.laptop.table

    async def play(self):
        for name in NAMES:
            self.phones[name] = await FakeBrowser(self.laptop).join(name, offer_seat_back=True)
        while self.table.calendar.games_begun < GAMES or not self.table.match.ended:
            name = self.random.choice(NAMES)
            if self.to_come and self.random.random() < 0.2:
                await self.to_come.pop()(name)
            else:
                await self.take_a_step(name)
        while self.to_come:
            await self.to_come.pop()(self.random.choice(NAMES))

    async def look(self, name):
        """Fetch a phone's view, and check that it is of that person's own seat and cards."""
        phone = self.phones[name]
        update = await phone.request("/view")
        assert phone.status == 200, update
        assert update["name"] == name
        assert update["seated"] == (update["state"] == "seated")
        return update["view"]

    async def take_a_step(self, name):
        offered = offered_ids(await self.look(name))
        wanted = [action for action in _WANTED if action in offered]
        if wanted:
            await self.phones[name].act(wanted[0])
        elif self.table.match is None:
            for other in NAMES:
                await self.look(other)
            self.laptop.room.server.drive(self.table.begin)
        elif self.table.match.ended and self.table.calendar.games_begun < GAMES:
            self.laptop.room.server.drive(lambda _: self.table.rematch())

    # What can go wrong.

    async def reload(self, name):
        assert await self.phones[name].request("/seat") == {"name": name}
        await self.phones[name].join(name, offer_seat_back=True)
        assert self.phones[name].status == 200

    async def lose_storage(self, name):
        phone = self.phones[name]
        self.dead_tokens.append(phone.token)
        phone.token = secrets.token_hex(16)
        await phone.join(name, offer_seat_back=True)
        assert phone.status == 409
        await self.claim(phone, name)
        await phone.request("/view")
        assert phone.status == 404
        self.laptop.lender.claims.grant(name)
        assert (await phone.request("/claim"))["state"] == "granted"

    async def lose_reply(self, name):
        """A tap arrives but its answer does not, so the person taps again."""
        view = await self.look(name)
        if "draw" in offered_ids(view) and view["settled"]:
            entries = self.table.match.ledger.length
            await self.phones[name].act("draw")
            await self.phones[name].act("draw")
            assert self.phones[name].status == 409
            await self.phones[name].until(lambda seen: seen["moment"] != view["moment"])
            drawn = self.table.match.ledger.length - entries
            assert drawn == 1 or self.table.match.ledger.phase != "play"

    async def sleep(self, name):
        """The phone is silent for long enough that the laptop hangs its seat up."""
        await self.look(name)
        [sleeper] = [seat for seat in self.laptop.lender.seated_guests if seat.name == name]
        sleeper._seconds_table_has_waited = guest.GRACE
        while sleeper.seated:
            await sleeper._changes.wait()

    async def stop_lender(self, name):
        await self.look(name)
        await self.laptop.lender.close()
        assert "Your seat is kept" in (await self.look(name))["prompt"]["text"]
        await self.laptop.stop_lending()
        await self.laptop.start_lending()

    async def try_to_steal(self, name):
        thief = FakeBrowser(self.laptop)
        await self.claim(thief, name)
        if self.random.random() < 0.5:
            await self.look(name)
        else:
            self.laptop.lender.claims.refuse(name)
        assert (await thief.request("/claim"))["state"] == "refused"
        for path in ("/view", "/record", "/seat"):
            await thief.request(path)
            assert thief.status == 404

    async def use_dead_token(self, name):
        for token in self.dead_tokens:
            finder = FakeBrowser(self.laptop)
            finder.token = token
            for path, body in [("/view", None), ("/record", None), ("/join", {"name": name})]:
                await finder.request(path, body)
                assert finder.status == 410

    async def claim(self, browser, name):
        status = await browser.request("/claim", {"name": name})
        while status["state"] == "checking":
            status = await browser.request("/claim")
        assert status["state"] == "waiting"


def hands_seen(phone):
    """Return every card that a phone was shown as its own, during play."""
    felts = [seen["view"]["felt"] for seen in phone.updates if seen["view"]["stage"] == "play"]
    return {"".join(face["card"]) for felt in felts for face in felt["cards"]}


def cards_held(report):
    """Return every card that the owner of a record held in its game."""
    held = set()
    for story in report.stories:
        held.update(story.noted_cards.get(report.owner, ()))
        held.update(step.card for step in story.steps if step.seat == report.owner and step.card)
    return {"".join(card) for card in held}


@pytest.mark.parametrize("seed", range(EVENINGS))
async def test_each_phone_keeps_its_own_seat_all_evening(open_laptop, monkeypatch, seed):
    monkeypatch.setattr(claims, "SILENCE_NEEDED", 0.005)
    monkeypatch.setattr(guest, "_CHECKS_PER_GRACE", 1000)
    # These phones play a whole evening in a second or two, and all from one address.
    monkeypatch.setattr(guards, "REQUEST_RATE_PER_ADDRESS", (10**6, 1.0))
    evening = Evening(await open_laptop(), seed)
    async with asyncio.timeout(3 * PATIENCE):
        await evening.play()

        for name, phone in evening.phones.items():
            await evening.look(name)
            await phone.until(lambda view: view["stage"] == "end")
            records = phone.updates[-1]["records"]
            assert len(records) == GAMES
            held = set()
            for record in records:
                file = io.BytesIO(await phone.request(f"/record?name={record['name']}"))
                report = verify_stream(file, lambda _: True)
                assert report.verdict != "broken"
                held |= cards_held(report)
            assert hands_seen(phone) <= held
