"""Properties of frames, messages, records and discovery datagrams."""

import contextlib
import io
import tracemalloc

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.fair.record import MAGIC, Reader
from protocol.support.errors import Malformed
from protocol.support.packing import MAX_FRAME, PREFIX, Deframer, frame, pack, unpack
from protocol.wire import messages as m
from protocol.wire.discovery import QUERY, Offer, read_reply, reply_to
from tests.protocol.wire import readers
from tests.protocol.wire.strategies import PLAIN, QUICK, altered, messages, of_type

ANY_MESSAGE = messages(*readers.MESSAGES)


def prefixed(packed):
    return len(packed).to_bytes(PREFIX) + packed


@QUICK
@given(st.lists(st.binary(max_size=40)), st.lists(st.integers(0, 400)))
def test_frames_come_out_the_same_wherever_the_stream_is_cut(payloads, cuts):
    stream, deframer, cuts = b"".join(map(prefixed, payloads)), Deframer(), sorted(cuts)
    pieces = [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert [packed for piece in pieces for packed in deframer.feed(piece)] == payloads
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
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


@QUICK
@given(ANY_MESSAGE)
def test_every_message_arrives_as_it_was_sent(message):
    assert message in readers.read_frames(frame(message))


@QUICK
@given(st.binary() | PLAIN.map(msgpack.packb) | altered(ANY_MESSAGE))
def test_any_frame_is_a_known_message_or_is_refused(packed):
    assert all(type(read) in readers.MESSAGES for read in readers.read_frames(prefixed(packed)))


@QUICK
@given(messages(m.FromClient, m.FromHost))
def test_a_message_with_a_field_too_many_is_refused(message):
    longer = msgpack.packb(msgpack.unpackb(pack(message)) | {"extra": 1})
    if isinstance(message, m.Details):  # The one that is made to grow.
        assert unpack(longer, m.Details) == message
        return
    with pytest.raises(Malformed):
        unpack(longer, type(message))


@QUICK
@given(st.dictionaries(st.text(min_size=8), st.integers(0, 9), max_size=5))
def test_a_later_versions_hello_can_be_read_whatever_it_adds(more):
    assert unpack(msgpack.packb({"type": "hello", "version": 2} | more), m.Hello).version == 2


@pytest.mark.parametrize("seconds", [float("nan"), float("inf"), -1.0])
def test_a_wait_is_a_real_length_of_time(seconds):
    with pytest.raises(Malformed):
        unpack(pack(m.Wait("turn", (), seconds)), m.Wait)


@QUICK
@given(st.lists(messages(m.FromClient), max_size=6))
def test_no_run_of_requests_makes_the_host_write_a_false_record(sent):
    world = readers.tell_host(b"".join(map(frame, sent)))
    assert readers.read_record(bytes(world.store.file.data)).verdict != "broken"


@QUICK
@given(st.lists(messages(m.FromHost), max_size=4))
def test_nothing_unsigned_from_a_host_gets_into_a_record(sent):
    assert readers.tell_client(b"".join(map(frame, sent))).record == readers.tell_client(b"").record


@QUICK
@given(st.data())
def test_a_record_cut_anywhere_reads_as_its_beginning_and_is_unproven(data):
    record = readers.finished_game().host.record
    cut = record[: data.draw(st.integers(len(MAGIC), len(record) - 1))]
    items = list(Reader(io.BytesIO(cut)))
    assert items == readers.record_items()[: len(items)]
    assert readers.read_record(cut).verdict == "unproven"


@QUICK
@given(st.data(), st.integers(1, 255))
def test_a_record_with_any_byte_changed_is_not_fair_and_blames_nobody(data, flip):
    record = bytearray(readers.finished_game().host.record)
    record[data.draw(st.integers(len(MAGIC), len(record) - 1))] ^= flip
    report = readers.read_record(bytes(record))
    assert report.verdict != "fair"
    assert all(finding.blames != "host" for finding in report.findings)


@QUICK
@given(st.data())
def test_whatever_a_host_signs_as_an_entry_is_judged_and_the_file_is_not_blamed(data):
    pages = readers.record_items()[1:]
    index = data.draw(st.sampled_from([n for n, page in enumerate(pages) if n and not page.note]))
    body = data.draw(altered(st.just(msgpack.unpackb(pages[index].body))))
    assert all(f.blames != "file" for f in readers.read_signed_entry(index, body).findings)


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
        assert all(v.isprintable() for v in msgspec.structs.astuple(offer) if isinstance(v, str))
