"""A discovery reply is never larger than its query, and is safe to print."""

import contextlib

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from protocol.support.errors import Malformed
from protocol.support.packing import pack
from protocol.wire.discovery import QUERY, Offer, read_reply, reply_to
from tests.protocol.wire.strategies import QUICK, altered, of_type


@QUICK
@given(of_type(Offer), st.integers(0, len(QUERY)))
def test_a_discovery_reply_is_never_larger_than_its_query(offer, size):
    assert len(reply_to(QUERY[:size], offer) or b"") <= size


def test_the_fullest_offer_fits_the_query_and_only_a_query_is_answered():
    offer = Offer(1, bytes(32), "𝔸" * 16, 100, "standard with house rules", False, True)
    reply = reply_to(QUERY, offer)
    assert read_reply(reply) == offer
    assert reply_to(reply.ljust(len(QUERY)), offer) is None


@QUICK
@given(st.binary() | of_type(Offer).map(pack) | altered(of_type(Offer)))
def test_any_discovery_reply_is_refused_or_safe_to_print(packed):
    with contextlib.suppress(Malformed):
        offer = read_reply(b"thirtyone!1" + packed)
        texts = [value for value in msgspec.structs.astuple(offer) if isinstance(value, str)]
        assert all(text.isprintable() for text in texts)
