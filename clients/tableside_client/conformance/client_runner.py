"""One run of someone's client against one script."""

import asyncio
import os
import signal
import sys
import tempfile
from asyncio.subprocess import DEVNULL, STDOUT, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress

from websockets.asyncio.server import serve

from tableside_client.conformance import client_checks, client_features, fixtures
from tableside_client.conformance.results import CheckFailed, require
from tableside_client.conformance.scripted_server import ScriptedServer
from tableside_protocol import TablesideError
from tableside_protocol.codec import chosen_subprotocol

Script = Callable[[ScriptedServer], Awaitable[None]]
_SENT_AWAY = [*client_checks.SENT_AWAY, *client_features.SENT_AWAY]


def fill_in_command(command: list[str], url: str) -> list[str]:
    if not any("{url}" in word for word in command):
        command = [*command, "{url}", "{table}"]
    return [word.replace("{url}", url).replace("{table}", fixtures.CODE) for word in command]


async def check_client(command: list[str], script: Script, timeout: float) -> None:
    features = [name for name, own in client_features.BY_FEATURE.items() if script in own]
    view = fixtures.opening_view(started=script not in client_features.BEFORE_THE_START)
    server = ScriptedServer(timeout, view, features)
    async with serve(
        server.serve,
        "127.0.0.1",
        0,
        process_request=server.on_handshake,
        select_subprotocol=lambda _, offered: chosen_subprotocol(offered),
        close_timeout=1,
    ) as listener:
        url = f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}/ws"
        with tempfile.TemporaryFile() as output:
            try:
                # In a group of its own, so that whatever it starts can be ended with it.
                client = await asyncio.create_subprocess_exec(
                    *fill_in_command(command, url),
                    stdin=DEVNULL,
                    stdout=output,
                    stderr=STDOUT,
                    start_new_session=True,
                )
            except OSError as error:
                raise TablesideError(f"Can't run {command[0]}: {error.strerror}.") from None
            try:
                await _run_script(server, script, client)
            except CheckFailed as failure:
                output.seek(max(0, output.seek(0, os.SEEK_END) - 1000))
                last = output.read().decode(errors="replace").strip().splitlines()[-6:]
                raise CheckFailed(
                    "\n".join([str(failure), *(f"| {line}" for line in last)])
                ) from None
            finally:
                await _end(client)


async def _run_script(server: ScriptedServer, script: Script, client: Process) -> None:
    async def run() -> None:
        await server.within(
            server.seated.wait(), f"It did not say `hello` and join {fixtures.CODE}."
        )
        await script(server)
        if script not in _SENT_AWAY:
            await server.finish()
            code = await server.within(client.wait(), "It did not exit at the game's end.")
            require(code == 0, f"It exited with {code} at the game's end.")

    async def watch_for_exit() -> None:
        code = await client.wait()
        if server.view["table"]["status"] != "finished" and (
            script not in _SENT_AWAY or not server.connection_attempts
        ):
            server.fail(f"It exited with {code} before the game's end.")

    running, watch = asyncio.create_task(run()), asyncio.create_task(watch_for_exit())
    try:
        ends: list[asyncio.Future[object]] = [running, server.failure]  # type: ignore[list-item]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        if server.failure.done():
            raise CheckFailed(server.failure.result())
    finally:
        running.cancel()
        watch.cancel()


async def _end(client: Process) -> None:
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            client.kill()
        else:
            os.killpg(client.pid, signal.SIGKILL)
    await client.wait()
