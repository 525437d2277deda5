"""Errors that are worded for people. The command prints them in one place."""


class Problem(Exception):
    """Something went wrong. The message names the cause and what to try."""

    exit_code = 1


class BadInput(Problem, ValueError):
    """A flag, setting, address or file that the user gave can't be used."""

    exit_code = 2


class Malformed(Exception):
    """Bytes from a peer or a file are not what the format allows."""
