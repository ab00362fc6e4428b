"""What the supervisor tells a worker, as one line on its standard input."""

from msgspec import Struct


class Orders(Struct, frozen=True):
    game: str
    scratch: str
    """This folder outlives the worker, and holds the store and the script."""
    listener: int | bytes
    """It is the listening socket's descriptor, or on Windows what `socket.share` gives."""
    changed: list[str]
    """These files are why the last worker was replaced."""
