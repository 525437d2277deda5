"""A stream is cut into the same frames however it arrives, within limits of size and memory."""

import itertools
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.support.errors import Malformed
from protocol.support.packing import MAX_FRAME, PREFIX, Deframer, unpack
from protocol.wire import messages as m
from tests.protocol.wire.readers import prefixed
from tests.protocol.wire.strategies import QUICK


@QUICK
@given(st.lists(st.binary(max_size=40)), st.lists(st.integers(0, 400)))
def test_frames_come_out_the_same_wherever_the_stream_is_cut(payloads, cuts):
    stream = b"".join(map(prefixed, payloads))
    deframer = Deframer()
    received = []
    for start, end in itertools.pairwise([0, *sorted(cuts), None]):
        received += deframer.feed(stream[start:end])
    assert received == payloads
    assert not deframer.mid_frame


@QUICK
@given(st.integers(MAX_FRAME + 1, 2**32 - 1))
def test_an_oversized_frame_is_refused_on_its_length_alone(length):
    with pytest.raises(Malformed):
        list(Deframer().feed(length.to_bytes(PREFIX)))


def test_a_frame_of_exactly_the_limit_is_taken():
    assert list(Deframer().feed(prefixed(bytes(65536)))) == [bytes(65536)]


@pytest.mark.parametrize("header", [b"\x91", b"\xdc\x01\x00", b"\xdc\xff\xff", b"\x81\xa1k"])
def test_a_frame_of_nested_headers_is_refused_in_little_memory(header):
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            unpack(header * (MAX_FRAME // len(header)), m.FromClient)
        _, peak_bytes = tracemalloc.get_traced_memory()
        assert peak_bytes < 4 * 2**20
    finally:
        tracemalloc.stop()
