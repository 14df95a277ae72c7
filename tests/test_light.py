"""The stand-ins that keep the start quick, against what they stand in for."""

import contextlib
import json
import pickle
import typing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from termgames import light
from termgames.store import light_json


class Light(light.NamedTuple):
    a: int
    b: int
    c: int = 3
    d: object = len


class Real(typing.NamedTuple):
    a: int
    b: int
    c: int = 3
    d: object = len


SOME_FIELDS = st.dictionaries(st.sampled_from("abcd"), st.none() | st.integers())
TEXT = st.text() | st.text('ab "\\\x7f\n/é\udce9')
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXT,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(TEXT, inner),
)


@given(st.lists(st.integers(), max_size=4), SOME_FIELDS, SOME_FIELDS)
def test_named_tuples_hold_what_real_ones_do(values, named, changes):
    named = {"a": 1, "b": 2} | named
    named = {name: named[name] for name in named if name not in "abcd"[: len(values)]}
    ours, real = Light(*values, **named), Real(*values, **named)
    assert (ours.a, ours.b, ours.c, ours.d) == ours == real
    assert hash(ours) == hash(real)
    for copy, expected in (
        (ours._replace(**changes), real._replace(**changes)),
        (pickle.loads(pickle.dumps(ours)), real),
    ):
        assert (type(copy), copy) == (Light, expected)


def test_named_tuples_match_by_position_and_are_frozen():
    assert Light.__match_args__ == Real.__match_args__
    with pytest.raises(AttributeError):
        Light(1, 2).a = 0


@pytest.mark.parametrize("suppress", [light.suppress, contextlib.suppress])
def test_suppress_stops_only_the_kinds_it_is_given(suppress):
    with suppress(ValueError, OSError):
        raise BrokenPipeError
    with pytest.raises(KeyboardInterrupt), suppress(ValueError, OSError):
        raise KeyboardInterrupt


@given(VALUES)
@example(["snake", 1, None, {"wrap": True, "level": ["Box", 7], "length": -3}])
def test_json_is_written_byte_for_byte_and_read_back(value):
    text = light_json.dumps(value)
    assert text == json.dumps(value, sort_keys=True)
    assert repr(light_json.loads(text)) == repr(json.loads(text))


@pytest.mark.parametrize("text", ["", '"', '"a"b"', '"\\"', '"\n"', "007", "٣", "True", "a"])
def test_what_is_not_json_is_refused(text):
    for loads in light_json.loads, json.loads:
        with pytest.raises(ValueError):
            loads(text)


def test_a_value_stored_as_a_blob_is_read_too():
    assert [light_json.loads(blob) for blob in (b"7", b'"pt"')] == [7, "pt"]
