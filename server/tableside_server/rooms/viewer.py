"""A connection, as rooms and handlers see it."""

from typing import Protocol

from tableside_protocol import Codec
from tableside_protocol.values import Message
from tableside_server.tables.door import Badge

# The close codes that the specification gives for these.
IN_DOUBT = 1011, "Reconnect to see what was stored."
SIGNED_OUT = 1008, "This device has been signed out."
MOVED = 1012, "The table has moved to another node."


class Link(Protocol):
    """All that a room needs of a socket."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Place(Protocol):
    """A room, or the way to a room on another node."""

    def detach(self, viewer: "Viewer") -> None: ...


class Viewer:
    __slots__ = (
        "address",
        "aliases",
        "badge",
        "codec",
        "device",
        "is_program",
        "is_signed_out",
        "link",
        "name",
        "place",
        "player",
        "seat",
    )

    def __init__(self, link: Link, codec: Codec, address: str) -> None:
        self.link = link
        self.codec = codec
        self.address = address
        self.name = ""
        self.player = 0
        """It is 0 until `hello`."""
        self.aliases: tuple[int, ...] = ()
        """Linking has made these players one with it. They are read anew on the way to a table."""
        self.device = b""
        """This is the hash of its token."""
        self.is_signed_out = False
        self.place: Place | None = None
        self.seat: int | None = None
        self.is_program = False
        """Its seat is an outside bot's."""
        self.badge: Badge | None = None
        """It has one while its table is a night's."""

    @property
    def players(self) -> tuple[int, ...]:
        return self.player, *self.aliases

    @property
    def is_organiser(self) -> bool:
        return self.badge is not None and self.badge.organiser

    @property
    def shown_name(self) -> str:
        return (self.badge and self.badge.label) or self.name

    def send(self, message: Message) -> None:
        self.link.send(self.codec.encode(message))

    def move_to(self, place: Place) -> None:
        if self.place is not place:
            self.get_up()
        self.place = place

    def get_up(self) -> None:
        if self.place:
            self.place.detach(self)
