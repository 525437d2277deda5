"""Opening a real table that serves the page."""

from tests.processes import ON_LOOPBACK

HOST = "host", *ON_LOOPBACK, "--name", "Ann", "--phones", "--phone-port", 0


def page_of(process):
    return process.expect(r"Phones join at: (\S+)")[1]
