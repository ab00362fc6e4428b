"""What goes into a room's queue, and what comes of it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tableside_protocol.values import Message
from tableside_protocol.view import ChatLine
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage.commits import NewTable, Receipt
from tableside_server.storage.errands import Errand
from tableside_server.tables.change import Change
from tableside_server.tables.door import Badge
from tableside_server.tables.table import Table

Done = Callable[[Message | Exception], None]


class Arrival(Struct, frozen=True):
    viewer: Viewer
    seat: int | None
    with_chat: bool = True
    if_still_here: bool = False
    """It is not the asker, and so may have gone while the change was stored."""
    badge: Badge | None = None
    """Without one, a connection that is at the table already keeps its own."""


class Outcome(Struct):
    """The room stores all of it in one commit, and only then lets any of it be seen."""

    change: Change | None = None
    reply: Message = {}
    chat: ChatLine | None = None
    new_table: NewTable | None = None
    closes: bool = False
    leaving: Viewer | None = None
    """This connection gets its reply, and nothing more."""
    dismisses: tuple[int, str] | None = None
    """This seat's connections are sent away, for this reason."""
    arrival: Arrival | None = None
    hurries_bots: bool = False
    removes: Sequence[Viewer] = ()
    """These connections are sent away, as `removed`."""
    errands: Sequence[tuple[str, Errand]] = ()


Step = Callable[[Table, Audience], Outcome]
"""It may change the table in memory, or raise `Refused` before it does."""


class Job(Struct):
    """A request, a bot's move or a deadline."""

    step: Step
    done: Done | None = None
    asker: Viewer | None = None
    """The job is refused unless this connection is still at the table."""
    receipt: Callable[[str, Message], Receipt] | None = None
    """Given the table's code and the reply, it makes the receipt for a request with `once`."""
    is_own: bool = False
    """The server asked for it, so nobody else would try again if it failed."""
    plays: bool = False
    """The server plays the game in it. If the game's code fails there, the game is stopped."""


class Removal(Struct):
    """A job that removes a table without loading it, since it may be old or unreadable."""

    changed_before: tuple[int, int] | None = None
    """With these, it must have no viewer, and be open or finished since before these times."""
    done: Done | None = None
