"""What happens at a table by itself: bots move, clocks run out, and an absent host is replaced."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from tableside_server.bots.choosing import choose
from tableside_server.bots.levels import settle_level
from tableside_server.net.alarm import Alarm
from tableside_server.net.bot_seats import BotSeats
from tableside_server.net.settings import HOST_GRACE_SECONDS, RETRY_SECONDS
from tableside_server.tables import clocks, hosting, seating
from tableside_server.tables.shown import Change
from tableside_server.tables.table import Table, announcement

if TYPE_CHECKING:
    from tableside_server.net.hall import Hall
    from tableside_server.net.room import Room

Chore = Callable[[Table], Change | None]
_rng = Random()


class Steward:
    """An alarm is set only while there is something to wait for, so an idle table costs nothing.

    Things may change between an alarm and its chore's turn at the table, so each chore looks again.
    """

    def __init__(self, hall: "Hall", room: "Room") -> None:
        self._hall = hall
        self._room = room
        self.bots = BotSeats(hall, room)
        self._deadline = Alarm(hall.clock, partial(room.do_soon, self._time_out))
        self._host = Alarm(hall.clock, partial(room.do_soon, self._replace_host))
        self._retry = Alarm(hall.clock, partial(room.do_soon, lambda table: None))

    @property
    def is_busy(self) -> bool:
        return self.bots.is_busy or self._deadline.is_set or self._retry.is_set

    @property
    def minds_a_clock(self) -> bool:
        return self._deadline.is_set

    def follow(self, table: Table) -> None:
        """Call it whenever the table may have changed."""
        if table.has_bots or self.bots.is_busy:
            self.bots.follow(table)
        self.follow_host(table)
        if deadlines := clocks.running(table.record):
            self._deadline.set((min(deadlines.values()) - self._hall.clock.unix_ms()) / 1000)
            self._hall.ownership.keep_time()
        else:
            self._deadline.cancel()

    def follow_host(self, table: Table) -> None:
        if self._heir(table) is None:
            self._host.cancel()
        elif not self._host.is_set:
            self._host.set(HOST_GRACE_SECONDS)

    def retry(self) -> None:
        """After a fault, look at the table again in a while."""
        self.dismiss()
        self._retry.set(RETRY_SECONDS)

    def dismiss(self) -> None:
        self.bots.dismiss()
        for alarm in (self._deadline, self._host, self._retry):
            alarm.cancel()

    def _time_out(self, table: Table) -> Change | None:
        late = [seat for seat, due in clocks.running(table.record).items() if due <= table.now]
        if not late or table.match is None:
            return None
        if not self._room.audience.present:
            # Far more likely a dead router than a table of slow players.
            clocks.reset(table.record, table.now)
            return hosting.stop_clocks(table, "paused_for_nobody")
        move = choose(settle_level(table.game, None), table.match, late[0], _rng)
        return table.play(late[0], move, announcement("timed_out", seat=late[0]))

    def _heir(self, table: Table) -> int | None:
        present = self._room.audience.present
        if table.record.host in present or table.record.status == "finished":
            return None
        return min(present, default=None)

    def _replace_host(self, table: Table) -> Change | None:
        heir = self._heir(table)
        return None if heir is None else table.announce(seating.make_host(table, heir))
