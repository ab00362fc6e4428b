"""A bot's process. It ends, with all that it has started, however the arena itself ends."""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT, Popen

KEPT_BYTES = 4000
KEPT_LINES = 12

# Its input closes when this process dies, even by `kill -9`, and it then kills its own group.
_GUARD = ["/bin/sh", "-c", "read _; kill -9 0"]

_running: set["Child"] = set()


class Child:
    def __init__(self, command: Sequence[str], *, talks: bool = False) -> None:
        """One that `talks` has pipes for its input and output, and prints only to its errors."""
        self._guard = None
        if sys.platform != "win32":
            self._guard = Popen(_GUARD, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        try:
            self.process = Popen(
                command,
                stdin=PIPE if talks else DEVNULL,
                stdout=PIPE,
                stderr=PIPE if talks else STDOUT,
                # So that a Python bot goes through a set in the same order in every run.
                env={"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1", **os.environ},
                process_group=self._guard.pid if self._guard else None,
            )
        except OSError:
            self._end_group()
            raise
        self._printed = b""
        self._reader = threading.Thread(target=self._read, args=[talks], daemon=True)
        self._reader.start()
        _running.add(self)

    def end(self) -> str:
        """Kill it if it still runs, and give the last lines that it printed."""
        self._end_group()
        self.process.kill()
        self.process.wait()
        _running.discard(self)
        self._reader.join(1)  # Something that has left the group may hold the pipe open.
        return "\n".join(self._printed.decode(errors="replace").strip().splitlines()[-KEPT_LINES:])

    def how_it_ended(self) -> str:
        code = self.process.wait()
        if code < 0:
            return f"It was ended by signal {-code} ({signal.strsignal(-code)})."
        return f"It exited with {code} before the game's end."

    def _end_group(self) -> None:
        guard, self._guard = self._guard, None
        if guard:
            with suppress(OSError):
                os.killpg(guard.pid, signal.SIGKILL)
            guard.communicate()

    def _read(self, talks: bool) -> None:
        """Keep only the end, since a bot that is stuck may print without limit."""
        pipe = self.process.stderr if talks else self.process.stdout
        assert pipe
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self._printed = (self._printed + chunk)[-KEPT_BYTES:]


@atexit.register
def end_all() -> None:
    for child in list(_running):
        child.end()
