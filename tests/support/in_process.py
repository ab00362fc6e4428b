"""The `tableside` command, called in this process, for tests that are not about the process."""

import asyncio
import io
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

from tableside_client.cli import main

# The arguments and the output streams belong to the whole process.
_one_at_a_time = threading.Lock()


async def run(*args):
    """Return the exit code, the output and the errors, as `Processes.run` does."""
    # In a thread, since commands start their own event loop, and may call a server in this one.
    return await asyncio.to_thread(call, *args)


def call(*args):
    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        _one_at_a_time,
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
