"""Errors that are worded for people. The command prints them in one place."""

from collections.abc import Sequence


class Problem(Exception):
    """Something went wrong. The message names the cause and what to try."""

    exit_code = 1
    afterword: Sequence[str] = ()
    """Lines to print after it, so that a sitting ends on the program's own verdict."""


class BadInput(Problem, ValueError):
    """A flag, setting, address or file that the user gave can't be used."""

    exit_code = 2


class CodeRequired(Problem):
    """The table is private, and was given no code or a wrong one."""


class Malformed(Exception):
    """Bytes from a peer or a file are not what the format allows."""
