"""A table in memory, behind its queue. This is the only way that anything changes a table.

The room runs one job, hands its outcome to the store, and when that is durable sends the patches
and the reply. Only then does it take the next. So nobody ever sees a change that is not stored.
"""

from collections.abc import Callable, Sequence

import msgspec
import structlog

from tableside_protocol import Refused
from tableside_protocol.values import Message
from tableside_protocol.view import ChatLine
from tableside_server.faults import report
from tableside_server.rooms import failed_games
from tableside_server.rooms.audience import Audience, Frames
from tableside_server.rooms.jobs import Arrival, Job, Outcome, Removal
from tableside_server.rooms.loader import Loader
from tableside_server.rooms.outages import Span
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.table_timers import TableTimers
from tableside_server.rooms.viewer import IN_DOUBT, MOVED, Viewer
from tableside_server.storage import queries
from tableside_server.storage.commits import AlreadyDone, CodeTaken, Commit
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.tables import outline, teams
from tableside_server.tables.change import Change
from tableside_server.tables.record import GameFault
from tableside_server.tables.table import Table
from tableside_server.tables.views import Views

log = structlog.get_logger()


def not_at_a_table() -> Refused:
    return Refused("not_allowed", "You are not at a table.")


def _chat(lines: Sequence[ChatLine], earlier: bool) -> Message:
    return {"type": "chat", "lines": msgspec.to_builtins(lines), "earlier": earlier}


