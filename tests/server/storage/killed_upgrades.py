"""A program: it upgrades copies of a SQLite file, and kills each upgrade one step later.

Given FILE and FOLDER, it leaves FOLDER/0, FOLDER/1 and so on, and prints the step at which each
died. It is a process of its own so that it can fork without pytest's threads.
"""

import itertools
import os
import shutil
import signal
import sqlite3
import sys
from functools import partial
from pathlib import Path

from tableside_server.storage.sqlite import FILE_NAME, Sqlite


def upgrade(folder, fatal_step):
    steps = itertools.count()

    def step(what):
        if next(steps) == fatal_step:
            print("step:", *what.split(), flush=True)
            os.kill(os.getpid(), signal.SIGKILL)

    class Watched(sqlite3.Connection):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            # As with a large store, pages reach the file before they are committed.
            self.execute("PRAGMA cache_size = 1")
            self.set_trace_callback(step)

        def backup(self, target):
            super().backup(target, pages=10, progress=lambda *_: step("copying"))

    sqlite3.connect = partial(sqlite3.connect, factory=Watched)
    sys.addaudithook(lambda event, _: event == "os.rename" and step("naming the copy"))
    Sqlite.held(folder).close()


def main(file, folders):
    for number in itertools.count():
        (folder := folders / str(number)).mkdir(parents=True)
        shutil.copy(file, folder / FILE_NAME)
        if not (child := os.fork()):
            upgrade(folder, number)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
