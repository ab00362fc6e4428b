"""The JavaScript SDK as an author meets it: installed by npm, checked by tsc, and conforming."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.browser import WEB
from tests.support.javascript import PACKAGE
from tests.support.processes import read_until
from tests.support.tools import needs, node

EXAMPLE = PACKAGE.parent / "examples/bot.js"
MANUAL = (PACKAGE.parents[1] / "docs/javascript.md").read_text("utf-8")
MISTAKES = """
import { Client, stayOnline } from "tableside";
import type { PromptedView, View } from "tableside/games/petrichor";
import type { Result } from "tableside/protocol";

const client = await Client.connect<View>("host", "Jo");
const result: Result = await client.play(async (view) => view.prompt.moves[view.public.round]);
const time: number = (await client.request("ping")).time;
for await (const update of client.updates()) if (update.kind === "chat") update.lines[0].text;
if (client.view?.prompt) (await client.texts()).prompt(client.view.prompt);
await stayOnline((view) => view.prompt.moves[0], "host", { name: "Jo" });
// @ts-expect-error
await client.request("chat");
// @ts-expect-error
await client.request("chat", { txet: "Hi" });
// @ts-expect-error
await client.move(1, { action: "win" });
// @ts-expect-error
await stayOnline((_: PromptedView) => ({ action: "win" }), "host", { name: "Jo" });
"""


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("source", "modules"), [("folder", "nodenext"), ("tarball", "bundler")])
async def test_the_manuals_programs_work_once_it_is_installed(
    served, processes, tmp_path, source, modules
):
    npm = [needs(shutil.which("npm"), "npm"), "--offline", f"--cache={tmp_path / 'cache'}"]
    tsc = WEB / "node_modules/.bin/tsc"
    needs(tsc.exists(), "tsc")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    package = PACKAGE if source == "folder" else run(tmp_path, *npm, "pack", PACKAGE).strip()
    run(tmp_path, *npm, "install", "--no-audit", "--no-fund", package)

    typed = re.findall(r"```ts\n(.*?)```", MANUAL, re.S)
    for name, program in zip(("bot.ts", "async.ts"), typed, strict=True):
        (tmp_path / name).write_text(program)
    (tmp_path / "mistakes.ts").write_text(MISTAKES)
    options = {"strict": True, "target": "es2022", "moduleResolution": modules}
    options["module"] = "nodenext" if modules == "nodenext" else "esnext"
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(tmp_path, tsc)

    if source == "tarball":
        (tmp_path / "first.js").write_text(re.search(r"```js\n(.*?)```", MANUAL, re.S)[1])
        code, out, err = await processes.run(served.url, command=node(tmp_path / "first.js"))
        assert (code, out[:7], err) == (0, "Scores:", "")
        return
    # Its token is kept in the current folder, and so it comes back as the same player.
    bot = ["env", "-C", tmp_path, *node(tmp_path / "bot.js")]
    kept = set()
    for _ in range(2):
        process = await processes.start(served.url, command=bot)
        await read_until(process, "is on offer")
        kept.add((tmp_path / "tokens.json").read_text())
        process.kill()
    assert len(kept) == 1


async def test_the_example_bot_and_so_the_sdk_conforms(processes):
    code, out, _ = await processes.run("conform", "client", "--", *node(EXAMPLE))
    assert code == 0, out
    assert " passed, 0 failed" in out.splitlines()[-1]