class Room:
    def __init__(
        self, code: str, parts: RoomParts, loader: Loader, forget: Callable[["Room"], None]
    ) -> None:
        self.code = code
        self.audience = Audience()
        self.timers = TableTimers(code, parts, self.audience, self.submit)
        self._parts = parts
        self._loader = loader
        self._forget = forget
        self._queue: list[Job | Removal] = []
        self._is_working = False
        self._storing: tuple[Outcome, Commit, Frames, bool] | None = None
        self._table: Table | None = None
        self._number = 0
        self._seq_sent = -1
        self._players: Sequence[int] = ()
        self._waiting: list[int] = []
        """These two are as they were last stored."""
        self._last_sent: Views | None = None
        """It is here from loading the table until the table has resumed."""
        self._ownerless: Span | None = None

    def submit(self, job: Job | Removal) -> None:
        self._queue.append(job)
        if not self._is_working:
            self._work()

    def detach(self, viewer: Viewer) -> None:
        viewer.place = viewer.badge = None
        viewer.is_program = False
        was_last_at_its_seat = self.audience.remove(viewer)
        if not self._is_working:
            if was_last_at_its_seat or not self.audience.viewers:
                self._follow_table()
            self._leave_memory_if_idle()

    def give_up(self) -> None:
        """Drop the table, which another node has now. Its viewers will find it there."""
        self._table = None
        self.timers.cancel()
        self.audience.hang_up(*MOVED)
        self._leave_memory_if_idle()

    def _work(self) -> None:
        """Run jobs until one has to wait for the store, or none is left."""
        self._is_working = True
        while self._queue:
            try:
                if self._begin(self._queue[0]):
                    return
            except Exception as error:
                self._fail(error)
        self._is_working = False
        self._leave_memory_if_idle()

    def _begin(self, job: Job | Removal) -> bool:
        """Start on the first job, and say whether the room must now wait."""
        parts, table = self._parts, self._table
        if not parts.ownership.in_force():
            raise StoreError("this node's lease has run out")
        if isinstance(job, Removal):
            parts.tasks.spawn(self._check_removal(job))
            return True
        if job.asker and job.asker.place is not self:  # It was sent away while it waited.
            raise not_at_a_table()
        if table is None:
            parts.tasks.spawn(self._load())
            return True
        table.now, table.present = parts.clock.unix_ms(), self.audience.present
        if (self._last_sent or table.record.has_clock) and (change := self._catch_up(table)):
            return self._store(Outcome(change), None)
        try:
            return self._store(job.step(table, self.audience), job)
        except Exception as error:
            if not failed_games.must_stop(job, error, parts.settings):
                raise
            # It comes next, once the table has been read afresh.
            self._queue.insert(1, Job(failed_games.stop, is_own=True))
            if isinstance(error, Refused):
                raise GameFault("it refused a move that it had listed") from error
            raise

    def _catch_up(self, table: Table) -> Change | None:
        """Before any job, give back lost time, and show what today's code shows otherwise."""
        if table.record.slow:
            lost = self._parts.long_outages.lost_since(table.changed_at, table.now)
        else:
            lost = self._parts.outages.lost_since(table.changed_at, table.now, self._ownerless)
        views, self._last_sent = self._last_sent, None
        return table.resume(views, lost) if views else table.give_back(lost)

    def _store(self, outcome: Outcome, job: Job | Removal | None) -> bool:
        """Hand the outcome to the store, and say whether there was anything to wait for."""
        change, arrival = outcome.change, outcome.arrival
        commit = Commit(
            self.code,
            self._number,
            change.save if change else None,
            outcome.chat,
            outcome.closes,
            outcome.new_table,
            job.receipt(self.code, outcome.reply) if type(job) is Job and job.receipt else None,
            reads_chat=arrival is not None and arrival.with_chat,
            errands=outcome.errands,
        )
        is_slow = self._table and self._table.record.slow
        if (
            (change and change.save.index)
            or outcome.closes
            or (is_slow and (change or outcome.chat))
        ):
            index = change and change.save.index
            commit.news_for = [*{*self._players, *(index.players if index else ())}]
        # Encoded first, so that a patch that can't be sent is never stored.
        frames = self.audience.frames(change.patches()) if change and change.entry else []
        if change or commit.writes or commit.reads_chat:
            self._storing = outcome, commit, frames, job is not None
            self._parts.store.commit(commit, self._stored)
            return True
        self._publish(outcome, commit, frames)
        self._finish(outcome.reply)
        return False

    def _stored(self, error: Exception | None) -> None:
        assert self._storing
        (outcome, commit, frames, ends_job), self._storing = self._storing, None
        if error is None:
            try:
                self._publish(outcome, commit, frames)
            except Exception as fault:  # It is stored, so a refusal would be a lie.
                report(fault, table=self.code)
                error = OutcomeUnknown("A stored change could not be passed on")
        if error:
            self._fail(error)
        elif ends_job:
            self._finish(outcome.reply)
        self._work()

    def _publish(self, outcome: Outcome, commit: Commit, frames: Frames) -> None:
        audience, lobby = self.audience, self._parts.lobby
        if outcome.leaving:
            self.detach(outcome.leaving)
        if change := outcome.change:
            audience.deliver(frames)
            self._note_stored(change)
        if outcome.chat:
            self._say(outcome.chat)
        if outcome.new_table:
            lobby.note_new(outcome.new_table.save)
        if outcome.change or outcome.chat or outcome.closes:
            self._push_to_followers(outcome, commit)
        if outcome.dismisses:
            seat, reason = outcome.dismisses
            staying = outcome.arrival.viewer if outcome.arrival else None
            self._send_away(audience.at_seat(seat) - {staying}, reason)
        if outcome.removes:
            self._send_away(audience.viewers.intersection(outcome.removes), "removed")
        if outcome.arrival:
            self._attach(outcome.arrival, commit.chat_so_far)
        if outcome.hurries_bots:
            self.timers.hurry_bots()
        if outcome.closes:
            self._table = None
            self.timers.cancel()
            self._send_away(audience.viewers, "closed")
            if commit.was_in_lobby:
                lobby.push(self.code, None)
            if commit.was_at_night:
                self._parts.nights.note_change(commit.was_at_night)
            log.info("table closed", table=self.code)

    def _say(self, line: ChatLine) -> None:
        if self._table is None:  # It has moved, and its viewers have been sent after it.
            return
        record, frames = (
            self._table.record,
            self.audience.frames({None: _chat([line], earlier=False)}),
        )
        self.audience.deliver([it for it in frames if teams.heard_by(record, it[0].seat, [line])])

    def _push_to_followers(self, outcome: Outcome, commit: Commit) -> None:
        waiting = self._table.progress.waiting if self._table else []
        has_new_record = outcome.change and outcome.change.save.record
        is_news = waiting != self._waiting or has_new_record or outcome.chat
        self._waiting = waiting
        if self._parts.online.followers and (is_news or commit.news_for):
            players = commit.news_for or self._players
            self._parts.online.note_change(self.code, players, self.audience.viewers)

    def _note_stored(self, change: Change) -> None:
        entry, index, self._seq_sent = change.entry, change.save.index, change.save.seq
        if entry and entry.move:
            self._parts.metrics.moves += 1
        if change.save.glance:
            self._parts.nights.note_change(change.save.glance[0])
        if change.reseated:
            seats = len(index.listing.seats) if index else self.audience.seats
            self.audience.reseat(seats, change.reseated)
        if index:
            self._players = index.players
            if len(index.listing.seats) != self.audience.seats:
                self.audience.reseat(len(index.listing.seats), {})
            self._parts.lobby.note_change(index)
            if index.listing.status == "finished" and entry and entry.move:
                log.info("game finished", table=self.code, seat=entry.seat)

    def _attach(self, arrival: Arrival, chat: Sequence[ChatLine]) -> None:
        viewer = arrival.viewer
        if arrival.if_still_here and viewer.place is not self:
            return
        if self._table is None:
            raise OutcomeUnknown("The table has moved")
        snapshot = self._table.snapshot(arrival.seat)
        viewer.move_to(self)
        viewer.badge = arrival.badge or viewer.badge
        viewer.is_program = arrival.seat in outline.program_seats(self._table.record)
        viewer.send(snapshot)
        self.audience.add(viewer, arrival.seat)
        if heard := teams.heard_by(self._table.record, arrival.seat, chat):
            viewer.send(_chat(heard, earlier=True))

    def _send_away(self, viewers: set[Viewer], reason: str) -> None:
        for viewer in list(viewers):
            self.detach(viewer)
            viewer.send({"type": "detached", "table": self.code, "reason": reason})

    def _fail(self, error: Exception) -> None:
        """End the first job. After anything but a refusal, the table is read afresh."""
        if isinstance(error, Elsewhere):
            self.give_up()
        elif not isinstance(error, Refused):
            job, self._table = self._queue[0], None
            if isinstance(error, OutcomeUnknown):
                self.audience.hang_up(*IN_DOUBT)
            had_work = self.timers.are_needed or (type(job) is Job and job.is_own)
            may_pass = isinstance(error, StoreError | OutcomeUnknown)
            self.timers.cancel(retry=bool(self.audience.viewers) or (had_work and may_pass))
            if not isinstance(error, AlreadyDone | CodeTaken):
                asker = job.asker if isinstance(job, Job) else None
                error = report(error, table=self.code, seat=asker and asker.seat)
        self._finish(error)

    def _finish(self, result: Message | Exception) -> None:
        job = self._queue.pop(0)
        self._follow_table()
        if job.done:
            job.done(result)

    def _follow_table(self) -> None:
        if self._table and not self._last_sent and not self._parts.tasks.stopping:
            self.timers.follow(self._table)

    def _leave_memory_if_idle(self) -> None:
        if not (self.audience.viewers or self._is_working or self.timers.are_needed):
            self.timers.cancel()
            self._forget(self)

    async def _load(self) -> None:
        try:
            await self._claim()
            loaded = await self._loader.load(self.code)
            self._number, self._table = loaded.number, loaded.table
            self._last_sent, seq = loaded.last_sent, loaded.table.progress.seq
            if seq != self._seq_sent:
                self.audience.hang_up(*IN_DOUBT)
            self._players = outline.players(loaded.table.record)
            self._waiting = loaded.table.progress.waiting
            self._seq_sent, self.audience.seats = seq, len(loaded.table.record.seats)
        except Exception as error:
            self._fail(error)
        self._work()

    async def _check_removal(self, job: Removal) -> None:
        """Look again, since someone may have joined while the job was on its way."""
        try:
            await self._claim()
            limits, read = job.changed_before, self._parts.store.read
            expired = await read(queries.expired_tables, *limits, self.code) if limits else []
            goes = limits is None or bool(expired and not self.audience.viewers)
            if self._store(Outcome(closes=goes), job):
                return
        except Exception as error:
            self._fail(error)
        self._work()

    async def _claim(self) -> None:
        if ownerless := await self._parts.ownership.claim(self.code):
            now = self._parts.clock.unix_ms()
            self._ownerless = now - ownerless, now
