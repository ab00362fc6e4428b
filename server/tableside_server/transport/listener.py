"""Listening on a port, and closing every connection at the end."""

import asyncio
import errno
import os
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from websockets.frames import CloseCode

from tableside_protocol import TablesideError
from tableside_server.settings import HANDSHAKE_SECONDS
from tableside_server.transport.connection import Connection


async def listen(
    new_connection: Callable[[], Connection], host: str, port: int, tls: ssl.SSLContext | None
) -> asyncio.Server:
    """Take the port. Nothing is accepted until `start_serving`."""
    with explaining(host, port, "--port"):
        return await asyncio.get_running_loop().create_server(
            new_connection,
            host,
            # Left to itself, asyncio would give IPv4 and IPv6 a different free port each.
            port or _free_port(host),
            backlog=1024,
            start_serving=False,
            ssl=tls,
            ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
        )


@contextmanager
def explaining(host: str, port: int, flag: str) -> Iterator[None]:
    """Say why the address can't be listened on."""
    try:
        yield
    except (socket.gaierror, UnicodeError):
        raise TablesideError(f"Can't listen on {host!r}: there is no such address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with {flag}."
        else:
            cause = os.strerror(error.errno) if error.errno else error
            message = f"Can't listen on {host}, port {port}: {cause}."
        raise TablesideError(message) from None


def _free_port(host: str) -> int:
    found = socket.getaddrinfo(host or None, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    if len({address for *_, address in found}) == 1:
        return 0
    family, *_, address = min(found)
    with socket.socket(family) as probe:
        probe.bind(address)
        return int(probe.getsockname()[1])


async def close_all(connections: set[Connection]) -> None:
    for connection in list(connections):
        connection.close(CloseCode.GOING_AWAY, "The server is stopping.")
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            await _all_gone(connections)
    for connection in list(connections):
        connection.abort()
    await _all_gone(connections)


async def _all_gone(connections: set[Connection]) -> None:
    while connections:
        await asyncio.sleep(0.001)


def address(host: str, port: int, is_tls: bool) -> str:
    """Give the URL at which this machine reaches a server that listens there."""
    host = "localhost" if host in ("", "0.0.0.0", "::") else host
    return f"{'https' if is_tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"
