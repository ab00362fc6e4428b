"""A player's own games: their order, their wording, and keeping count of those that wait."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from tableside_client import Client, Refused, TablesideError
from tableside_client.following import code_of
from tableside_client.language import language, tr
from tableside_client.names import seat_names
from tableside_client.terminal.durations import in_words, seconds_until
from tableside_client.terminal.mutes import Mutes
from tableside_client.terminal.pictures import lesson_mark, seated
from tableside_protocol.values import Message


async def game_titles(client: Client) -> dict[str, str]:
    return {game["id"]: game["title"] for game in await client.games(lang=language())}


async def unfinished_games(client: Client) -> list[Message]:
    """List them with those that wait for the player first, and the nearest deadline at the top."""
    rows = [row async for row in client.tables(mine=True)]
    waiting = sorted(filter(waits_for_you, rows), key=lambda row: row["deadline"] or math.inf)
    return waiting + [row for row in rows if not waits_for_you(row)]


async def finished_games(client: Client, most: float = math.inf) -> list[Message]:
    rows: list[Message] = []
    if "home" in client.features:
        async for row in client.tables(finished=True):
            rows.append(row)
            if len(rows) >= most:
                break
    return rows


def waits_for_you(row: Message) -> bool:
    return _is_your_turn(row) or bool(row.get("asked"))


def _is_your_turn(row: Message) -> bool:
    if row.get("you") is None or row.get("taken"):
        return False
    return row["you"] in row["waiting"] and not row["seats"][row["you"]]["bot"]


def heading(row: Message, titles: dict[str, str]) -> str:
    title = titles.get(row["game"], row["game"])
    text = tr(
        "{code}: {title} with {players}",
        code=row["code"],
        title=title,
        players=seated(row["seats"]),
    )
    return f"{text} ({lesson_mark()})" if row.get("lesson") else text


def state_of(row: Message, now: int) -> str:
    """Say how one of your games stands. An older server gives nothing to say it with."""
    if row.get("you") is None:
        return ""
    notes = [_result(row) if row["status"] == "finished" else _turn(row)]
    if row.get("asked"):
        notes.append(tr("YOUR VOTE IS NEEDED"))
    if deadline := row.get("deadline"):
        notes.append(tr("{time} left", time=in_words(seconds_until(deadline, now))))
    if unread := row.get("unread"):
        notes.append(tr("{count} unread", count=unread))
    return " | ".join(notes)


def _turn(row: Message) -> str:
    if row.get("taken"):
        return tr("your seat was given to someone else")
    if row["status"] == "open":
        return tr("Not started")
    if row["seats"][row["you"]]["bot"]:
        return tr("a bot is playing for you")
    if _is_your_turn(row):
        return tr("YOUR TURN{time}", time="")
    names = seat_names(row["seats"])
    return tr("waiting for {names}", names=", ".join(names[seat] for seat in row["waiting"]))


def _result(row: Message) -> str:
    result, names = row["result"], seat_names(row["seats"])
    winners = ", ".join(names[seat] for seat in result["winners"])
    if row["you"] in result["winners"]:
        outcome = tr("You won")
    else:
        outcome = tr("{names} won", names=winners) if winners else tr("Nobody won")
    scores = ", ".join(
        f"{name} {score}" for name, score in zip(names, result["scores"], strict=False)
    )
    return f"{outcome} | {scores}" if winners or any(result["scores"]) else outcome


def window_title(waiting: int) -> str:
    return f"({waiting}) Tableside" if waiting else "Tableside"


class Home:
    """It knows which games wait for the player, and what they chose that no server keeps."""

    def __init__(self, client: Client, report: Callable[[int, list[str]], None]) -> None:
        self._client = client
        self._report = report
        """It gets how many games wait, and the codes of those elsewhere that have just begun to."""
        self._games: list[Message] = []
        self._count: int | None = None
        self._is_stale = asyncio.Event()
        self.muted = Mutes(client.name)
        self.held_starts: set[str] = set()
        """These tables don't start by themselves, so that their seats can be arranged."""
        self.declined: set[str] = set()
        self.is_going_on = False
        """The player's own `rematch` is under way, so the news of it is no invitation."""

    def audible(self, lines: list[Message]) -> list[Message]:
        return [line for line in lines if line.get("who") not in self.muted]

    @property
    def elsewhere(self) -> list[Message]:
        """List the waiting games, but for the seat that the client is at."""
        view = self._client.view
        here = view and (view["table"]["code"], view["you"])
        return [
            row for row in self._games if waits_for_you(row) and (row["code"], row["you"]) != here
        ]

    async def refresh(self) -> None:
        before = {row["code"] for row in self._games if waits_for_you(row)}
        self._games = await unfinished_games(self._client)
        news = [row["code"] for row in self.elsewhere if row["code"] not in before]
        self._recount(news if self._count is not None else [])

    async def go_to_next(self) -> None:
        await self.refresh()
        for row in self.elsewhere[:1]:
            await self._client.join(
                row["code"], seat=seat_to_name(row, self._games), take_back=False
            )

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        tasks = []
        if "home" in self._client.features:
            await self._client.follow_mine()
            await self.refresh()
            tasks = [asyncio.create_task(work) for work in (self._listen(), self._keep_fresh())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        at = None
        with suppress(TablesideError):  # Whatever is on the screen hears of it too.
            async for update in self._client.updates():
                # The server says nothing of the table that the client was at.
                if update.kind in ("mine", "reconnected") or code_of(update.view) != at:
                    self._is_stale.set()
                else:
                    self._recount([])
                at = code_of(update.view)

    async def _keep_fresh(self) -> None:
        """One request answers a whole burst of pushes."""
        with suppress(TablesideError):
            while not self._client.ended:
                await self._is_stale.wait()
                self._is_stale.clear()
                with suppress(Refused):
                    await self.refresh()

    def _recount(self, news: list[str]) -> None:
        view = self._client.view
        here = view and (view["you"] in view["table"]["waiting"] or needs_your_vote(view))
        count = len(self.elsewhere) + bool(here)
        if news or count != self._count:
            self._count = count
            self._report(count, news)


def needs_your_vote(view: Message) -> bool:
    proposal = view["table"].get("proposal")
    return bool(proposal) and view["you"] in {*proposal["needed"]} - {*proposal["agreed"]}


def seat_to_name(row: Message, rows: list[Message]) -> int | None:
    """Give the row's seat if `join` must be told it, as when two linked devices each took one."""
    return row["you"] if sum(other["code"] == row["code"] for other in rows) > 1 else None
