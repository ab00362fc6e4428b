"""Putting notices in a server's outbox without playing up to them."""

from tableside_server.storage import outbox
from tableside_server.tables.record import Notice, Save

CODE = "CDFHJK"


async def subscriber(served, hook, path="/hook", **fields):
    """A new player with a webhook. Players are numbered from 1, as they come."""
    peer = await served.player()
    await peer.ok("notify", webhook=hook.url(path), **fields)
    return peer


async def tell(served, kind="turn", player=1, code=CODE, others=("Bo",), seconds=None):
    now = served.clock.unix_ms()
    notice = Notice(player, kind, code, "petrichor", list(others), seconds and now + seconds * 1000)
    save = Save(code, 0, None, b"", None, now, False, notices=[notice])
    await served.app.store.write(outbox.add, [save])


async def rows(served, table):
    return len(await served.app.store.read(lambda db: db.select(f"SELECT 1 FROM {table}")))
