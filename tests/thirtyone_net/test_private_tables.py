"""Joining a private table with the real command."""

import pytest

from tests.processes import ON_LOOPBACK, run


@pytest.fixture
def table(start):
    """Its address, its code and a wrong one."""
    ann = start("ann", "host", *ON_LOOPBACK, "--private", "--name", "Ann")
    address, code = ann.address(), ann.expect(r"code (\d{6})")[1]
    return address, code, f"{(int(code) + 1) % 10**6:06}"


def test_a_mistyped_code_is_asked_for_again(table, start):
    address, code, wrong = table
    ben = start("ben", "join", address, "--name", "Ben")
    for line in (wrong, code[:5], f"{code[:3]} {code[3:]}"):
        ben.type(line)
    for said in ("is private", "not this table's code", "six digits", "Seated: Ann and Ben"):
        ben.expect(said)


@pytest.mark.parametrize(
    ("tries", "last_word"),
    [(0, "set THIRTYONE_CODE"), (1, "Ask the host for it"), (9, "Try again in a minute")],
)
def test_the_asking_ends_with_the_input_or_the_tables_patience(table, home, tries, last_word):
    address, _, wrong = table
    ben = run(home, "join", address, typed=f"{wrong}\n" * tries)
    assert (ben.returncode, ben.stdout) == (1, "")
    assert last_word in ben.stderr.splitlines()[-1]
    assert not list(home.glob("seats/*"))


def test_a_wrong_code_from_the_environment_is_an_error_and_no_question(table, home):
    address, code, wrong = table
    ben = run(home, "join", address, typed=f"{code}\n", THIRTYONE_CODE=wrong)
    assert (ben.returncode, ben.stderr) == (
        1,
        "That is not this table's code. Ask the host for it.\n",
    )
