"""A file that is no record, or that this version cannot read, gets an error and no verdict."""

import pytest

from protocol.fair import record
from protocol.fair.report import verify
from protocol.game.rules import Rules
from protocol.support.errors import BadInput
from tests.protocol.fair.games import (
    Evening,
    check,
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not a Thirty-One record"),
        (b"Dear Ben,\n", "is not a Thirty-One record"),
        (b"thirtyone record 3\n\0\0", "format 3, and this one reads up to format 2.. Upgrade"),
        (None, "Can't read"),
    ],
)
def test_a_file_that_is_no_record_of_this_format_is_bad_input(tmp_path, content, message):
    path = tmp_path / "game.t31"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInput, match=message) as error:
        verify(path)
    assert error.value.exit_code == 2


def test_a_file_larger_than_any_record_is_bad_input(monkeypatch):
    whole = Evening(rules=Rules(chips=1)).play().wanda.record
    monkeypatch.setattr(record, "MAX_BYTES", len(whole) - 1)
    with pytest.raises(BadInput, match="too big to be a record"):
        check(whole)
