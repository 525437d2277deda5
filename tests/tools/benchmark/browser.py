"""A phone, as the page's server meets it: a token, and requests to the page's routes."""

import http.client
import json
import secrets

from tests.processes import PATIENCE
from tests.tools.benchmark.children import LOOPBACK

PAGE_ADDRESS = r"Phones join at: http://(\S+)/"


class Phone:
    """Joins the table as it is made. `own_address` is the loopback address that it calls from."""

    def __init__(self, page, name, own_address=LOOPBACK):
        self.name = name
        self._token = secrets.token_hex(16)
        self._http = http.client.HTTPConnection(
            page, timeout=PATIENCE, source_address=(own_address, 0)
        )
        self.ask("/join", {"name": name})

    def ask(self, path, body=None):
        headers = {"Authorization": f"Bearer {self._token}"}
        if body:
            self._http.request("POST", path, json.dumps(body).encode(), headers)
        else:
            self._http.request("GET", path, headers=headers)
        response = self._http.getresponse()
        text = response.read()
        assert response.status == 200, text
        return json.loads(text)

    def view_when(self, wanted):
        """Follow the views as the page does, and return the first that is `wanted`."""
        update = self.ask("/view")
        while not wanted(update["view"]):
            update = self.ask(f"/view?after={update['number']}")
        return update["view"]

    def hang_up(self):
        """Close the connection. The next request makes a new one."""
        self._http.close()
