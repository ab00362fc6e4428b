"""Runs `tableside` with each list of arguments on standard input, all in this one process.

For each it prints the exit status, what was said, and the environment variables that were read.
"""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points

read = set()
look_up = type(os.environ).__getitem__


def noting(environment, name):
    read.add(name)
    return look_up(environment, name)


def outcome(args):
    sys.argv, status = ["tableside", *args], 0
    read.clear()
    said = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(said), redirect_stderr(said):
        try:
            entry_points(group="console_scripts")["tableside"].load()()
        except SystemExit as stop:
            status = 1 if isinstance(stop.code, str) else stop.code or 0
    return {"status": status, "said": said.buffer.getvalue().decode(), "read": sorted(read)}


if __name__ == "__main__":
    type(os.environ).__getitem__ = noting
    print(json.dumps([outcome(args) for args in json.load(sys.stdin)]))
