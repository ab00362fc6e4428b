"""Whatever types a game builds its views from, its ops lead to exactly what a snapshot holds."""

import enum
import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import UNSET, Struct

from tableside_protocol import MSGPACK, patched
from tableside_server.tables.views import Views


class Plain(Struct, frozen=True, rename="camel"):
    first_field: Any
    other: Any


class Sparse(Struct, omit_defaults=True, tag=True):
    first: Any = None
    other: Any = None


class Listed(Struct, array_like=True):
    first: Any
    other: Any


@dataclass
class Foreign:
    first: Any
    other: Any


class Suit(enum.Enum):
    HEARTS = "hearts"
    SPADES = "spades"


def containers(inner):
    structs = st.sampled_from([Plain, Plain, Sparse, Listed, Foreign])
    return st.one_of(
        st.lists(inner, max_size=4),
        st.lists(inner, max_size=3).map(tuple),
        inner.map(lambda shared: [shared, shared]),
        st.dictionaries(st.sampled_from("abc"), inner),
        st.dictionaries(st.sampled_from([1, 2]), inner),
        st.dictionaries(st.sampled_from(Suit), inner),
        st.builds(lambda kind, *fields: kind(*fields), structs, inner, inner),
        st.builds(Plain, inner, st.just(UNSET)),
        st.lists(st.sampled_from("ab")).map(Counter),
    )


values = st.recursive(
    st.sampled_from([0, 1, True, False, None, "a", Suit.HEARTS]), containers, max_leaves=6
)


def exact(value):
    return json.dumps(msgspec.json.decode(msgspec.json.encode(value)), sort_keys=True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(values, min_size=2, max_size=5))
def test_the_ops_lead_to_the_view(steps):
    views, held = Views({"code": "A"}, None, [None]), {"public": None, "private": None}
    for value in steps:
        shared, (own,) = views.update_after_move({}, value, [value])
        held = patched(held, MSGPACK.decode(MSGPACK.encode({"ops": shared + own}))["ops"])
        assert exact(held["public"]) == exact(held["private"]) == exact(value)
        assert exact(views.seen_from(0)["public"]) == exact(value)


def test_true_is_not_1_even_in_a_list_that_the_game_changes_in_place():
    row = [1, 0]
    views = Views({"code": "A"}, Plain(row, row), [])
    row[0] = True
    shared, _ = views.update_after_move({}, Plain(row, row), [])
    assert exact(shared) == exact([[["public", key, 0], True] for key in ("firstField", "other")])
