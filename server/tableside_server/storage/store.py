"""The one thread that talks to the database. Writes that arrive together share a transaction."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct

from tableside_server.settings import STORE_SECONDS
from tableside_server.storage import outbox
from tableside_server.storage.commits import Commit, saves_with_notices, store_all
from tableside_server.storage.database import (
    Conflict,
    Database,
    OutcomeUnknown,
    StoreDown,
    StoreError,
)
from tableside_server.tasks import future_and_callback
from tableside_server.timers import Clock, Timer

P = ParamSpec("P")
T = TypeVar("T")

LARGEST_BATCH = 500
CLOSE_SECONDS = 1.5


class _Call(Struct):
    work: Commit | Callable[[Database], Any]
    writes: bool
    done: Callable[[Any], None]
    result: Any = None
    """It is an exception if the call failed."""


class Store:
    """A write is durable when its caller hears of it. A call sees every write made before it."""

    keeps_notices = False
    """Unless something sends them, a change's notices are not put in the outbox."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.where = database.where
        self.owner = 0
        """This is the node's number. A write to a table that another node owns is refused."""
        self.on_commit: Callable[[float], object] = lambda seconds: None
        self.on_writes: Callable[[bool], object] = lambda succeeded: None
        self._db = database
        self._clock = clock
        self._loop = asyncio.get_running_loop()
        self._gathered: list[_Call] = []
        self._under_way: dict[int, tuple[float, list[_Call]]] = {}
        """Each batch that has not been answered is here with its deadline, earliest first."""
        self._timeout = Timer(clock, self._time_out)
        self._batches: SimpleQueue[list[_Call] | None] = SimpleQueue()
        # A daemon, so that a disk that hangs can't keep the process from ending.
        self._thread = threading.Thread(target=self._serve, name="store", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return bool(self._gathered or self._under_way)

    def commit(self, commit: Commit, done: Callable[[Exception | None], None]) -> None:
        self._take(_Call(commit, commit.writes, done))

    def read(
        self, query: Callable[Concatenate[Database, P], T], /, *args: P.args, **named: P.kwargs
    ) -> asyncio.Future[T]:
        future, done = future_and_callback()
        self._take(_Call(lambda db: query(db, *args, **named), False, done))
        return future

    def write(
        self, query: Callable[Concatenate[Database, P], T], /, *args: P.args, **named: P.kwargs
    ) -> asyncio.Future[T]:
        future, done = future_and_callback()
        self._take(_Call(lambda db: query(db, *args, **named), True, done))
        return future

    async def close(self, patience: float = CLOSE_SECONDS) -> None:
        self._hand_over()
        self._batches.put(None)
        await asyncio.to_thread(self._thread.join, patience)
        self._timeout.cancel()

    def _take(self, call: _Call) -> None:
        # The thread is woken once for all that this turn of the event loop brings.
        if not self._gathered:
            self._loop.call_soon(self._hand_over)
        self._gathered.append(call)

    def _hand_over(self) -> None:
        gathered, self._gathered = self._gathered, []
        for start in range(0, len(gathered), LARGEST_BATCH):
            batch = gathered[start : start + LARGEST_BATCH]
            self._under_way[id(batch)] = self._clock.seconds() + STORE_SECONDS, batch
            self._batches.put(batch)
        if not self._timeout.is_set:
            self._timeout.set(STORE_SECONDS)

    def _answer(self, batches: list[list[_Call]]) -> None:
        for batch in batches:
            if self._under_way.pop(id(batch), None):
                self._tell([(call, call.result) for call in batch])

    def _time_out(self) -> None:
        now, why = self._clock.seconds(), f"The store took over {STORE_SECONDS} s"
        for key, (deadline, batch) in list(self._under_way.items()):
            if deadline > now:
                self._timeout.set(deadline - now)
                return
            del self._under_way[key]
            self._tell([(it, (OutcomeUnknown if it.writes else StoreDown)(why)) for it in batch])

    def _tell(self, results: list[tuple[_Call, Any]]) -> None:
        written = [it for call, it in results if call.writes and not isinstance(it, Conflict)]
        if written:
            self.on_writes(not all(isinstance(it, Exception) for it in written))
        for call, result in results:
            try:
                call.done(result)
            except Exception as error:  # One caller's bug must not leave the others waiting.
                self._loop.call_exception_handler({"message": "a callback", "exception": error})

    # The rest runs on the store's own thread.

    def _serve(self) -> None:
        closing = False
        while not closing:
            queued = [self._batches.get()]
            while not self._batches.empty() and sum(len(it or ()) for it in queued) < LARGEST_BATCH:
                queued.append(self._batches.get())
            closing, batches = None in queued, [batch for batch in queued if batch]
            self._carry_out([call for batch in batches for call in batch])
            with suppress(RuntimeError):  # The loop gave up waiting, and has closed.
                self._loop.call_soon_threadsafe(self._answer, batches)
        self._db.close()

    def _carry_out(self, calls: list[_Call]) -> None:
        try:
            self._transact(calls)
        except Exception as error:
            self._db.roll_back()
            for call in calls:
                hopeless = call.writes and isinstance(error, StoreDown | OutcomeUnknown)
                if hopeless or len(calls) == 1:
                    call.result = _own_copy(error)
                else:  # One table's trouble must not fail the others.
                    self._carry_out([call])

    def _transact(self, calls: list[_Call]) -> None:
        began, writes = time.perf_counter(), any(call.writes for call in calls)
        if writes:
            self._db.begin()
        commits = [it.work for it in calls if isinstance(it.work, Commit)]
        store_all(self._db, self.owner, commits)
        if self.keeps_notices:
            outbox.add(self._db, saves_with_notices(commits))
        for call in calls:
            if not isinstance(call.work, Commit):
                call.result = call.work(self._db)
        if writes:
            self._db.commit()
            self.on_commit(time.perf_counter() - began)


def _own_copy(error: Exception) -> Exception:
    if isinstance(error, StoreError | OutcomeUnknown):
        return type(error)(*error.args)
    return StoreError(f"{type(error).__name__} in the store")
