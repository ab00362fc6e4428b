"""Passing on to this node's clients what happens at other nodes: to tables, nights and devices."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress

import psycopg
import structlog
from websockets.frames import CloseCode

from tableside_protocol import TablesideError
from tableside_server.rooms.parts import RoomParts
from tableside_server.storage import queries
from tableside_server.storage.postgres import (
    RECONNECT_SECONDS,
    connection_string,
    first_line,
    has_become_read_only,
)

log = structlog.get_logger()

CHECK_SECONDS: float = 1
"""This often, the listening connection is asked whether its database is still the primary."""

# A notice's payload, None once it is listening, or what has ended that.
Heard = str | Exception | None


async def follow_news(parts: RoomParts, url: str, tried: asyncio.Event) -> None:
    """Follow for ever. `tried` is set once it is listening, or has failed to."""
    told_of_outage = False
    while True:
        stop = threading.Event()
        heard = _listen_in_a_thread(url, stop)
        try:
            while True:
                if isinstance(news := await heard.get(), Exception):
                    raise news
                if news is None:
                    told_of_outage = False
                    tried.set()
                    await _make_up_for_what_was_missed(parts)
                else:
                    await _pass_on(parts, *news.split())
        except (psycopg.Error, TablesideError) as error:
            if not told_of_outage:
                log.warning("the lobby can't hear other nodes", cause=first_line(error))
            told_of_outage = True
        finally:
            stop.set()
            tried.set()
        await asyncio.sleep(RECONNECT_SECONDS)


def _listen_in_a_thread(url: str, stop: threading.Event) -> asyncio.Queue[Heard]:
    """Use a thread, since the driver's asynchronous connection refuses Windows' event loop."""
    loop, heard = asyncio.get_running_loop(), asyncio.Queue[Heard]()

    def tell(news: Heard) -> None:
        with suppress(RuntimeError):  # The server has stopped, and the loop with it.
            loop.call_soon_threadsafe(heard.put_nowait, news)

    threading.Thread(target=_listen, args=(url, stop, tell), name="news", daemon=True).start()
    return heard


def _listen(url: str, stop: threading.Event, tell: Callable[[Heard], None]) -> None:
    try:
        with closing(psycopg.connect(connection_string(url), autocommit=True)) as db:
            db.execute("LISTEN tableside_news")
            tell(None)
            while not stop.is_set():
                for notice in db.notifies(timeout=CHECK_SECONDS):
                    tell(notice.payload)
                # It never writes, so no error would ever tell it of a demotion.
                db.execute("SELECT 1")
                if has_become_read_only(db):
                    raise TablesideError("the database has become read-only")
    except Exception as error:
        tell(error)


async def _make_up_for_what_was_missed(parts: RoomParts) -> None:
    """Make followers reconnect, which every client understands, and check who is signed in."""
    for viewer in [*parts.lobby.followers, *parts.online.followers, *parts.nights.nights_by_viewer]:
        viewer.link.close(CloseCode.SERVICE_RESTART, "Reconnect to see the lobby as it is now.")
    if devices := {viewer.device for viewer in parts.online.viewers}:
        query = "SELECT token_hash FROM devices WHERE token_hash = ANY(?)"
        known = await parts.store.read(lambda db: db.select(query, list(devices)))
        parts.online.sign_out(devices - {bytes(each) for (each,) in known})


async def _pass_on(parts: RoomParts, owner: str, kind: str, subject: str, *players: str) -> None:
    if owner == str(parts.store.owner):
        return
    if kind == "lobby" and parts.lobby.followers:
        parts.lobby.push(subject, await parts.store.read(queries.in_lobby, subject))
    elif kind == "mine":
        parts.online.note_change(subject, map(int, players))
    elif kind == "night":
        parts.nights.note_change(subject)
    elif kind == "signed_out":
        parts.online.sign_out([bytes.fromhex(subject)])
