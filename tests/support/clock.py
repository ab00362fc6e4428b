import asyncio
from dataclasses import dataclass

from tableside_server.timers import Clock


@dataclass(eq=False)
class FakeTimer:
    clock: "FakeClock"
    due: float
    callback: object

    def cancel(self):
        if self in self.clock.timers:
            self.clock.timers.remove(self)


class FakeClock(Clock):
    """Time stands still until `advance`. Only a delay of nothing passes by itself."""

    def __init__(self):
        self.now = 0.0
        self.timers = []

    def unix_ms(self):
        return 1_800_000_000_000 + round(self.now * 1000)

    def seconds(self):
        return self.now

    def call_later(self, seconds, callback):
        if seconds <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        self.timers.append(FakeTimer(self, self.now + seconds, callback))
        return self.timers[-1]

    def advance(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            timer.cancel()
            self.now = timer.due
            timer.callback()
        self.now = end
