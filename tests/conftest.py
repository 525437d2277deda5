import signal

import pytest

from tests.processes import Process


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("THIRTYONE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def start(tmp_path):
    """`start("ann", "host", ...)` runs the command on Ann's computer until the test ends."""
    started = []

    def start(who, *args, **options):
        started.append(Process(tmp_path / who, *args, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
