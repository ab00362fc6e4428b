"""Token buckets."""

import asyncio
import math
from collections.abc import AsyncIterator, Container, Hashable
from contextlib import asynccontextmanager

from tableside_protocol import Refused
from tableside_server.settings import Rate
from tableside_server.timers import Clock


class TokenBucket:
    __slots__ = ("_counted_at", "_left", "_rate", "_what")

    def __init__(self, rate: Rate, what: str, now: float) -> None:
        self._rate = rate
        self._what = what
        self._left: float = rate.burst
        self._counted_at = now

    def left(self, now: float) -> float:
        per_second, burst = self._rate
        return min(burst, self._left + (now - self._counted_at) * per_second)

    def spend(self, now: float, cost: int = 1) -> None:
        self._left, self._counted_at = self.left(now), now
        if self._left < cost:
            wait = math.ceil(1000 * (cost - self._left) / self._rate.per_second)
            message = f"Too many {self._what}. Try again in {math.ceil(wait / 1000)} s."
            raise Refused("rate_limited", message, retry_after=wait)
        self._left -= cost

    def refund(self) -> None:
        self._left += 1


class Quota:
    """A bucket for each address, or for each player."""

    def __init__(self, rate: Rate, what: str, clock: Clock) -> None:
        self._rate = rate
        self._what = what
        self._clock = clock
        self._buckets: dict[Hashable, TokenBucket] = {}
        self._tidy_at = 0

    def __len__(self) -> int:
        return len(self._buckets)

    def spend(self, spender: Hashable) -> TokenBucket:
        now = self._clock.seconds()
        if spender not in self._buckets:
            self._tidy(now)
            self._buckets[spender] = TokenBucket(self._rate, self._what, now)
        self._buckets[spender].spend(now)
        return self._buckets[spender]

    def _tidy(self, now: float) -> None:
        """Drop the buckets that have filled up again, since each is as good as none."""
        if len(self) >= self._tidy_at:
            kept, full = self._buckets.items(), self._rate.burst
            self._buckets = {who: one for who, one in kept if one.left(now) < full}
            self._tidy_at = 2 * len(self) + 100


class Guesses:
    """Only wrong ones count. Each is paid for beforehand, or many could share the last."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._open: dict[Hashable, set[asyncio.Event]] = {}

    @asynccontextmanager
    async def making(self, guesser: Hashable, wrong: Container[str]) -> AsyncIterator[None]:
        """Pay for a guess. `wrong` has the codes of the refusals that show that it was wrong."""
        bucket, settled, right = await self._pay(guesser), asyncio.Event(), True
        self._open.setdefault(guesser, set()).add(settled)
        try:
            yield
        except Refused as refusal:
            right = refusal.code not in wrong
            raise
        finally:
            if right:
                bucket.refund()
            settled.set()
            self._open[guesser].remove(settled)
            if not self._open[guesser]:
                del self._open[guesser]

    async def _pay(self, guesser: Hashable) -> TokenBucket:
        while True:
            try:
                return self._quota.spend(guesser)
            except Refused:
                if guesser not in self._open:
                    raise
            await next(iter(self._open[guesser])).wait()  # It may yet be refunded.
