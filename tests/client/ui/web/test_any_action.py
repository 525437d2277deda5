"""In a real browser, the page offers and sends an action that it has never heard of."""

import asyncio

import pytest
from msgspec.structs import replace

from client.ui.controls import Controls
from client.ui.view import Action
from tests.client.ui import browsers

AWKWARD_NAME = "<b>di $& {}"
"""This option would change if it were taken for markup or a pattern, or given a capital."""
TOAST = Action("toast", "", "drink a toast", "usual", options=("Cy", AWKWARD_NAME), takes="choice")


@pytest.fixture
def offer(monkeypatch):
    """`offer(action)` adds an action to every view, and returns the commands sent for it."""

    def offer(action):
        real_view = Controls.view
        real_perform = Controls.perform
        commands = []

        def view(controls):
            table = real_view(controls)
            return replace(table, actions=[*table.actions, action])

        def perform(controls, command):
            if not command.startswith(action.id):
                return real_perform(controls, command)
            commands.append(command)
            return "Cheers!"

        monkeypatch.setattr(Controls, "view", view)
        monkeypatch.setattr(Controls, "perform", perform)
        return commands

    return offer


async def in_the_more_menu(laptop, steps):
    """Seat a phone, open More and run `steps(phone)`, on a thread so that the server can answer."""

    def browse():
        with browsers.chromium() as phone:
            phone.sit_down(laptop.url, "Ben")
            phone.tap("more", until=lambda: phone.dialog_title == "More")
            steps(phone)

    await asyncio.to_thread(browse)


async def test_a_choice_is_sent_with_the_option_that_was_picked(open_laptop, offer):
    commands = offer(TOAST)

    def steps(phone):
        phone.answer("Drink a toast")
        assert phone.dialog_title == "Drink a toast"
        assert phone.dialog_buttons == ["Cy", AWKWARD_NAME, "Not now"]
        phone.answer(AWKWARD_NAME)
        phone.see("Cheers!")

    await in_the_more_menu(await open_laptop(), steps)
    assert commands == [f"toast {AWKWARD_NAME}"]


async def test_a_choice_that_asks_is_sent_only_after_a_yes(open_laptop, offer):
    commands = offer(replace(TOAST, about="To whom?", asks="Drink to {}?"))

    def steps(phone):
        phone.answer("Drink a toast")
        assert phone.dialog_title == "To whom?"
        phone.answer("Cy")
        assert phone.dialog_title == "Drink to Cy?"
        phone.answer("Not now")

        phone.tap("more", until=lambda: phone.dialog_title == "More")
        phone.answer("Drink a toast")
        phone.answer(AWKWARD_NAME)
        assert phone.dialog_title == f"Drink to {AWKWARD_NAME}?"
        phone.answer("Drink a toast")
        phone.see("Cheers!")

    await in_the_more_menu(await open_laptop(), steps)
    assert commands == [f"toast {AWKWARD_NAME}"]


async def test_a_text_is_sent_with_no_more_characters_than_the_action_takes(open_laptop, offer):
    commands = offer(replace(TOAST, takes="text", options=(), longest=5))

    def steps(phone):
        phone.answer("Drink a toast")
        phone.find("dialog input").send_keys("To us all")
        phone.answer("Send")
        phone.see("Cheers!")

    await in_the_more_menu(await open_laptop(), steps)
    assert commands == ["toast To us"]


async def test_more_lists_the_usual_actions_that_have_no_other_place_on_the_page(open_laptop):
    def steps(phone):
        assert "Chat" not in phone.dialog_buttons
        assert "Help" not in phone.dialog_buttons
        phone.answer("Quit")
        assert phone.dialog_title == "Quit?"
        phone.answer("Quit")
        phone.see("Join again")

    await in_the_more_menu(await open_laptop(), steps)
