"""`tableside sniff`: a local proxy that prints what a client and a server say to each other."""

import asyncio
import itertools
import json
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Annotated, Any

from typer import Argument, Option
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import EXTERNAL_CLOSE_CODES
from websockets.http11 import Request, Response

from tableside_client.address import Address
from tableside_client.terminal.screen import printable
from tableside_protocol import JSON, MSGPACK, Refused, TablesideError
from tableside_protocol.codec import chosen_subprotocol
from tableside_protocol.values import Message

MASK = "***"
LINE = 400


def masked(value: Any) -> Any:
    """Mask whatever would let a reader into a seat, a table or the server."""
    if isinstance(value, list):
        return [masked(item) for item in value]
    if not isinstance(value, dict):
        return value
    secrets = ["token", "password", "device_code", "recovery_key", "webhook", "subscription"]
    if value.get("type") == "ok":
        secrets.append("key")
    if value.get("type") == "claim" or "expires" in value:
        secrets.append("code")
    return {
        str(key): MASK if item and str(key).lower() in secrets else masked(item)
        for key, item in value.items()
    }


def described(frame: str | bytes) -> str:
    codec, data = (JSON, frame.encode()) if isinstance(frame, str) else (MSGPACK, frame)
    try:
        message: Message = masked(codec.decode(data))
    except (Refused, RecursionError):
        # Its bytes may well hold a token, so they are not shown.
        return f"({len(data)} bytes that are not a {codec.name} map)"
    return json.dumps(message, ensure_ascii=False, default=lambda odd: f"<{type(odd).__name__}>")


class Sniffer:
    def __init__(self, server: Address, width: int | None = LINE) -> None:
        self._server = server
        self._width = width
        self._numbers = itertools.count(1)

    @asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[int]:
        async with serve(
            self._relay,
            "127.0.0.1",
            port,
            process_request=self._fetch_page,
            select_subprotocol=lambda _, offered: chosen_subprotocol(offered),
            max_size=None,
            compression=None,
        ) as listener:
            yield next(iter(listener.sockets)).getsockname()[1]

    def passed_on(self, number: int, arrow: str, frame: str | bytes) -> list[str | bytes]:
        """Show a frame, and return what the other side is to get."""
        self._say(number, f"{arrow} {described(frame)}")
        return [frame]

    def _say(self, number: int, text: str) -> None:
        if self._width and len(text) > self._width:
            text = f"{text[: self._width]}… ({len(text)} characters)"
        print(f"{datetime.now():%H:%M:%S.%f}"[:-3], f"#{number}", printable(text), flush=True)

    async def _fetch_page(self, client: ServerConnection, request: Request) -> Response | None:
        """Pass on an HTTP request, so that the browser client can be opened through this proxy."""
        port = client.local_address[1]
        own = [f"{host}:{port}" for host in ("127.0.0.1", "localhost")]
        origins = [origin.partition("://")[2] for origin in request.headers.get_all("Origin")]
        if not all(origin in own for origin in origins) or not request.path.startswith("/"):
            return client.respond(403, "Only pages that came through this proxy may use it.\n")
        if request.path.partition("?")[0] == "/ws":
            return None
        try:
            return await asyncio.to_thread(_page, f"{self._server}{request.path}")
        except (OSError, ValueError) as error:
            return client.respond(502, f"The server can't be reached: {error}\n")

    async def _relay(self, client: ServerConnection) -> None:
        number, offered = next(self._numbers), [client.subprotocol] if client.subprotocol else None
        try:
            server: ClientConnection = await connect(
                self._server.websocket, subprotocols=offered, max_size=None, proxy=None
            )
        except (OSError, EOFError, WebSocketException) as error:
            self._say(number, f"can't reach {self._server}: {error}")
            await client.close(1011, "The server can't be reached.")
            return
        self._say(number, f"opened, with {client.subprotocol or 'no subprotocol'}")
        async with server:
            await asyncio.gather(
                self._pump(number, ">", client, server), self._pump(number, "<", server, client)
            )

    async def _pump(self, number: int, arrow: str, source: Connection, sink: Connection) -> None:
        with suppress(ConnectionClosed):
            async for frame in source:
                for passed in self.passed_on(number, arrow, frame):
                    await sink.send(passed)
        if sink.close_code is None:
            code = source.close_code or 1006
            self._say(number, f"{arrow} closed with {code} {source.close_reason or ''}")
            if code in EXTERNAL_CLOSE_CODES:
                await sink.close(code, source.close_reason or "")
            else:
                sink.transport.abort()


def _page(url: str) -> Response:
    # With no handlers but these, a redirect or an error comes back as it is.
    opener = urllib.request.OpenerDirector()
    for handler in (urllib.request.HTTPHandler(), urllib.request.HTTPSHandler()):
        opener.add_handler(handler)
    with opener.open(url, timeout=10) as page:
        headers = [(k, v) for k, v in page.headers.items() if k.lower() != "transfer-encoding"]
        return Response(page.status, page.reason, Headers(headers), page.read())


def sniff(
    url: Annotated[str, Argument(help="The server.")] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The one for your client.")
    ] = 8766,
    full: Annotated[bool, Option("--full", help="Don't shorten long messages.")] = False,
) -> None:
    """Print the decoded traffic between your client and a server, with tokens masked."""
    server = Address.parse(url)

    async def run() -> None:
        async with Sniffer(server, None if full else LINE).listening(port) as bound:
            print(
                f"Point your client at ws://127.0.0.1:{bound}/ws. > is to {server}, < from it.",
                flush=True,
            )
            await asyncio.Future()

    try:
        asyncio.run(run())
    except OSError as error:
        raise TablesideError(f"Can't listen on port {port}: {error.strerror}.") from None
