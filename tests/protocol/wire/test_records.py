"""Any bytes in a record are judged without a crash, and the right party is blamed."""

import io

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from protocol.fair.record import MAGIC, Reader
from tests.protocol.wire import readers
from tests.protocol.wire.strategies import QUICK, altered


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
    without_notes = [index for index in range(1, len(pages)) if not pages[index].note]
    index = data.draw(st.sampled_from(without_notes))
    body = data.draw(altered(st.just(msgpack.unpackb(pages[index].body))))
    report = readers.read_signed_entry(index, body)
    assert all(finding.blames != "file" for finding in report.findings)
