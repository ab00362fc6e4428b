"""A game's files: its component data and its texts, both TOML."""

import difflib
from collections.abc import Collection
from importlib.resources.abc import Traversable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from tableside_protocol import TablesideError

P = TypeVar("P")

Count = Annotated[int, Meta(ge=0, le=99)]
"""This counts things in the box. It is bounded, so that a typing error can't fill the memory."""


class PackPart(Struct, frozen=True, forbid_unknown_fields=True):
    """A pack or a piece of one. Raise ValueError in `__post_init__` if it can't be played."""


class NoPack(PackPart, frozen=True):
    pass


class BadPack(TablesideError):
    pass


def suggestion(name: str, known: Collection[str]) -> str:
    spelt = {each.casefold(): each for each in known}
    if near := difflib.get_close_matches(name.casefold(), spelt, n=1):
        return f"Did you mean {spelt[near[0]]!r}?"
    return f"The choices are {', '.join(list(known)[:20]) or 'none'}" + "…" * (len(known) > 20)


def check_name(key: str, name: str, known: Collection[str], kind: str) -> None:
    """Check, in `__post_init__`, a name by which one part of a pack refers to another."""
    if name not in known:
        raise ValueError(f"`{key}` names {name!r}, which is not {kind}. {suggestion(name, known)}")


def read_pack(file: Traversable, pack_type: type[P]) -> P:
    """Read a game's own pack. What a person has edited goes through `pack_files`."""
    try:
        return msgspec.toml.decode(file.read_bytes(), type=pack_type)
    except msgspec.MsgspecError as error:
        raise BadPack(f"{file}: {error}") from None


def read_texts(folder: Traversable) -> dict[str, dict[str, str]]:
    """Read templates by language, from `en.toml`, `en.lesson.toml` and their like.

    `[move] draw` becomes `move.draw`.
    """
    by_language: dict[str, dict[str, str]] = {}
    for file in sorted(folder.iterdir(), key=lambda file: (file.name.count("."), file.name)):
        if file.name.endswith(".toml"):
            templates = by_language.setdefault(file.name.partition(".")[0], {})
            templates |= {k: text for k, text in _templates(file).items() if k not in templates}
    return by_language


def _templates(file: Traversable) -> dict[str, str]:
    try:
        sections = msgspec.toml.decode(file.read_bytes(), type=dict[str, dict[str, str]])
    except msgspec.MsgspecError as error:
        raise TablesideError(f"{file}: {error}") from None
    return {f"{part}.{name}": text for part in sections for name, text in sections[part].items()}
