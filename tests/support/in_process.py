"""The `tableside` command, called in this process, for tests that are not about the process."""

import asyncio
import io
import os
import sys
import tempfile
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

from tableside_client.cli import main

# The arguments and the output streams belong to the whole process.
_one_at_a_time = threading.Lock()


async def run(*args, typed=""):
    """Return the exit code, the output and the errors, as `Processes.run` does."""
    # In a thread, since commands start their own event loop, and may call a server in this one.
    return await asyncio.to_thread(call, *args, typed=typed)


def call(*args, typed=""):
    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        _one_at_a_time,
        _typing(typed),
        patch.object(sys, "argv", ["tableside", *map(str, args)]),
        patch.object(sys, "excepthook"),  # Typer sets its own.
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as leaving:
            code = leaving.code or 0
    if isinstance(code, str):  # The interpreter would print it, and exit with 1.
        return 1, out.getvalue(), f"{err.getvalue()}{code}\n"
    return code, out.getvalue(), err.getvalue()


@contextmanager
def _typing(text):
    """The client reads descriptor 0 itself, so replacing `sys.stdin` would not do."""
    usual = os.dup(0)
    with tempfile.TemporaryFile() as keys:
        keys.write(text.encode())
        keys.seek(0)
        os.dup2(keys.fileno(), 0)
        try:
            yield
        finally:
            os.dup2(usual, 0)
            os.close(usual)
