"""Getting the process ready to be a server."""

import asyncio
import gc
import signal
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tableside_protocol import TablesideError

# For the store, the bots' pipes, other nodes, and connections that are being turned away.
SPARE_FILES = 128


def connections_that_fit(wanted: int) -> int:
    """Raise the open-file limit as far as needed and allowed. Return how many connections fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + SPARE_FILES
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            soft = allowed
    files = needed if soft == resource.RLIM_INFINITY else soft
    return min(wanted, max(files - SPARE_FILES, files // 2))


def calm_the_collector() -> None:
    """A move makes many small objects and no cycles, and a full collection stalls every table."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


def on_stop_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop


def tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise TablesideError("--tls-key needs --tls-cert.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        for file in filter(None, (certificate, key)):
            file.open("rb").close()
        # With no password of its own, OpenSSL would stop to ask for an encrypted key's.
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:
        mismatch = error.reason == "KEY_VALUES_MISMATCH"
        cause = "they don't belong together" if mismatch else "both must be PEM, and unencrypted"
        cause = cause if key else "unless --tls-key names the key, this PEM file must hold it too"
        files = f"{certificate} with {key}" if key else certificate
        raise TablesideError(f"Can't use {files}: {cause}.") from None
    except OSError as error:
        raise TablesideError(f"Can't read {error.filename}: {error.strerror}.") from None
    return context
