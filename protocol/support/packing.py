"""Typed values to msgpack frames and back. The wire and the record file share this form."""

import functools
import hashlib
from collections.abc import Iterator
from typing import Annotated, Any

import msgpack
import msgspec

from protocol.support.errors import Malformed

MAX_FRAME = 64 * 1024
PREFIX = 4

Bytes32 = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**32 - 1)]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A map with exactly its declared fields."""


class Tagged(Part, frozen=True, tag=str.lower):
    """A map whose `type` field is its class's name in lower case."""


def pack(value: msgspec.Struct) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(data: bytes, kind: Any) -> Any:
    """Untrusted bytes as a checked value of type `kind`."""
    try:
        # Without these limits, a frame of nested array headers allocates tens of megabytes.
        plain = msgpack.unpackb(data, max_array_len=256, max_map_len=256, max_ext_len=0)
        return msgspec.convert([plain], _box_for(kind), builtin_types=(bytes,)).value
    except (ValueError, TypeError, msgpack.UnpackException, msgspec.ValidationError) as error:
        raise Malformed from error


@functools.cache
def _box_for(kind: Any) -> Any:
    """msgspec analyses a bare union again on every call, but a struct's field only once."""
    return msgspec.defstruct("Box", [("value", kind)], array_like=True)


def frame(value: msgspec.Struct) -> bytes:
    packed = pack(value)
    return len(packed).to_bytes(PREFIX) + packed


def pack_checked(value: msgspec.Struct) -> bytes:
    """For a file that nothing else vouches for: the value, and then its hash."""
    return (packed := pack(value)) + hashlib.sha256(packed).digest()


def unpack_checked(data: bytes, kind: Any) -> Any:
    """A value with a `format`. Format 1 had no hash."""
    if hashlib.sha256(data[:-32]).digest() == data[-32:]:
        return unpack(data[:-32], kind)
    if (value := unpack(data, kind)).format != 1:
        raise Malformed
    return value


def count_frames(data: bytes, kind: type[Tagged]) -> int:
    """How many frames of a kind seem to be in `data`, even where the framing is damaged."""
    tag, first_field = kind.__struct_config__.tag, kind.__struct_fields__[0]
    return data.count(msgpack.packb(tag) + msgpack.packb(first_field))


class Deframer:
    """Cuts a stream into frames, however it arrives."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    @property
    def mid_frame(self) -> bool:
        return bool(self._buffer)

    def feed(self, data: bytes) -> Iterator[bytes]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= PREFIX:
            end = PREFIX + int.from_bytes(buffer[:PREFIX])
            if end > PREFIX + MAX_FRAME:
                raise Malformed
            if len(buffer) < end:
                return
            packed = bytes(buffer[PREFIX:end])
            del buffer[:end]
            yield packed
