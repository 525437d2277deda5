"""The program works when installed outside the checkout. These tests fetch its dependencies."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.processes import ON_LOOPBACK, environment
from tests.thirtyone_net.phone import open_directly

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SHIPPED = ("pyproject.toml", "README.md", "LICENSE", "thirtyone_net", "protocol", "client", "host")


def call(*command, **options):
    """Run a command, require that it succeeds, and return its output."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """Give a copy of only those files that are needed to build the package."""
    folder = tmp_path / "source"
    folder.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheels_with_no_index(source):
    """Build every wheel, and return the arguments with which pip installs them offline."""
    call(sys.executable, "-m", "pip", "wheel", "--wheel-dir", source.parent / "wheels", source)
    return "--no-index", "--find-links", source.parent / "wheels", "thirtyone"


def git_url(source):
    """Make `source` a repository, and return the argument with which pip installs from it."""
    author = "-c", "user.name=test", "-c", "user.email=test@localhost"
    call("git", "init", cwd=source)
    call("git", "add", ".", cwd=source)
    call("git", *author, "commit", "-m", "Snapshot", cwd=source)
    return (f"git+{source.as_uri()}",)


def assert_plays_a_fair_game(command, options):
    table = "--bind 127.0.0.1 --port 0 --no-seat --players 2 --bots 2 --level hard --pace 0"
    assert "wins the game" in call(command, "host", *table.split(), **options)
    report = json.loads(call(command, "verify", "--json", **options))
    assert report["verdict"] == "fair"


def assert_serves_the_page_for_phones(command, options):
    hosting = (command, "host", *ON_LOOPBACK, "--no-seat", "--phones", "--phone-port=0")
    with subprocess.Popen(hosting, stdout=subprocess.PIPE, text=True, **options) as host:
        try:
            announcement = next(line for line in host.stdout if line.startswith("Phones"))
            page = announcement.split()[-1]
            for name in ("", "page.js", "page.css", "qr.svg"):
                with open_directly(page + name) as response:
                    assert response.read()
        finally:
            host.kill()


@pytest.mark.parametrize("pip_arguments", [wheels_with_no_index, git_url])
def test_the_installed_command_plays_a_game(pip_arguments, source, tmp_path, home):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    call(scripts / "python", "-m", "pip", "install", *pip_arguments(source))

    outside_checkout = {"cwd": tmp_path, "env": environment(home), "stdin": subprocess.DEVNULL}
    assert_plays_a_fair_game(scripts / "thirtyone", outside_checkout)
    assert_serves_the_page_for_phones(scripts / "thirtyone", outside_checkout)
