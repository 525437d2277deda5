"""A private table's code is six digits, however they are spaced."""

import pytest

from protocol.support.errors import BadInput
from protocol.wire.pairing import parse_code


@pytest.mark.parametrize("typed", ["012345", " 012 345\n", "012-345"])
def test_a_code_is_taken_as_people_type_it(typed):
    assert parse_code(typed) == "012345"


@pytest.mark.parametrize("typed", ["", "12345", "1234567", "12345x", "١٢٣٤٥٦"])
def test_a_code_is_six_digits(typed):
    with pytest.raises(BadInput, match="six digits"):
        parse_code(typed)
