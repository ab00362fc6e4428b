"""A view in words, for a game that has no board. It reads what it can from the view's shape."""

import re
from typing import Any

from tableside_client.language import tr
from tableside_protocol import Texts
from tableside_protocol.values import Message

_NAMES_A_SEAT = re.compile(r"(^|_)(seat|player|active|leader|winner|owner|dealer)$")
_NAMES_A_GRID = re.compile(r"(^|_)(board|grid|cells|squares|map)$")
_NAMES_ALL_SEATS = re.compile(r"(^|_)(scores|points|players|roles|teams)$")


def outline(
    texts: Texts, part: Message | None, other: Message | None, owner: int | None = None
) -> list[tuple[str, str]]:
    """Label and word each field that has something in it. A private `part` has an `owner`."""
    rows = []
    for name, value in (part or {}).items():
        is_by_seat = _is_by_seat(len(texts.names), name, value, (other or {}).get(name), owner)
        if words := _by_seat(texts, value) if is_by_seat else _in_words(texts, name, value):
            rows.append((_label(texts, name), words))
    return rows


def _is_by_seat(seats: int, name: str, value: Any, twin: object, owner: int | None) -> bool:
    """A hand or a pile may be as long as the table by chance, so there must be a second sign."""
    if not isinstance(value, list) or len(value) != seats or _NAMES_A_GRID.search(name):
        return False
    if isinstance(twin, list) and len(twin) == seats:
        return True
    if owner is not None:
        return value[owner] is None
    is_no_pile = None in value or all(isinstance(it, bool | list) for it in value)
    return is_no_pile or bool(_NAMES_ALL_SEATS.search(name))


def _by_seat(texts: Texts, values: list[object]) -> str:
    known = [(name, it) for name, it in zip(texts.names, values, strict=True) if it is not None]
    if all(isinstance(it, bool) for it in values):
        return ", ".join(name for name, it in known if it) or tr("Nobody")
    return ", ".join(f"{name} ({_in_words(texts, '', it) or '-'})" for name, it in known)


def _label(texts: Texts, name: str) -> str:
    return texts.term(name).replace("_", " ")


def _in_words(texts: Texts, name: str, value: object, nested: bool = False) -> str:
    if isinstance(value, dict):
        fields = {key: _in_words(texts, key, it) for key, it in value.items()}
        words = "; ".join(f"{_label(texts, key)}: {it}" for key, it in fields.items() if it)
    elif isinstance(value, list):
        words = ", ".join(_in_words(texts, name, it, nested=True) or "-" for it in value)
    elif value is None:
        return ""
    else:
        return texts.field("seat", value) if _is_a_seat(name, value) else texts.term(value)
    return f"({words})" if nested else words


def _is_a_seat(name: str, value: object) -> bool:
    return type(value) is int and bool(_NAMES_A_SEAT.search(name))
