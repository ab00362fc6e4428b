"""Whole runs of `tableside conform`, as people run it."""

import re
from pathlib import Path

from tableside_server.handlers.greeting import FEATURES
from tests.support import in_process
from tests.support.tools import node

EXAMPLES = Path(__file__).parents[2] / "clients" / "examples"


async def test_our_server_passes_as_it_is_usually_run(processes):
    _, port = await processes.serve("--password", "sesame")
    code, out, _ = await in_process.run(
        "conform", "server", f"127.0.0.1:{port}", "--password=sesame"
    )
    passed = re.findall(r"^pass  (?:(\w+): )?", out, re.MULTILINE)
    assert (code, out.splitlines()[-1]) == (0, f"{len(passed)} passed, 0 failed"), out
    assert passed.count("") == 22
    assert {*FEATURES, "programs", "labels"} <= set(passed)
    assert out.splitlines()[-2] == "skip  features that the server does not list: notify"


async def test_the_javascript_example_passes(processes):
    code, out, _ = await processes.run("conform", "client", "--", *node(EXAMPLES / "client.js"))
    assert (code, out.splitlines()[-1]) == (0, "15 passed, 0 failed"), out
