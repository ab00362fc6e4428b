"""Prints what the named modules export, and the package's entry points, as JSON."""

import dataclasses
import inspect
import json
import sys
from importlib import import_module
from importlib.metadata import distribution

PROTOCOL_METHODS = {"__aenter__", "__aexit__", "__enter__", "__exit__", "__class_getitem__"}


def parameters(thing):
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # It is not callable, or is written in C.
        return None
    return [
        {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
        for each in found
    ]


def described(thing):
    is_async = inspect.iscoroutinefunction(thing) or inspect.isasyncgenfunction(thing)
    takes_arguments = inspect.isroutine(thing) or inspect.isclass(thing)
    return {"parameters": parameters(thing) if takes_arguments else None, "is_async": is_async}


def members(cls):
    """Those that Python's own base classes bring are left out."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("tableside_")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return [name for name in names if not name.startswith("_") or name in PROTOCOL_METHODS]


def exported(module_name):
    module = import_module(module_name)
    for name in module.__all__:
        thing, path = getattr(module, name), f"{module_name}.{name}"
        yield path, described(thing)
        if inspect.isclass(thing):
            for member in members(thing):
                yield f"{path}.{member}", described(getattr(thing, member, None))
            if issubclass(thing, Exception):
                for base in thing.__mro__[1:]:
                    yield f"{path} is caught as {base.__name__}", described(None)


names = dict(pair for module in sys.argv[1:] for pair in exported(module))
for entry in distribution("tableside").entry_points:
    entry.load()
    names[f"the entry point {entry.name} in {entry.group}"] = described(None)
print(json.dumps(names))
