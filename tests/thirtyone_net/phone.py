"""A test double for a phone, which plays through the routes of a real command's page."""

import json
import urllib.request
from http import HTTPStatus
from urllib.error import HTTPError

from tests.processes import PATIENCE

# A proxy named in the environment must not be asked for a loopback address.
open_directly = urllib.request.build_opener(urllib.request.ProxyHandler({})).open

# Knocking comes before drawing, so that hands are short.
_PREFERRED_ACTIONS = ("discard 1", "knock", "draw", "next")


def page_address(laptop):
    """Wait until a running command has opened its page for phones, and return the address."""
    return laptop.expect(r"Phones join at: (\S+)")[1]


class Phone:
    """One browser, which the laptop at `page` knows by its token."""

    def __init__(self, page, token):
        self._page = page
        self._token = token

    def join(self, name):
        """Ask the laptop for a seat."""
        self._request("join", {"name": name})

    def look(self):
        """Return the page's whole answer: the view, the news, and whether the phone is seated."""
        return self._request("view")

    def views(self):
        """Yield the current view, and then each later one as the table changes."""
        answer = self.look()
        while True:
            yield answer["view"]
            answer = self._request(f"view?after={answer['number']}")

    def cards(self):
        """Wait until the page shows this player's cards, and return them in the form "9S"."""
        felts = (view["felt"] for view in self.views())
        dealt = next(felt for felt in felts if felt and felt["cards"])
        return ["".join(face["card"]) for face in dealt["cards"]]

    def act(self, view, action_id):
        """Tap an action in `view`. Nothing happens if the table has moved on since that view."""
        try:
            self._request("act", {"moment": view["moment"], "id": action_id})
        except HTTPError as error:
            error.close()
            if error.code != HTTPStatus.CONFLICT:
                raise

    def play(self):
        """Take every turn until the game is over."""
        for view in self.views():
            if view["stage"] == "end":
                return
            offered = {action["id"] for action in view["actions"] if action["refusal"] is None}
            wanted = [action_id for action_id in _PREFERRED_ACTIONS if action_id in offered]
            if wanted and view["settled"]:
                self.act(view, wanted[0])

    def _request(self, route, body=None):
        request = urllib.request.Request(
            self._page + route,
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {self._token}"},
        )
        with open_directly(request, timeout=PATIENCE) as response:
            return json.load(response)
