"""Installed as a user would, outside the checkout. These fetch the dependencies."""

import json
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from pathlib import Path

import pytest

from tests.processes import ON_LOOPBACK, environment

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SHIPPED = ("pyproject.toml", "README.md", "LICENSE", "thirtyone_net", "protocol", "client", "host")


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "source").mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheels_with_no_index(source):
    call(sys.executable, "-m", "pip", "wheel", "--wheel-dir", source.parent / "wheels", source)
    return "--no-index", "--find-links", source.parent / "wheels", "thirtyone"


def git_url(source):
    author = "-c", "user.name=test", "-c", "user.email=test@localhost"
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        call("git", *command, cwd=source)
    return (f"git+{source.as_uri()}",)


@pytest.mark.parametrize("package", [wheels_with_no_index, git_url])
def test_the_installed_command_plays_a_game(package, source, tmp_path, home):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    call(scripts / "python", "-m", "pip", "install", *package(source))
    there = {"cwd": tmp_path, "env": environment(home), "stdin": subprocess.DEVNULL}
    table = "--bind 127.0.0.1 --port 0 --no-seat --players 2 --bots 2 --level hard --pace 0"
    assert "wins the game" in call(scripts / "thirtyone", "host", *table.split(), **there)
    assert json.loads(call(scripts / "thirtyone", "verify", "--json", **there))["verdict"] == "fair"
    lending = scripts / "thirtyone", "host", *ON_LOOPBACK, "--no-seat", "--phones", "--phone-port=0"
    with subprocess.Popen(lending, stdout=subprocess.PIPE, text=True, **there) as host:
        try:
            page = next(line.split()[-1] for line in host.stdout if line.startswith("Phones"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for name in ("", "page.js", "page.css", "qr.svg"):
                with direct.open(page + name) as response:
                    assert response.read()
        finally:
            host.kill()
