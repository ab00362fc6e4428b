"""Fitting typed-in TOML to a pack's types: forgiving of letter case, and exact about mistakes."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from tableside_server.kit.packs import BadPack, suggestion

LARGEST_NUMBER = 1_000_000
LONGEST_TEXT = 1000

_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number with a decimal point",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    ">=": "at least",
    "<=": "at most",
}


class Mistake(BadPack):
    def __init__(self, key: str, cause: str) -> None:
        cause += "" if cause.endswith((".", "?", "…")) else "."
        super().__init__(f"{key}: {cause}" if key else cause)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def names_in(value: object) -> Iterator[str]:
    """Yield every key and every string."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from names_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from names_in(item)


def _alternatives(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _alternatives(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        members = [member for member in get_args(kind) if member is not NoneType]
        return [each for member in members for each in _alternatives(member)]
    return [kind]


class Fitter:
    def __init__(self, known_names: Collection[str]) -> None:
        """A name is spelt as it is among those, or else as the file first spells it."""
        self._known = set(known_names)
        self._spellings = {_folded(name): name for name in known_names}

    def fit(self, value: Any, kind: Any, key: str = "") -> Any:
        """Respell the names in a value. Children go first, so a mistake gets its own key."""
        kinds = _alternatives(kind)
        if isinstance(value, dict):
            value = self._fit_table(value, kinds, key)
        elif isinstance(value, list):
            value = self._fit_list(value, kinds, key)
        elif isinstance(value, str):
            value = self._fit_name(value, kinds, key)
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise Mistake(key, f"No number may pass {LARGEST_NUMBER:,}")
        try:
            msgspec.convert(value, kind, str_keys=True)
        except msgspec.ValidationError as error:
            raise Mistake(key, _plainly(str(error))) from None
        return value

    def _fit_table(self, table: dict[str, Any], kinds: list[Any], key: str) -> dict[str, Any]:
        for kind in kinds:
            if isinstance(kind, type) and issubclass(kind, Struct):
                fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
                names = [one_of(name, fields, key, "There is no key") for name in table]
                return self._fit_entries(table, names, [fields[name] for name in names], key)
            if get_origin(kind) is dict:
                name_kind, value_kind = get_args(kind)
                names = [self._fit_name(name, _alternatives(name_kind), key) for name in table]
                return self._fit_entries(table, names, [value_kind] * len(names), key)
        return table

    def _fit_entries(
        self, table: dict[str, Any], names: list[str], kinds: list[Any], key: str
    ) -> dict[str, Any]:
        fitted: dict[str, Any] = {}
        for (typed, value), name, kind in zip(table.items(), names, kinds, strict=True):
            inner = f"{key}.{typed}" if key else typed
            if name in fitted:
                raise Mistake(inner, "It is given twice, in different letter case")
            fitted[name] = self.fit(value, kind, inner)
        return fitted

    def _fit_list(self, items: list[Any], kinds: list[Any], key: str) -> list[Any]:
        for kind in kinds:
            members = [member for member in get_args(kind) if member is not ...]
            if get_origin(kind) in (list, tuple) and len(members) in (1, len(items)):
                return [
                    self.fit(item, members[index % len(members)], f"{key}, item {index + 1}")
                    for index, item in enumerate(items)
                ]
        return items

    def _fit_name(self, name: str, kinds: list[Any], key: str) -> str:
        if len(name) > LONGEST_TEXT or any(unicodedata.category(c) == "Cc" for c in name.strip()):
            raise Mistake(key, f"A name has control characters, or over {LONGEST_TEXT} characters")
        if all(get_origin(kind) is Literal for kind in kinds):
            choices = [choice for kind in kinds for choice in get_args(kind)]
            if all(isinstance(choice, str) for choice in choices):
                return one_of(name, choices, key, "There is no choice")
        if name in self._known:
            return name
        if len(words := name.split()) > 1:  # Such as a road, which lists spaces.
            return " ".join(self._fit_name(word, [str], key) for word in words)
        return self._spellings.setdefault(_folded(name), name.strip())


def one_of(name: str, choices: Collection[str], key: str, complaint: str) -> str:
    for choice in choices:
        if _folded(choice) == _folded(name):
            return choice
    raise Mistake(key, f"{complaint} {name!r}. {suggestion(name, choices)}")


def _plainly(message: str) -> str:
    message = re.sub(r"^Object missing required field (\S+)", r"The key \1 is missing", message)
    message = message.replace(" | null", "").replace("Invalid enum value", "There is no choice")
    for term, words in _PLAIN_WORDS.items():
        message = message.replace(term, words)
    return message[:1].upper() + message[1:]
