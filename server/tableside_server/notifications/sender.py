"""Emptying the outbox, a few notifications at a time."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from tableside_protocol import TablesideError
from tableside_server.notifications.posting import SEND_SECONDS, Answer
from tableside_server.settings import SWEEP_SECONDS
from tableside_server.storage import outbox
from tableside_server.storage.outbox import Claimed
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock, Timer

log = structlog.get_logger()

LOOK_SECONDS = 1
LEASE_SECONDS = 3 * SEND_SECONDS
AT_ONCE = 128
AT_ONCE_TO_A_HOST = 8
FIRST_WAIT_SECONDS = 2
LONGEST_BACKOFF_SECONDS = 3600
LONGEST_RETRY_AFTER_SECONDS = 7 * 24 * 3600


class Sender:
    def __init__(
        self, store: Store, clock: Clock, tasks: Tasks, send: Callable[[Claimed], Awaitable[Answer]]
    ) -> None:
        self._store, self._clock, self._tasks, self._send = store, clock, tasks, send
        self._timer = Timer(clock, self._look_soon)
        self._under_way = Counter[str]()
        """It counts the notifications on their way to each host."""
        self._is_looking = self._looks_again = False
        self._sweep_due = 0.0

    def start(self) -> None:
        self._timer.set(LOOK_SECONDS)

    def stop(self) -> None:
        self._timer.cancel()

    def _look_soon(self) -> None:
        self._looks_again = True
        if not self._is_looking:
            self._is_looking = True
            self._tasks.spawn(self._look())

    async def _look(self) -> None:
        try:
            while self._looks_again and not self._tasks.stopping:
                self._looks_again = False
                with suppress(TablesideError):  # The next look will try again.
                    await self._take_what_is_due()
        finally:
            self._is_looking = False
            if not self._tasks.stopping:
                self._timer.set(LOOK_SECONDS)

    async def _take_what_is_due(self) -> None:
        if self._clock.seconds() >= self._sweep_due:
            self._sweep_due = self._clock.seconds() + SWEEP_SECONDS
            await self._store.write(outbox.remove_stale, self._clock.unix_ms())
        if not (room := AT_ONCE - self._under_way.total()):
            return
        full = [host for host, count in self._under_way.items() if count >= AT_ONCE_TO_A_HOST]
        due = await self._store.read(outbox.due, self._clock.unix_ms(), full, room)
        chosen, planned = [], self._under_way.copy()
        for subscription, host in due:
            if planned[host] < AT_ONCE_TO_A_HOST:
                planned[host] += 1
                chosen.append(subscription)
        if not chosen or self._tasks.stopping:
            return
        now = self._clock.unix_ms()
        until = now + LEASE_SECONDS * 1000
        for claimed in await self._store.write(outbox.claim, chosen, now, until):
            self._under_way[claimed.host] += 1
            self._tasks.spawn(self._deliver(claimed))
        # One host's backlog may have hidden what waits for the others.
        self._looks_again |= len(due) == room

    async def _deliver(self, claimed: Claimed) -> None:
        try:
            answer = await self._send(claimed)
        except Exception as error:  # Its message or its traceback may quote the URL.
            answer = Answer("later", type(error).__name__)
        if answer.verdict != "sent":
            where = {"host": claimed.host, "table": claimed.notice.code}
            log.warning("a notification failed", **where, cause=answer.cause, then=answer.verdict)
        # Were this not stored, the notification would go again when its lease ran out.
        for _ in range(3):
            with suppress(TablesideError):
                await self._record(claimed, answer)
                break
        self._under_way[claimed.host] -= 1
        self._look_soon()

    async def _record(self, claimed: Claimed, answer: Answer) -> None:
        if answer.verdict == "gone":
            await self._store.write(outbox.drop_subscription, claimed)
        elif answer.verdict == "later":
            backoff = min(FIRST_WAIT_SECONDS << min(claimed.failures, 20), LONGEST_BACKOFF_SECONDS)
            wait = max(backoff, min(answer.wait_seconds, LONGEST_RETRY_AFTER_SECONDS))
            until = self._clock.unix_ms() + round(wait * 1000)
            await self._store.write(outbox.put_off, claimed, until)
        else:
            await self._store.write(outbox.finish, claimed)
