"""Applying ops to a view. `[path, value]` sets, and `[path]` removes."""

from collections.abc import Iterable, Sequence
from typing import Any

from tableside_protocol.errors import BadPatch

Path = list[str | int]
Op = list[Any]

_LISTS = (list, tuple)


def patched(view: dict[str, Any], ops: Iterable[Op]) -> dict[str, Any]:
    """Return the view after the ops. `view` is left alone, and shares its unchanged parts."""
    for op in ops:
        match op:
            case [[_, *_] as path, *value] if len(value) <= 1:
                view = _applied(view, path, value)
            case _:
                raise BadPatch("An op must be [path] or [path, value], with a path.")
    return view


def _applied(node: Any, path: Sequence[Any], value: Sequence[Any]) -> Any:
    """Copy `node` with `path` set to `value[0]`, or removed if `value` is empty."""
    step, *rest = path
    creates = bool(value) and not rest
    copy: Any
    if isinstance(node, dict) and isinstance(step, str) and (creates or step in node):
        copy = dict(node)
    elif isinstance(node, _LISTS) and type(step) is int and 0 <= step < len(node):
        copy = list(node)
    elif isinstance(node, _LISTS) and type(step) is int and creates and step == len(node):
        return [*node, value[0]]
    else:
        raise BadPatch(f"The view has nothing at {step!r}.")

    if rest:
        copy[step] = _applied(copy[step], rest, value)
    elif value:
        copy[step] = value[0]
    else:
        del copy[step]
    return copy
