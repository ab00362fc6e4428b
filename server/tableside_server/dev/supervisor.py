"""The process that holds the port, and replaces the worker whenever the game's files change.

It runs none of the game's code, so no mistake there can end it, and not even an endless loop can
keep it from reloading. Connections wait at the port while a new worker starts.
"""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

import msgspec

from tableside_protocol import TablesideError
from tableside_server.dev import watching
from tableside_server.dev.finding import find
from tableside_server.dev.orders import Orders
from tableside_server.transport.listener import explaining

LOOPBACK = "127.0.0.1"
LOOK_SECONDS = 0.2
SETTLE_SECONDS = 0.05
"""An editor may save in several steps, or save several files."""


def supervise(game: str, port: int, worker: str) -> None:
    """Serve until a signal comes. `worker` names the module that calls `worker.work`."""
    source, signals = find(game), list[int]()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _: signals.append(number))
    with explaining(LOOPBACK, port, "--port"):
        listener = socket.create_server((LOOPBACK, port), backlog=1024)
    with listener, TemporaryDirectory(prefix="tableside-dev-") as scratch:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"{game} is at {address}", flush=True)
        print("It reloads when you save a file. Ctrl-C stops it.", flush=True)
        seen, changed = watching.stamps(source), list[str]()
        while not signals:
            with _running(worker, listener, Orders(game, scratch, 0, changed)) as process:
                while not signals and watching.stamps(source) == seen:
                    if process.returncode is None and process.poll() is not None:
                        print("The game's process has ended. Save to start it again.", flush=True)
                    time.sleep(LOOK_SECONDS)
            if not signals:
                time.sleep(SETTLE_SECONDS)
                with suppress(TablesideError):  # The worker meets it too, and shows it.
                    source = find(game)
                before, seen = seen, watching.stamps(source)
                changed = watching.changed(before, seen)
                print(f"Reloading for {', '.join(changed) or 'a change'}.", flush=True)


@contextmanager
def _running(
    worker: str, listener: socket.socket, orders: Orders
) -> Iterator[subprocess.Popen[bytes]]:
    # -B, since cached bytecode can't tell two saves within a second apart.
    command, pipe = [sys.executable, "-B", "-P", "-u", "-m", worker], subprocess.PIPE
    handle: int | bytes
    # In a group of its own, so that Ctrl-C reaches only the supervisor.
    if sys.platform == "win32":
        apart = subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(command, stdin=pipe, creationflags=apart)
        handle = listener.share(process.pid)
    else:
        handle = listener.fileno()
        process = subprocess.Popen(command, stdin=pipe, pass_fds=[handle], start_new_session=True)
    with process:
        try:
            assert process.stdin
            line = msgspec.json.encode(msgspec.structs.replace(orders, listener=handle))
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            yield process
        finally:
            process.kill()  # All that must last is on disk already.
