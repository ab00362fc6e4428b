"""What every request has, and the limits on their fields."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

from tableside_protocol.values import MAX_INT

MAX_NAME = 32
MAX_CHAT = 500
MAX_ONCE = 64
MAX_DEVICE = 60
MAX_URL = 2000
MAX_NOTE = 200
MAX_TITLE = 60
MAX_ANNOUNCEMENT = 200

Integer = Annotated[int, Meta(ge=-MAX_INT, le=MAX_INT)]
Entropy = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{1,64}\Z")]
Seconds = Annotated[int, Meta(ge=5, le=7 * 24 * 60 * 60)]
Url = Annotated[str, Meta(max_length=MAX_URL)]
Short = Annotated[str, Meta(max_length=200)]
Shorts = Annotated[list[Short], Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=100)]


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def check_text(field: str, text: str, longest: int) -> None:
    if not 1 <= len(text) <= longest:
        raise ValueError(f"`{field}` must have 1 to {longest} characters")
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError(f"`{field}` holds a control character")


class _Repeatable(Struct, frozen=True, kw_only=True):
    once: Annotated[str, Meta(max_length=MAX_ONCE)] | None = None


class Request(
    _Repeatable, tag_field="type", tag=snake_case, forbid_unknown_fields=True, frozen=True
):
    id: Integer
