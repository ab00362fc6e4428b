"""Finding the ops that turn one view into another. `[path, value]` sets, and `[path]` removes."""

import sys
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import astuple, force_setattr

from tableside_protocol.patch import Op, Path

Differ = Callable[[Any, Any], bool]

_SCALARS = frozenset([int, str, bool, type(None)])
_INDICES = range(sys.maxsize)
_encode = msgspec.msgpack.Encoder().encode


def diff(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Op]:
    """Return the ops that turn `old` into `new`."""
    ops: list[Op] = []
    update(copied(dict(old)), dict(new), [], ops, exactly=True)
    return ops


def update(copy: Any, new: Any, path: Path, ops: list[Op], exactly: bool = False) -> Any:
    """Bring a copy of a view up to date, mostly in place. Return it, and add the changes to `ops`.

    Views may be made of a game's own types. Python compares those quickly, but takes `True` for 1.
    So compare the two encodings afterwards, and if they differ, call this again with `exactly`.
    """
    differ = _differ_exactly if exactly else ne
    return _update(copy, new, path, ops, differ) if differ(copy, new) else copy


def copied(value: Any) -> Any:
    """Copy a view so that no two parts share anything, several times faster than `deepcopy`."""
    kind: Any = type(value)
    if kind in _SCALARS:
        return value
    if kind is list:
        return [item if type(item) in _SCALARS else copied(item) for item in value]
    if kind is dict:
        return {key: copied(item) for key, item in value.items()}
    if not (fields := _fields(kind)):
        return deepcopy(value)
    twin = value.__copy__()
    for (name, _), item in zip(fields, astuple(value), strict=True):
        if type(item) not in _SCALARS:
            force_setattr(twin, name, copied(item))
    return twin


def as_sent(value: Any) -> Any:
    """Turn a value into the protocol's maps, lists and scalars."""
    return value if type(value) in _SCALARS else msgspec.to_builtins(value, str_keys=True)


@cache
def _fields(kind: type) -> tuple[tuple[str, str], ...]:
    """Pair the fields of a struct that is sent as a whole map with their keys in that map."""
    if not issubclass(kind, Struct):
        return ()
    if kind.__struct_config__.array_like or kind.__struct_config__.omit_defaults:
        return ()
    return tuple((field.name, field.encode_name) for field in msgspec.structs.fields(kind))


def _differ_exactly(old: Any, new: Any) -> bool:
    return bool(old != new) or (old is not UNSET and _encode(old) != _encode(new))


def _update(old: Any, new: Any, path: Path, ops: list[Op], differ: Differ) -> Any:
    kind: Any = type(new)
    if kind in _SCALARS:
        ops.append([path, new])
        return new
    if old.__class__ is kind:
        if kind is list:
            return _update_list(old, new, path, ops, differ)
        if kind is dict:
            return _update_map(old, new, path, ops, differ)
        if fields := _fields(kind):
            befores, afters = astuple(old), astuple(new)
            for at in compress(_INDICES, map(differ, befores, afters)):
                (name, key), value = fields[at], afters[at]
                if type(value) in _SCALARS:  # Most changes are these, and a call is dear.
                    ops.append([[*path, key], value])
                else:
                    value = _update(befores[at], value, [*path, key], ops, differ)
                force_setattr(old, name, value)
            return old
    if new is UNSET:
        ops.append([path])
        return new
    _compare_as_sent(old if old is UNSET else as_sent(old), as_sent(new), path, ops, differ)
    return copied(new)


def _compare_as_sent(old: Any, new: Any, path: Path, ops: list[Op], differ: Differ) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        _update_map(old, new, path, ops, differ)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        _update_list(list(old), new, path, ops, differ)
    elif differ(old, new):
        ops.append([path, new])


def _update_map(
    old: dict[Any, Any], new: dict[Any, Any], path: Path, ops: list[Op], differ: Differ
) -> Any:
    # A new map, so that its keys are in the same order and it is encoded alike.
    updated = {}
    for key, value in new.items():
        before = old.pop(key, UNSET)
        if before is not value and differ(before, value):
            before = _update(before, value, [*path, _key_as_sent(key)], ops, differ)
        updated[key] = before
    for key in old:
        ops.append([[*path, _key_as_sent(key)]])
    return updated


def _key_as_sent(key: Any) -> str:
    return key if type(key) is str else str(next(iter(as_sent({key: None}))))


def _update_list(
    old: list[Any], new: Sequence[Any], path: Path, ops: list[Op], differ: Differ
) -> Any:
    start, size, old_size = len(ops), len(new), len(old)
    if old_size > size:
        # Removing where the lists first part keeps everything after it from shifting.
        gap, surplus = next(compress(_INDICES, map(differ, old, new)), size), old_size - size
        ops += [[[*path, gap]] for _ in range(surplus)]
        del old[gap : gap + surplus]
    for index in compress(_INDICES, map(differ, old, new)):
        if type(value := new[index]) in _SCALARS:
            ops.append([[*path, index], value])
        else:
            value = _update(old[index], value, [*path, index], ops, differ)
        old[index] = value
    if old_size < size:
        ops += [[[*path, index], as_sent(new[index])] for index in range(old_size, size)]
        old += map(copied, new[old_size:])
    # A path costs several scalars, so a much-changed flat list goes whole.
    if len(ops) - start > 1 + size // 4 and _SCALARS.issuperset(map(type, new)):
        ops[start:] = [[path, list(new)]]
    return old
