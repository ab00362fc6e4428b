"""An event loop and a clock that move only when the simulation says so."""

import asyncio
import contextvars
from collections import deque

from tests.support.clock import FakeClock


class Clock(FakeClock):
    """Its date can also jump while its timers stand still, as when a laptop's lid is shut."""

    skipped_ms = 0

    def unix_ms(self):
        return super().unix_ms() + self.skipped_ms

    def fire_next(self, end):
        """Fire the earliest timer that is due by `end`, and say whether there was one."""
        timer = min(self.timers, key=lambda timer: timer.due, default=None)
        if timer is None or timer.due > end:
            self.now = max(self.now, end)
            return False
        timer.cancel()
        self.now = max(self.now, timer.due)
        timer.callback()
        return True


class Call:
    def __init__(self, callback, args, context):
        self.callback, self.args = callback, args
        self.context = contextvars.copy_context() if context is None else context

    def cancel(self):
        self.callback = None

    def run(self):
        if self.callback:
            self.context.run(self.callback, *self.args)


class Loop(asyncio.AbstractEventLoop):
    """It lasts for one life of the server, and is the running loop until it is killed."""

    def __init__(self, clock):
        self.clock = clock
        self.errors = []
        self._ready = deque()
        asyncio._set_running_loop(self)

    def drain(self):
        while self._ready:
            self._ready.popleft().run()

    def kill(self):
        """Unwind every task, so that none is left for the garbage collector to complain of."""
        while tasks := asyncio.all_tasks(self):
            for task in tasks:
                task.cancel()
            self.drain()
        self.clock.timers.clear()
        asyncio._set_running_loop(None)

    def call_soon(self, callback, *args, context=None):
        self._ready.append(Call(callback, args, context))
        return self._ready[-1]

    def call_later(self, delay, callback, *args, context=None):
        return self.clock.call_later(delay, Call(callback, args, context).run)

    def call_at(self, when, callback, *args, context=None):
        return self.call_later(when - self.time(), callback, *args, context=context)

    def time(self):
        return self.clock.seconds()

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def get_debug(self):
        return False

    def call_exception_handler(self, context):
        self.errors.append(context)
