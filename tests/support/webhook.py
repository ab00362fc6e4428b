"""A stand-in on loopback for any service that takes a POST. It shares no code with the sender."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

HANG = "hang"
CUT = "cut"


@dataclass
class Received:
    method: str
    target: str
    headers: dict
    """Their names are in lower case."""
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Webhook:
    """Use it with `async with`, and let a server send to it with `notify_hosts=(it.host,)`.

    It answers 200, unless `answers` has something: HANG, CUT, or bytes, as from `answer`.
    A request that hangs is answered once `released` is set.
    """

    def __init__(self):
        self.received = []
        self.answers = []
        self.released = asyncio.Event()
        self._arrived = asyncio.Condition()
        self._serving = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.host = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.released.set()
        await asyncio.gather(*self._serving)

    def url(self, path="/hook"):
        return f"http://{self.host}{path}"

    def sent_to(self, path):
        """The JSON of each request for that path."""
        return [request.json for request in self.received if request.target == path]

    async def until(self, count):
        """Wait for that many requests in all, and give the last of them."""
        async with asyncio.timeout(30), self._arrived:
            await self._arrived.wait_for(lambda: len(self.received) >= count)
        return self.received[count - 1]

    async def _serve(self, reader, writer):
        self._serving.add(asyncio.current_task())
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            pairs = (line.split(":", 1) for line in lines)
            headers = {name.lower(): value.strip() for name, value in pairs}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            reply = self.answers.pop(0) if self.answers else answer(200)
            async with self._arrived:
                self.received.append(Received(*first.split()[:2], headers, body))
                self._arrived.notify_all()
            if reply is HANG:
                await self.released.wait()
                reply = answer(200)
            if reply is not CUT:
                writer.write(reply)
        writer.close()


def answer(status, headers=None, body=b""):
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}"]
    lines += [f"{k}: {v}" for k, v in ({"Content-Length": len(body)} | (headers or {})).items()]
    return "\r\n".join([*lines, "", ""]).encode() + body
