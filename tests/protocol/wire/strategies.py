"""Hypothesis strategies, built from the messages' own declarations so that none is left out."""

import msgpack
import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import inspect

from protocol.fair.entries import Start
from protocol.game.rules import Rules
from protocol.support.packing import pack
from tests.protocol.game.strategies import any_rules

QUICK = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
) | st.binary(max_size=70)
"""Anything that msgpack can carry."""


def of_type(kind):
    """Generate valid values of any type that msgspec can describe."""
    return _values(inspect.type_info(kind))


def messages(*kinds):
    return st.one_of(*map(of_type, kinds))


@st.composite
def altered(draw, values):
    """Generate a packed value with one field missing, or holding something else."""
    value = draw(values)
    fields = msgpack.unpackb(pack(value)) if isinstance(value, msgspec.Struct) else dict(value)
    name = draw(st.sampled_from(sorted(fields)))
    del fields[name]
    if draw(st.integers(0, 4)):
        fields[name] = draw(PLAIN | st.integers(0, 3) | st.lists(st.integers(0, 3)))
    return msgpack.packb(fields)


def _fields(info):
    return {field.name: _values(field.type) for field in info.fields}


def _start_in_the_format_of_its_rules(**fields):
    fields["format"] = fields["rules"].format
    return Start(**fields)


def _values(info):
    match info:
        case inspect.StructType(cls=kind) if kind is Rules:  # Its settings have to agree.
            return any_rules()
        case inspect.StructType(cls=kind) if kind is Start:
            return st.builds(_start_in_the_format_of_its_rules, **_fields(info))
        case inspect.StructType() | inspect.NamedTupleType():
            return st.builds(info.cls, **_fields(info))
        case inspect.UnionType():
            return st.one_of(*map(_values, info.types))
        case inspect.Metadata():
            return _values(info.type)
        case inspect.TupleType(item_types=item_types):
            return st.tuples(*map(_values, item_types))
        case inspect.VarTupleType():
            sizes = {"min_size": info.min_length or 0, "max_size": 3}
            return st.lists(_values(info.item_type), **sizes).map(tuple)
        case inspect.LiteralType():
            return st.sampled_from(info.values)
        case inspect.IntType():
            return st.integers(info.ge, info.le or info.lt - 1)
        case inspect.FloatType():
            return st.floats(info.ge, info.le)
        case inspect.StrType(pattern=None):
            return st.text(max_size=info.max_length)
        case inspect.StrType():
            return st.from_regex(info.pattern)
        case inspect.BytesType():
            return st.binary(min_size=info.min_length or 0, max_size=info.max_length)
        case _:
            return _unconstrained_values(info)


def _unconstrained_values(info):
    if isinstance(info, inspect.DictType):
        return st.dictionaries(_values(info.key_type), _values(info.value_type), max_size=3)
    return {inspect.BoolType: st.booleans(), inspect.NoneType: st.none()}[type(info)]
