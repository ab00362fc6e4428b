"""One POST to an outside service, and what its answer means."""

import asyncio
import math
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

import aiohttp
import msgspec
from yarl import URL

from tableside_server.timers import Clock

SEND_SECONDS = 10
MOST_READ = 4096
GONE = (404, 410)
# Microsoft's push service answers 406 where others answer 429.
PASSING = (406, 408, 429)


class Post(NamedTuple):
    url: URL
    headers: dict[str, str]
    body: bytes
    gone: tuple[int, ...] = GONE
    """These statuses say that the subscription is no more."""
    passing: tuple[int, ...] = PASSING
    """These are worth another try, as is any from 500 up."""


class Answer(NamedTuple):
    verdict: Literal["sent", "gone", "refused", "later"]
    cause: str = ""
    """This is for the log. It holds nothing of the URL or of the answer's body."""
    wait_seconds: float = 0


class _RateLimited(msgspec.Struct):
    retry_after: float


class Poster:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._session = aiohttp.ClientSession(
            # Without reuse, a connection that went stale can't make a POST fail or go twice.
            connector=aiohttp.TCPConnector(force_close=True, limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "Tableside", "Accept-Encoding": "identity"},
            auto_decompress=False,
            trust_env=False,
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, post: Post) -> Answer:
        try:
            async with asyncio.timeout(None) as limit:
                timer = self._clock.call_later(SEND_SECONDS, lambda: limit.reschedule(0))
                try:
                    return await self._exchange(post)
                finally:
                    timer.cancel()
        except (aiohttp.ClientError, OSError) as error:
            # Its message may quote the URL.
            return Answer("later", type(error).__name__)

    async def _exchange(self, post: Post) -> Answer:
        async with self._session.post(
            post.url, data=post.body, headers=post.headers, allow_redirects=False
        ) as response:
            status, cause = response.status, f"HTTP {response.status}"
            if 200 <= status < 300:
                return Answer("sent")
            if status in post.gone:
                return Answer("gone", cause)
            if status < 500 and status not in post.passing:
                return Answer("refused", cause)
            waits = [self._retry_after(response.headers.get("Retry-After", ""))]
            if status == 429 and response.content_type == "application/json":
                waits.append(await _retry_after_in_body(response))
            return Answer("later", cause, max([0, *filter(math.isfinite, waits)]))

    def _retry_after(self, value: str) -> float:
        with suppress(ValueError):
            return float(value)
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(value)
            return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - self._clock.unix_ms() / 1e3
        return 0


async def _retry_after_in_body(response: aiohttp.ClientResponse) -> float:
    """Read Discord's own figure."""
    body = b""
    with suppress(aiohttp.ClientError, ValueError, msgspec.DecodeError):
        while len(body) < MOST_READ and (more := await response.content.read(MOST_READ)):
            body += more
        return msgspec.json.decode(body, type=_RateLimited).retry_after
    return 0
