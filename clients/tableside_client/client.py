"""The SDK's client: a method for each common request."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping

from tableside_client.connection import LONGEST_RETRY_SECONDS, Connection
from tableside_protocol import Refused
from tableside_protocol.codes import normal_code
from tableside_protocol.values import Message, Scalar


class Client(Connection):
    """Use it as `async with Client(url, name) as client`."""

    async def follow_lobby(self, follow: bool = True) -> None:
        await self.request("lobby", follow=follow)
        self._follows_lobby = follow

    async def games(self, *, lang: str = "en") -> list[Message]:
        return list((await self.request("games", lang=lang))["games"])

    async def describe(
        self, game: str, *, lang: str = "en", table: str | None = None, password: str | None = None
    ) -> Message:
        # Left out unless it is given, since an older server would refuse the field.
        secret = {} if password is None else {"password": password}
        return await self.request("describe", game=game, lang=lang, table=table, **secret)

    async def tables(self, *, mine: bool = False) -> AsyncIterator[Message]:
        """Yield the listed tables, or your own unfinished ones, fetching each page when needed."""
        after = None
        while True:
            page = await self.request("tables", after=after, mine=mine)
            for table in page["tables"]:
                yield table
            if (after := page["next"]) is None:
                return

    async def create(
        self,
        game: str,
        seats: int,
        *,
        options: Mapping[str, Scalar] | None = None,
        listed: bool = True,
        password: str | None = None,
        clock: int | None = None,
        hints: bool = False,
    ) -> str:
        fields = {"game": game, "seats": seats, "options": dict(options or {}), "listed": listed}
        reply = await self.request("create", **fields, password=password, clock=clock, hints=hints)
        return str(reply["table"])

    async def learn(self, game: str) -> str:
        """Go to a new table that follows the game's lesson, and return its code."""
        return str((await self.request("learn", game=game))["table"])

    async def end_lesson(self) -> None:
        await self.request("end_lesson")

    async def standing(self) -> list[Message]:
        """List everyone's points with what earned them, as far as this viewer may know."""
        return list((await self.request("standing"))["earnings"])

    async def join(
        self, table: str, *, password: str | None = None, entropy: str | None = None
    ) -> int:
        reply = await self.request("join", table=table, password=password, entropy=entropy)
        return int(reply["seat"])

    async def watch(self, table: str, *, password: str | None = None) -> None:
        await self.request("watch", table=table, password=password)
        self._passwords[normal_code(table)] = password

    async def add_bot(self, level: str | None = None) -> int:
        return int((await self.request("add_bot", level=level))["seat"])

    async def start(self) -> None:
        await self.request("start")

    async def move(self, prompt: Message, move: Message, *, if_undoable: bool = False) -> int:
        """Make a move, and return once it is stored, however many reconnects that takes."""
        # Left out unless it is wanted, since an older server would refuse the field.
        care = {"if_undoable": True} if if_undoable else {}
        return int((await self.request("move", prompt=prompt["id"], move=move, **care))["seq"])

    @property
    def can_wave_on(self) -> bool:
        """Say whether a bot may be holding back in case this player wants to undo."""
        if not self.view or "careful" not in self.features:
            return False
        table, you = self.view["table"], self.view["you"]
        bot_is_next = any(table["seats"][seat]["bot"] for seat in table["waiting"])
        return you is not None and table["undo"] == you and bot_is_next

    async def wave_on(self) -> None:
        if self.can_wave_on:
            await self.request("wave_on")

    async def play(self, choose: Callable[[Message], Message]) -> Message:
        """Whenever the game waits for you, make the move `choose(view)`. Return the result."""
        updates = self.updates()
        while view := self.view:
            if result := view["table"]["result"]:
                return dict(result)
            if view["prompt"] and not view["prompt"]["optional"]:
                await self._move_unless_stale(view["prompt"], choose(view))
            await anext(updates)
        raise Refused("not_allowed", "You are not at a table.")

    async def _move_unless_stale(self, prompt: Message, move: Message) -> None:
        while True:
            try:
                await self.move(prompt, move)
                await self.wave_on()
                return
            except Refused as refusal:
                if refusal.code == "stale_prompt":
                    return
                if refusal.code != "unavailable":
                    raise
            await asyncio.sleep(LONGEST_RETRY_SECONDS)

    async def leave(self) -> None:
        await self.request("leave")
