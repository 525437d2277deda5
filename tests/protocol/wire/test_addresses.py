"""An address is understood however people type or paste it, or is refused in safe words."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from protocol.support.errors import BadInput
from protocol.wire.addresses import Address
from tests.protocol.wire.strategies import QUICK


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 31310),
        ("192.168.1.20:4000", "192.168.1.20", 4000),
        (" 192. 168 .1.20 : 4000 ", "192.168.1.20", 4000),
        ("192.168.001.020", "192.168.1.20", 31310),
        ("192.168.1.20.", "192.168.1.20", 31310),
        ("http://192.168.1.20:4000/", "192.168.1.20", 4000),
        ("TCP://Anns-Laptop.local.", "anns-laptop.local", 31310),
        ("chloé-pc:4000", "chloé-pc", 4000),
        ("::1", "::1", 31310),
        ("[::1]", "::1", 31310),
        ("[FD00:0::20]:4000", "fd00::20", 4000),
        ("fe80::1%wlan0", "fe80::1%wlan0", 31310),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, host, port):
    assert Address.parse(typed) == (host, port)


@pytest.mark.parametrize(
    "typed",
    ["", "192.168.1", "192.168.1.256", "ann's laptop", "a..b", ":4000", "[::1", "x" * 64, "1:2:3"],
)
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(BadInput, match=r"not an address.*such as"):
        Address.parse(typed)


@pytest.mark.parametrize("port", ["", "0", "65536", "-1", "http", "٣"])
def test_what_is_no_port_is_refused(port):
    with pytest.raises(BadInput, match="not a port"):
        Address.parse(f"192.168.1.20:{port}")


@QUICK
@given(
    st.ip_addresses(),
    st.integers(1, 65535) | st.just(31310),
    st.sampled_from(["{}", " {} ", "{}/", "{}.", "tcp://{}", "http://{}/"]),
)
def test_an_address_that_a_lobby_shows_can_be_pasted(ip, port, pasted):
    address = Address(str(ip), port)
    assert Address.parse(pasted.format(address)) == address


@QUICK
@given(st.text() | st.text("0123456789af.:[]%/ -"))
@example("İ")
@example("::")
@example("１９２.168.1.20")
def test_any_text_is_refused_in_safe_words_or_is_an_address_that_can_be_saved_and_read_back(typed):
    try:
        address = Address.parse(typed)
    except BadInput as error:
        assert str(error).isprintable()
    else:
        assert Address.parse(str(address)) == address
