"""Where a player's points come from."""

from typing import Any

from msgspec import Struct


class Earning(Struct, frozen=True):
    """Some of a seat's points, with what earned them."""

    seat: int
    source: str
    """This is the line of the score that they belong to. Its text is `term.<source>`."""
    points: int | None
    """This is None if the viewer may not know how many."""
    reason: str = ""
    """Its text is `earned.<reason>`, filled from `args`."""
    args: dict[str, Any] = {}
    pending: bool = False
    """They are not scored yet, but would be if scoring were now."""
