"""A person who goes line by line stays at a finished table, and can play again."""

import os

from tests.clients.test_remote_play import sign_in_as
from tests.support.processes import read_until


async def test_a_rematch_starts_without_the_invited_only_when_the_host_says_so(served, processes):
    ann, bo = await served.started_table()
    sign_in_as(served, ann, "Ann")
    await bo.ok("resign")
    keys, terminal = os.openpty()
    flags = ["--plain", "--name", "Ann", "--table", ann.table["code"]]
    client = await processes.start("play", served.url, *flags, stdin=terminal)
    out = await read_until(client, "Play another game together")
    for typed, then in [
        ("rematch", "Type start to begin without them."),
        ("start", "No answer yet from Bo."),
        ("2", "A bot plays for Bo"),
    ]:
        os.write(keys, f"{typed}\n".encode())
        out += await read_until(client, then)
    assert "You are asked" not in out
    os.close(keys)
    os.close(terminal)
