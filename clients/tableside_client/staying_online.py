"""Keeping a bot on offer at a server, and playing at each table that invites it."""

import asyncio
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress

from tableside_client.client import Client
from tableside_client.errors import ConnectionLost
from tableside_protocol import Refused, TablesideError
from tableside_protocol.bots import BadMove, Bot, checked_move
from tableside_protocol.diffing import copied
from tableside_protocol.values import Message

LOOK_SECONDS = 30
"""On a cluster, not every change at a table is pushed."""

Report = Callable[[str], object]


async def stay_online(
    client: Client,
    choose: Bot,
    *,
    games: Sequence[str] | None = None,
    note: str | None = None,
    tables: int = 20,
    report: Report = print,
) -> None:
    """Go on until cancelled. `choose` is called in threads, for several tables at once."""
    if "programs" not in client.features:
        raise Refused("not_allowed", "This server does not allow outside bots.")
    updates = client.updates()
    terms = await client.offer_bot(games=games, note=note)
    report(f"{client.name} is on offer.")
    has_news = asyncio.Event()
    playing: dict[tuple[str, int], asyncio.Task[None]] = {}

    async def listen() -> None:
        with suppress(TablesideError):  # The next request raises it too.
            async for _ in updates:
                has_news.set()
        has_news.set()

    listening = asyncio.create_task(listen())
    try:
        while True:
            has_news.clear()
            rows, wanted = await _own_seats(client, tables)
            for place, task in list(playing.items()):
                if place in rows and place not in wanted:
                    task.cancel()
                if task.done():
                    del playing[place]
            for place in wanted - playing.keys():
                seat = _Seat(client.twin(), *place, choose, terms, report)
                playing[place] = asyncio.create_task(seat.play())
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await has_news.wait()
    finally:
        for task in (listening, *playing.values()):
            task.cancel()
        await asyncio.wait([listening, *playing.values()])


async def _own_seats(
    client: Client, most: int
) -> tuple[set[tuple[str, int]], set[tuple[str, int]]]:
    """Give its seats in games that are on, and of those the ones that changed last."""
    try:
        rows = [row async for row in client.tables(mine=True)]
    except Refused as refusal:
        if refusal.code != "unavailable":
            raise
        rows = []
    own = [row for row in rows if row.get("program") and row["status"] == "playing"]
    places = [(row["code"], row["you"]) for row in sorted(own, key=lambda it: -it["changed_at"])]
    return set(places), set(places[:most])


class _Seat:
    def __init__(
        self, client: Client, table: str, seat: int, choose: Bot, terms: Message, report: Report
    ) -> None:
        self._client = client
        self._table, self._seat = table, seat
        self._choose = choose
        self._terms = terms
        self._tell = report
        self._thought: Future[Message | None] | None = None

    def _report(self, news: str) -> None:
        self._tell(f"Table {self._table}, seat {self._seat}: {news}")

    async def play(self) -> None:
        try:
            async with self._client as client:
                await client.join(self._table, seat=self._seat)
                await self._play_to_the_end(client)
        except (Refused, ConnectionLost) as error:
            self._report(str(error))

    async def _play_to_the_end(self, client: Client) -> None:
        updates, answered = client.updates(), None
        self._report(f"playing {client.view and client.view['table']['game']}.")
        while (view := client.view) and not view["table"]["result"]:
            is_held = view["table"].get("proposal", {}).get("kind") == "take_back"
            if (prompt := view["prompt"]) and prompt["id"] != answered and not is_held:
                answered = prompt["id"] if await self._answer(client, view) else None
            await anext(updates)
        if view:
            result = view["table"]["result"]
            outcome = "won" if self._seat in result["winners"] else "did not win"
            self._report(f"{outcome}, with {result['scores'][self._seat]}.")

    async def _answer(self, client: Client, view: Message) -> bool:
        """Say whether that prompt is done with. If the function fails, the server answers it."""
        began = time.monotonic()
        try:
            move = checked_move(view["prompt"], await self._think(view))
        except (BadMove, _TooSlow) as error:
            self._report(str(error))
            return True
        except (Exception, SystemExit) as error:
            self._report("".join(traceback.format_exception(error)).rstrip())
            return True
        if move is None:
            return True
        await asyncio.sleep(self._terms["pause_ms"] / 1000 - (time.monotonic() - began))
        if client.view and client.view["table"].get("proposal", {}).get("kind") == "take_back":
            return False
        with suppress(Refused):  # It was too late, or the store is down. The server plays on.
            await client.move(view["prompt"], move)
        return True

    async def _think(self, view: Message) -> Message | None:
        if self._thought and not self._thought.done():
            raise _TooSlow("It is still thinking about an earlier move.")
        thought = self._thought = Future()
        thought.set_running_or_notify_cancel()
        # A daemon, so that a function that never returns can't keep the program from ending.
        arguments = self._choose, copied(view), thought
        threading.Thread(target=_call, args=arguments, daemon=True).start()
        answer = asyncio.wrap_future(thought)
        await asyncio.wait([answer], timeout=self._terms["seconds"])
        if not answer.done():
            answer.cancel()
            raise _TooSlow(f"It took more than {self._terms['seconds']} s over a move.")
        return answer.result()


class _TooSlow(TablesideError):
    pass


def _call(choose: Bot, view: Message, thought: Future[Message | None]) -> None:
    try:
        thought.set_result(choose(view))
    except BaseException as error:
        thought.set_exception(error)
