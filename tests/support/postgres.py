"""A throwaway PostgreSQL on loopback, from the system's own package."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.tools import free_port, needs


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return (
        Path(needs(debian[-1] if debian else shutil.which("initdb"), "PostgreSQL")).resolve().parent
    )


class PostgresServer:
    def __init__(self, *, fsync=False, replica_of=None):
        self._primary = replica_of
        self._programs, self.port = programs(), free_port()
        self._fsync = fsync
        self._names = itertools.count()
        # It refuses to run as root.
        self._user = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="tableside-postgres-"))
        if self._user:
            shutil.chown(self._folder, "nobody")
        flags = ["-U", "tableside", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale"]
        command = [self._programs / "initdb", *flags, self._folder]
        if self._primary:
            source = ["-d", self._primary.url("postgres"), "-R", "--no-sync", "-c", "fast"]
            command = [self._programs / "pg_basebackup", *source, "-D", self._folder]
        subprocess.run(command, check=True, capture_output=True, **self._user)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        flags = [
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            *([] if self._fsync else ["-F"]),
        ]
        command = [self._programs / "postgres", "-D", self._folder, *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **self._user)
        said = ""
        while "ready to accept" not in said:
            said += (line := self.process.stderr.readline())
            assert line, said
        self.process.stderr.close()

    def crash(self):
        """With no checkpoint and no goodbyes."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, name):
        return f"postgresql://tableside@127.0.0.1:{self.port}/{name}"

    def new_database(self, encoding="UTF8"):
        name = f"test{next(self._names)}"
        sql(
            self.url("postgres"), f"CREATE DATABASE {name} ENCODING {encoding!r} TEMPLATE template0"
        )
        return self.url(name)

    def promote(self):
        """A replica becomes a primary, once it has all that the old one wrote."""
        ((written,),) = sql(self._primary.url("postgres"), "SELECT pg_current_wal_flush_lsn()")
        replayed = "SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn"
        while sql(self.url("postgres"), replayed, written) != [(True,)]:
            pass
        sql(self.url("postgres"), "SELECT pg_promote()")

    def refuse_writes(self):
        """As a demoted primary does, with its connections left open."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            db.execute("SELECT pg_reload_conf()")
            while db.execute("SHOW transaction_read_only").fetchone() != ("on",):
                pass


def sql(url, query, *values):
    with psycopg.connect(url, autocommit=True, client_encoding="UTF8") as db:
        cursor = db.execute(query, values or None)
        return cursor.fetchall() if cursor.description else None
