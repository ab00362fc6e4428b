"""What a game says has happened."""

from msgspec import Struct

from tableside_protocol.request_base import snake_case


class Event(Struct, frozen=True, tag_field="event", tag=snake_case):
    """Subclass it once for each event: `class DrewCard` travels as `{event: "drew_card"}`.

    Its fields may be anything that a view may hold.
    """


class Whisper(Event, frozen=True):
    """An event for one seat. A finished game's history shows it to all, and adds `only_for`."""
