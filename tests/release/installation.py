"""One installed Tableside, a release's or today's, run from outside as a user runs it."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

PROGRAMS = Path(__file__).parent / "programs"
COMMAND_SECONDS = 180
# In the terminal client, `1` answers every list. No game has this many questions.
ALWAYS_FIRST = "1\n" * 20_000
# For a server that the tests drive as fast as it goes.
FLAT_OUT = ("--bot-delay=0", "--no-rate-limits")


@dataclass(frozen=True)
class Installation:
    python: Path
    isolated: bool = False
    """A release must never import today's code through PYTHONPATH."""
    home: Path | None = None
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def command(self):
        return self.python.with_name("tableside")

    def at_home(self, home):
        """Two installations with one home are one user, before and after an upgrade."""
        home.mkdir(parents=True, exist_ok=True)
        return replace(self, home=home)

    def with_variables(self, **variables):
        return replace(self, variables=self.variables | variables)

    def with_plug_in(self, site):
        inherited = self.environment().get("PYTHONPATH")
        return self.with_variables(PYTHONPATH=os.pathsep.join(filter(None, [str(site), inherited])))

    def command_line(self, *command):
        """For a program of this installation that another installation starts."""
        return ["env", f"PYTHONPATH={self.environment().get('PYTHONPATH', '')}", *command]

    def run(self, *args, typed="", status=0):
        """Returns what the `tableside` command printed, once it has exited with `status`."""
        return self.run_program(self.command, *args, typed=typed, status=status)

    def run_python(self, *args, typed=""):
        return self.run_program(self.python, *args, typed=typed)

    def run_program(self, *command, typed="", status=0):
        done = subprocess.run(
            [*map(str, command)],
            input=typed,
            capture_output=True,
            timeout=COMMAND_SECONDS,
            **self._process_options(),
        )
        said = f"{done.args} exited with {done.returncode}:\n{done.stdout[-3000:]}\n{done.stderr}"
        assert done.returncode == status, said
        return done.stdout

    @contextmanager
    def serving(self, *flags, port=0):
        """Gives the address of a server on loopback, and stops it as a host would."""
        command = [*map(str, [self.command, "serve", "--host=127.0.0.1", f"--port={port}", *flags])]
        with subprocess.Popen(command, stderr=subprocess.PIPE, **self._process_options()) as server:
            # A full pipe would stall the server, and pytest shows its log after a failure.
            relay = threading.Thread(target=_relay, args=[server.stderr], daemon=True)
            try:
                address = f"127.0.0.1:{_logged_port(server.stderr)}"
                relay.start()
                yield address
            finally:
                server.terminate()
                with suppress(subprocess.TimeoutExpired):
                    server.wait(30)
                server.kill()
                if relay.is_alive():
                    relay.join(5)

    def _process_options(self):
        return {"env": self.environment(), "cwd": self.home, "encoding": "utf-8"}

    def environment(self):
        assert self.home, "Call `at_home` first, or the real user's games would be touched."
        dropped = ("TABLESIDE_", "FORCE_COLOR", "PYTEST_", *["PYTHONPATH"] * self.isolated)
        kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        home = {"HOME": str(self.home), "XDG_DATA_HOME": str(self.home / "data")}
        return kept | home | {"LC_ALL": "C.UTF-8", "COLUMNS": "120"} | self.variables


TODAY = Installation(Path(sys.executable))


def port_of(address):
    return int(address.rpartition(":")[2])


def _logged_port(log):
    said = ""
    for line in log:
        said += line
        with suppress(ValueError, KeyError, TypeError):
            return json.loads(line)["port"]
    raise AssertionError(f"The server did not start:\n{said}")


def _relay(log):
    for line in log:
        print(line, end="", file=sys.stderr)


def fetch(address, path):
    """Returns the status, the media type and the body, after any redirect."""
    try:
        response = build_opener(ProxyHandler({})).open(f"http://{address}{path}", timeout=60)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.headers.get_content_type(), response.read()
