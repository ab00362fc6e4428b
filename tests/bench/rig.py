"""Servers on one core and their load on another, all on loopback. It needs Linux."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.tools import free_port

HERE = Path(__file__).parent
TABLESIDE = [sys.executable, "-m", "tableside_client"]
PEERS = {"boardgame.io": "boardgame-server.js", "colyseus": "colyseus-server.js"}
SERVER_CORE, *_, LOAD_CORE = sorted(os.sched_getaffinity(0))


@contextmanager
def running(command, core, **options):
    pinned = ["taskset", "--cpu-list", str(core), *map(str, command)]
    with subprocess.Popen(pinned, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def relay_installed():
    """As an ordinary plug-in. Gives a scratch folder, on the same disk as the checkout."""
    with tempfile.TemporaryDirectory(prefix="bench-", dir=sys.prefix) as scratch:
        offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", scratch]
        install = [sys.executable, "-m", "pip", "install", *offline, HERE / "plugin"]
        subprocess.run(install, check=True, capture_output=True)
        os.environ["PYTHONPATH"] = scratch
        yield Path(scratch)


class Server(ExitStack):
    def __init__(self, name, scratch, *flags, data=None, program=TABLESIDE):
        super().__init__()
        self.name, self.port = name, free_port()
        self.url = f"127.0.0.1:{self.port}"
        if name in PEERS:
            command = ["node", HERE / PEERS[name], self.port]
        else:
            data = data or tempfile.mkdtemp(dir=scratch)
            command = [*program, "serve", "--port", self.port, "--data", data, *flags]
            command.append("--no-rate-limits")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = os.environ | {"NODE_ENV": "production"}
        began = time.perf_counter()
        self.process = self.enter_context(running(command, SERVER_CORE, env=env, **quiet))
        while not self._is_listening():
            assert self.process.poll() is None, f"{name} did not start"
            time.sleep(0.005)
        self.start_up_seconds = time.perf_counter() - began

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def cpu_seconds(self):
        return cpu_seconds(self.process.pid)

    def resident_kib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0])

    def seat(self, tables, game="relay"):
        command = ["node", HERE / "load.js", self.name, self.port, tables, game]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._load = self.enter_context(running(command, LOAD_CORE, **pipes))
        assert self._load.stdout.readline(), f"The load for {self.name} failed"
        return self

    def play(self, *seconds_and_moves):
        print(*seconds_and_moves, file=self._load.stdin, flush=True)
        return int(self._load.stdout.readline())

    def microseconds_a_move(self, *seconds_and_moves):
        before = self.cpu_seconds()
        moves = self.play(*seconds_and_moves)
        return 1e6 * (self.cpu_seconds() - before) / moves


def cpu_seconds(process):
    """Of all its threads and its children, in the kernel too."""
    # Linux numbers each process's CPU clock like this.
    own = time.clock_gettime(~process << 3 | 2)
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return own + sum(cpu_seconds(int(child)) for child in children)
