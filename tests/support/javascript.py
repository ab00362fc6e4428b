"""Scripts on the JavaScript SDK, run by Node."""

import json
import shutil
from pathlib import Path

from tests.support.tools import needs

PACKAGE = Path(__file__).parents[2] / "clients" / "tableside_js"

_PRELUDE = f"""
import assert from "node:assert/strict";
import {{ Client, runBot, stayOnline }} from "{(PACKAGE / "node/index.js").as_uri()}";
const [url, code] = process.argv.slice(1);
const tell = (value) => console.log(JSON.stringify(value));
const goAhead = () => new Promise((go) => process.stdin.ref().once("data", go))
  .then(() => process.stdin.unref());
const until = async (updates, kind) => {{
  for (;;) {{
    const {{ value }} = await updates.next();
    if (value.kind === kind) return value;
  }}
}};
"""


class Script:
    """It has `url` and `code`, speaks to the test with `tell`, and waits for it with `goAhead`."""

    def __init__(self, process):
        self.process = process

    @classmethod
    async def start(cls, processes, source, *args):
        node = needs(shutil.which("node"), "Node.js")
        command = [node, "--input-type=module", "--eval", _PRELUDE + source]
        return cls(await processes.start(*args, command=command))

    async def told(self):
        line = await self.process.stdout.readline()
        assert line, (await self.process.stderr.read()).decode()
        return json.loads(line)

    def go_ahead(self):
        self.process.stdin.write(b"\n")

    async def exits(self):
        """By itself, so nothing that the SDK started is left running."""
        errors = (await self.process.stderr.read()).decode()
        assert (await self.process.wait(), errors) == (0, "")
