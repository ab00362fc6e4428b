"""The values that both encodings can carry, and that every language reads alike."""

from collections.abc import Mapping
from typing import Any

from tableside_protocol.errors import Refused

MAX_INT = 2**53 - 1
MAX_DEPTH = 32

Scalar = None | bool | int | str
Message = dict[str, Any]


def portable(value: object, depth: int = MAX_DEPTH) -> Any:
    """Copy `value` with whole floats as integers, and refuse what the protocol lacks."""
    match value:
        case None | bool() | str():
            return value
        case float() if not value.is_integer():
            raise Refused("bad_request", f"The number {value} is not whole.")
        case int() | float():
            if abs(value) > MAX_INT:
                raise Refused("bad_request", f"A number lies outside ±{MAX_INT}.")
            return int(value)
        case list() | dict() if depth == 0:
            raise Refused("bad_request", f"Values are nested more than {MAX_DEPTH} deep.")
        case list():
            return [portable(item, depth - 1) for item in value]
        case dict():
            if not all(isinstance(key, str) for key in value):
                raise Refused("bad_request", "A map has a key that is not a string.")
            return {key: portable(item, depth - 1) for key, item in value.items()}
        case bytes():
            raise Refused("bad_request", "msgpack's bin is not allowed: send text as str.")
        case _:
            raise Refused("bad_request", "msgpack's ext is not allowed.")


def same_scalar(one: object, other: object) -> bool:
    """Compare as the protocol does: to Python `True` is 1, but not here."""
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def same_move(one: Mapping[str, Scalar], other: Mapping[str, Scalar]) -> bool:
    if one != other:
        return False
    if bool not in {*map(type, one.values()), *map(type, other.values())}:
        return True
    return all(same_scalar(value, other[key]) for key, value in one.items())
